//! Loading and saving.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::{BindingsError, MAX_BYTES};
use crate::actions::{Action, Bindings};
use crate::platform::storage::replace;

impl<A: Action> Bindings<A> {
    /// Reads a bindings file, as [`from_toml`](Self::from_toml) does its text.
    pub fn load(path: impl AsRef<Path>) -> Result<Bindings<A>, BindingsError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| BindingsError::io("read", error))
            .and_then(|_| Bindings::from_toml(&String::from_utf8_lossy(&bytes)))
            .map_err(|error| error.in_file(path))
    }

    /// As [`load`](Self::load), but gives the defaults where there is no such file, as on a first
    /// run or in a browser. A file with a mistake in it is still an error.
    pub fn load_or_default(path: impl AsRef<Path>) -> Result<Bindings<A>, BindingsError> {
        Bindings::load(path).or_else(|error| match error.io_kind() {
            Some(ErrorKind::NotFound | ErrorKind::Unsupported) => Ok(Bindings::default()),
            _ => Err(error),
        })
    }

    /// Writes a bindings file, and its folder if that is missing. Whatever fails, the file is
    /// either as it was or wholly new.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), BindingsError> {
        let path = path.as_ref();
        replace(path, &self.to_toml())
            .map_err(|error| BindingsError::io("save", error).in_file(path))
    }
}
