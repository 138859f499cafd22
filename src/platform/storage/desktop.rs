//! Files in the user's folder for settings.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub(crate) use super::replace::replace as write;

pub(crate) fn root() -> Result<PathBuf, String> {
    // A relative path would put the files wherever the game was started.
    let absolute = |path: &PathBuf| path.is_absolute();
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(absolute);
    let home = |folder| Some(std::env::home_dir()?.join(folder)).filter(absolute);
    let root = if cfg!(windows) {
        variable("APPDATA").or_else(|| home(r"AppData\Roaming"))
    } else if cfg!(target_os = "macos") {
        home("Library/Application Support")
    } else {
        variable("XDG_CONFIG_HOME").or_else(|| home(".config"))
    };
    root.ok_or_else(|| "the user has no home folder".into())
}

/// The first `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(|_| Some(bytes)),
    }
}
