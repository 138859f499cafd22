//! What storage needs of a system: a `root` for games' folders, `read` and `write`.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(any(feature = "bindings", not(target_arch = "wasm32")))]
mod replace;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;
#[cfg(feature = "bindings")]
pub(crate) use replace::replace;
