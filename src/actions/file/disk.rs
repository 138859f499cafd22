//! Loading and saving.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::{BindingsError, MAX_BYTES};
use crate::platform::storage::replace;

type Loaded<T> = Result<T, BindingsError>;

pub(crate) fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Loaded<T>) -> Loaded<T> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| BindingsError::io("read", error))
        .and_then(|_| parse(&String::from_utf8_lossy(&bytes)))
        .map_err(|error| error.in_file(path))
}

/// Gives the defaults where there is no file, or there are no files at all.
pub(crate) fn or_default<T>(loaded: Loaded<T>, defaults: impl FnOnce() -> T) -> Loaded<T> {
    loaded.or_else(|error| match error.io_kind() {
        Some(ErrorKind::NotFound | ErrorKind::Unsupported) => Ok(defaults()),
        _ => Err(error),
    })
}

pub(crate) fn save(path: &Path, text: &str) -> Result<(), BindingsError> {
    replace(path, text).map_err(|error| BindingsError::io("save", error).in_file(path))
}
