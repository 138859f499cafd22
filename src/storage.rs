//! Texts and bytes that a game keeps from run to run.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::platform::storage;

/// Browsers give a whole site about five times this.
const MAX_TEXT: usize = 1 << 20;
/// Hours of a recording.
const MAX_BYTES: usize = 16 << 20;

/// Keeps settings, bindings and scores in the user's folder for settings, or in a browser's
/// `localStorage`: named texts of up to 1 MiB each, or bytes up to 16 MiB. Nothing is made before
/// the first write.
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
        self.access("read", name, read_text)
    }

    /// Replaces the text called `name`. Whatever fails, it is either as it was or wholly new.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.access("save", name, |path| write_text(path, text))
    }

    /// Replaces the text called `name` by what `change` makes of it, and gives the new text. No
    /// other copy of the game can update it in between. If `change` fails, the text stays.
    ///
    /// A browser has no such lock. It starts from any tab's last write, so only two changes in the
    /// same instant can clash.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let storage = allegretto::Storage::in_folder(folder.path());
    /// storage.update("scores.txt", |old| Ok(old.unwrap_or_default() + "Ada 1200\n"))?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn update(
        &self,
        name: &str,
        change: impl FnOnce(Option<String>) -> io::Result<String>,
    ) -> io::Result<String> {
        self.access("save", name, |path| {
            let _lock = storage::lock(path)?;
            let text = change(read_text(path)?)?;
            write_text(path, &text).map(|()| text)
        })
    }

    /// The bytes called `name`, or `None` if there are none.
    pub fn read_bytes(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.access("read", name, |path| {
            let bytes = storage::read_bytes(path, MAX_BYTES + 1)?;
            check_size(bytes.as_deref().unwrap_or_default(), MAX_BYTES).map(|()| bytes)
        })
    }

    /// As [`write`](Self::write), for bytes such as a recording's. Read them with
    /// [`read_bytes`](Self::read_bytes). A browser has room for about 3 MiB in all.
    pub fn write_bytes(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.access("save", name, |path| {
            check_size(bytes, MAX_BYTES)?;
            storage::write_bytes(path, bytes)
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

fn read_text(path: &Path) -> io::Result<Option<String>> {
    let Some(bytes) = storage::read(path, MAX_TEXT + 1)? else { return Ok(None) };
    check_size(&bytes, MAX_TEXT)?;
    let text = io::read_to_string(bytes.as_slice())?;
    Ok(Some(text.trim_start_matches('\u{feff}').into()))
}

fn write_text(path: &Path, text: &str) -> io::Result<()> {
    check_size(text.as_bytes(), MAX_TEXT)?;
    storage::write(path, text)
}

fn check_size(bytes: &[u8], limit: usize) -> io::Result<()> {
    if bytes.len() > limit {
        let cause = format!("it is larger than {} MiB", limit >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}
