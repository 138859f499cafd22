//! What sound needs of a system: an output for kira, a clock, a file, and a place for a warning.

#[cfg(all(feature = "audio", target_os = "linux"))]
mod alsa;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
mod device;

use std::io::{Cursor, Read, Seek};
use std::path::Path;

#[cfg(feature = "audio")]
pub(crate) use super::monotonic_nanos;
#[cfg(target_arch = "wasm32")]
pub(crate) use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::*;

#[cfg(feature = "audio")]
pub(crate) const HAS_THREADS: bool = cfg!(not(target_arch = "wasm32"));

/// Why an output has no device just now.
#[cfg(feature = "audio")]
pub(crate) type Outage = std::sync::Arc<std::sync::Mutex<Option<&'static str>>>;

#[cfg(feature = "audio")]
pub(crate) fn open_output()
-> Result<(kira::AudioManager<impl kira::backend::Backend>, Outage), String> {
    let outage = Outage::default();
    #[cfg(target_arch = "wasm32")]
    let manager = open()?;
    #[cfg(not(target_arch = "wasm32"))]
    let manager = device::open(outage.clone())?;
    Ok((manager, outage))
}

pub(crate) trait File: Read + Seek + Send {}

impl<T: Read + Seek + Send> File for T {}

/// Opens a file on a disk. A download or a pipe is read into memory, up to `at_most` bytes.
pub(crate) async fn open_file(path: &Path, at_most: usize) -> Result<Box<dyn File>, String> {
    if path.is_file() {
        return Ok(Box::new(std::fs::File::open(path).map_err(|error| error.to_string())?));
    }
    Ok(Box::new(Cursor::new(read(path, at_most).await?)))
}
