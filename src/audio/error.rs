//! Why a sound could not be made.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a sound could not be loaded or made. It prints as a sentence with the file and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct SoundError {
    pub(super) path: Option<PathBuf>,
    pub(super) cause: String,
}

impl SoundError {
    pub(super) fn unnamed(cause: String) -> SoundError {
        SoundError { path: None, cause }
    }

    /// The file, if the sound came from one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for SoundError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "cannot load the sound {}: {}", path.display(), self.cause),
            None => write!(f, "cannot make a sound: {}", self.cause),
        }
    }
}

impl fmt::Debug for SoundError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for SoundError {}
