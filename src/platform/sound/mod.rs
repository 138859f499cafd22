//! What sound needs of a system: an output for kira, a file's bytes, and a place for a warning.

#[cfg(all(feature = "audio", target_os = "linux"))]
mod alsa;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;
