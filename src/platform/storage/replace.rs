//! Writing a file so that no failure leaves half of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes a file, and its folder if that is missing. Whatever fails, the file is either as it was
/// or wholly new.
pub(crate) fn replace(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    let path = std::path::absolute(behind_links(path)?)?;
    let old = fs::metadata(&path).ok();
    // A rename would heed neither of these.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made as any other file is, since a temporary one would be private to its owner.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
    new.write_all(contents.as_ref())?;
    new.as_file().sync_all()?;
    Ok(new.into_temp_path().persist(&path)?)
}

/// The file that a link names, whether or not it exists. Writing that keeps the link a link.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::new(ErrorKind::InvalidInput, "its links run in a circle"))
}
