//! Sound on a desktop, through cpal.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

#[cfg(feature = "audio")]
pub(crate) fn open() -> Result<kira::AudioManager, String> {
    #[cfg(target_os = "linux")]
    let (_quiet, backend_settings) = (super::alsa::Quiet::new(), super::alsa::settings());
    #[cfg(not(target_os = "linux"))]
    let backend_settings = Default::default();
    kira::AudioManager::new(kira::AudioManagerSettings { backend_settings, ..Default::default() })
        .map_err(|error| format!("cannot open the default output device ({error})"))
}

pub(crate) async fn read(path: &Path, at_most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(at_most as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}

pub(crate) fn warn(text: &str) {
    // `eprintln!` panics on a closed pipe.
    let _ = writeln!(std::io::stderr(), "allegretto: {text}");
}
