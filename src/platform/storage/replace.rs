//! Writing a file so that no failure leaves half of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes a file, and its folder if that is missing. Whatever fails, the file is either as it was
/// or wholly new.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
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
    // The file is closed before the rename, as Windows needs.
    let (draft, written) = {
        let (draft, mut file) = create_beside(&path)?;
        let written = (old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
            .and_then(|()| file.write_all(text.as_bytes()))
            .and_then(|()| file.sync_all());
        (draft, written)
    };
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
