//! The page's `localStorage`, with a path as the key.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use crate::platform::web::receive;

// SAFETY: these are the signatures in `js/storage.js`.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// How many bytes it set aside; -1 if there is no such item, and -2 if the browser refuses.
    fn allegretto_stored(key: *const u8, len: usize) -> isize;
    fn allegretto_store(key: *const u8, len: usize, text: *const u8, text_len: usize) -> bool;
}

pub(crate) fn root() -> Result<PathBuf, String> {
    Ok(PathBuf::new())
}

/// Nothing to hold: a browser has no lock that can be taken without waiting. An update reads and
/// writes in one task of the page, and sees what other tabs wrote before that task began.
pub(crate) fn lock(_path: &Path) -> io::Result<impl Sized> {
    Ok(PhantomData::<()>)
}

/// The first `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let key = path.to_string_lossy();
    // SAFETY: the plugin reads the key, during the call.
    match unsafe { allegretto_stored(key.as_ptr(), key.len()) } {
        -1 => Ok(None),
        ..0 => Err(io::Error::other("the browser gives this page no storage")),
        len => Ok(Some(receive(limit.min(len as usize)))),
    }
}

pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    let key = path.to_string_lossy();
    // SAFETY: the plugin reads the key and the text, during the call.
    let stored = unsafe { allegretto_store(key.as_ptr(), key.len(), text.as_ptr(), text.len()) };
    stored.then_some(()).ok_or_else(|| io::Error::other("the browser's storage is full or off"))
}
