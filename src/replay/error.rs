//! Why a recording could not be read or written.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::format::{MAX_SIZE, VERSION};

/// Why a recording could not be read or written. It prints as a plain sentence.
#[derive(Clone)]
#[non_exhaustive]
pub enum RecordingError {
    /// The system failed: no such file, a file that exists already, a full disk.
    Io {
        /// The file, if there is one.
        path: Option<PathBuf>,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// The bytes do not start as a recording does.
    NotARecording,
    /// The format has this version, which is later than this release.
    Version(u32),
    /// The bytes were changed after they were written.
    Damaged {
        /// Where the block with the fault starts.
        offset: usize,
        /// What is wrong.
        cause: &'static str,
    },
    /// The recording has reached 1 GiB.
    TooLong,
    /// The disk fell 64 MiB behind the game.
    TooSlow,
}

impl RecordingError {
    pub(super) fn io(path: Option<&Path>, cause: io::Error) -> RecordingError {
        RecordingError::Io { path: path.map(Path::to_owned), cause: cause.into() }
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { path: Some(path), cause } => {
                write!(f, "recording {}: {cause}", path.display())
            }
            Self::Io { path: None, cause } => write!(f, "recording: {cause}"),
            Self::NotARecording => f.write_str("this is not an allegretto recording"),
            Self::Version(version) => write!(
                f,
                "the recording has format version {version}, and this program reads up to \
                 {VERSION}: it needs a newer release"
            ),
            Self::Damaged { offset, cause } => {
                write!(f, "the recording is damaged: the block at byte {offset} {cause}")
            }
            Self::TooLong => write!(f, "the recording is past the limit of {} GiB", MAX_SIZE >> 30),
            Self::TooSlow => f.write_str("the recording has stopped: its disk does not keep up"),
        }
    }
}

impl fmt::Debug for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RecordingError {}
