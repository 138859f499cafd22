//! Loading and saving.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::{BindingsError, MAX_BYTES};
use crate::actions::{Action, Bindings};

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

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link, and the file behind it changes.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    // A rename would heed neither of these.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (draft, mut file) = create_beside(&path)?;
    let written = (old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.write_all(text.as_bytes()))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// A new file in the same folder, under a name that no other saver has.
fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0_u64;
    loop {
        let mut draft = path.as_os_str().to_owned();
        draft.push(format!(".{number}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|file| (draft.into(), file)),
        }
    }
}
