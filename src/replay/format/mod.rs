//! The bytes of a recording, as `docs/recording-format.md` gives them.
//!
//! Every release reads every earlier version, so no tag, name or field order here may change.

mod blocks;
mod records;
mod state;
mod wire;

pub(super) use blocks::{Decoder, Encoder, MAX_SIZE, VERSION, read_block, read_header};
pub(super) use records::Record;
