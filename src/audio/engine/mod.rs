//! Decoding and mixing, on symphonia and kira. `silent.rs` stands in for it without the feature.

mod clock;
mod decode;
mod file;
mod offline;
mod output;
mod player;
mod samples;

pub(super) use kira::Frame;
pub use offline::Mixdown;
pub(super) use output::Output;
pub(super) use player::Handle;
pub(super) use samples::{Samples, load};
