//! Sound in a browser.

use std::path::Path;

#[cfg(feature = "audio")]
pub(crate) fn open() -> Result<kira::AudioManager<crate::platform::web::sound::Output>, String> {
    kira::AudioManager::new(Default::default())
}

pub(crate) async fn read(path: &Path, _at_most: usize) -> Result<Vec<u8>, String> {
    let bytes = macroquad::file::load_file(&path.to_string_lossy()).await;
    bytes.map_err(|_| "the download failed".into())
}

pub(crate) fn warn(text: &str) {
    macroquad::logging::warn!("allegretto: {}", text);
}
