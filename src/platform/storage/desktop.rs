//! Files in the user's folder for settings.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fs4::fs_std::FileExt;

pub(crate) use super::replace::{replace as write, replace as write_bytes};
pub(crate) use read as read_bytes;

/// A program that was stopped while it held a lock does not hang this one.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

pub(crate) fn root() -> Result<PathBuf, String> {
    // Launchers move a game's files by this variable, which Windows's own call does not heed.
    let moved = std::env::var_os("APPDATA").map(PathBuf::from).filter(|_| cfg!(windows));
    // A relative path would put the files wherever the game was started.
    let root = moved.into_iter().chain(dirs::config_dir()).find(|path| path.is_absolute());
    root.ok_or_else(|| "the user has no home folder".into())
}

/// Keeps others from locking `path` until the result is dropped, or the process ends.
pub(crate) fn lock(path: &Path) -> io::Result<impl Sized> {
    // The file itself is replaced at each write, and a lock would go with it.
    let name = path.file_name().unwrap_or_default().display();
    let beside = path.with_file_name(format!(".{name}.lock"));
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (file, start) =
        (File::options().create(true).append(true).read(true).open(beside)?, Instant::now());
    while !file.try_lock_exclusive()? {
        if start.elapsed() > LOCK_PATIENCE {
            return Err(io::Error::new(ErrorKind::TimedOut, "another program keeps it locked"));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(file)
}

/// The first `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(|_| Some(bytes)),
    }
}
