//! What storage needs of a system: a `root` for games' folders, a `lock`, and `read` and `write` for
//! text and for bytes.

#[cfg(target_arch = "wasm32")]
mod base64;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod replace;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;
#[cfg(all(feature = "bindings", not(target_arch = "wasm32")))]
pub(crate) use replace::replace;
// A browser has no files, and this says so.
#[cfg(all(feature = "bindings", target_arch = "wasm32"))]
pub(crate) use std::fs::write as replace;
#[cfg(target_arch = "wasm32")]
pub(crate) use {self::base64::*, browser::*};
