//! Text that a game keeps from run to run.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::platform::storage;

/// Browsers give a whole site about five times this.
const MAX_BYTES: usize = 1 << 20;

/// Keeps settings, bindings and scores in the user's folder for settings, or in a browser's
/// `localStorage`: named texts of up to 1 MiB each. Nothing is made before the first
/// [`write`](Self::write).
#[derive(Clone, Debug)]
pub struct Storage(Result<PathBuf, String>);

impl Storage {
    /// The storage of the game with this name, which no other program should have. If the system
    /// has no place for it, each read and write says so.
    pub fn new(game: &str) -> Storage {
        Storage(storage::root().and_then(|root| join(&root, game)))
    }

    /// A storage in this folder, for a test or a portable install.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Storage {
        Storage(Ok(folder.into()))
    }

    /// The text called `name`, without a byte-order mark, or `None` if there is none.
    pub fn read(&self, name: &str) -> io::Result<Option<String>> {
        self.access("read", name, |path| {
            let Some(bytes) = storage::read(path, MAX_BYTES + 1)? else { return Ok(None) };
            check_size(&bytes)?;
            let text = io::read_to_string(bytes.as_slice())?;
            Ok(Some(text.trim_start_matches('\u{feff}').into()))
        })
    }

    /// Replaces the text called `name`. Whatever fails, it is either as it was or wholly new.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.access("save", name, |path| {
            check_size(text.as_bytes())?;
            storage::write(path, text)
        })
    }

    /// Does `job` on the file, and names that in any error.
    fn access<T>(
        &self,
        verb: &str,
        name: &str,
        job: impl FnOnce(&Path) -> io::Result<T>,
    ) -> io::Result<T> {
        let path = (self.0.clone().and_then(|folder| join(&folder, name)))
            .map_err(|cause| io::Error::other(format!("cannot {verb} {name}: {cause}")))?;
        job(&path).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
        })
    }
}

fn join(folder: &Path, name: &str) -> Result<PathBuf, String> {
    if name.trim_matches(['.', ' ']).is_empty() || name.contains(['/', '\\', ':']) {
        return Err(format!("{name:?} is not a plain file name"));
    }
    Ok(folder.join(name))
}

fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "it is larger than 1 MiB"));
    }
    Ok(())
}
