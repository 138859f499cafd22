//! Text and files that come with an event. They are read from the queue, so that events stay `Copy`.

use std::io;
use std::path::PathBuf;

use super::Point;

/// The text that an input method is composing, before it is committed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Preedit {
    /// The text so far. It is empty when nothing is being composed.
    pub text: String,
    /// The input method's cursor, as a byte offset into `text` that lies between two characters.
    pub cursor: usize,
}

impl Preedit {
    /// A preedit. A cursor inside a character, or past the end, moves back to the nearest boundary.
    pub fn new(text: impl Into<String>, cursor: usize) -> Preedit {
        let text = text.into();
        let cursor = (0..=cursor.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        Preedit { cursor: cursor.unwrap_or(0), text }
    }
}

/// What the player dropped on the window.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dropped {
    /// Where it was let go.
    pub position: Point,
    /// The files, if it was files.
    pub files: Vec<DroppedFile>,
    /// The text, if it was text.
    pub text: Option<String>,
}

impl Dropped {
    /// A drop of files that are on the disk.
    pub fn files(position: Point, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Dropped {
        let files = paths.into_iter().map(|path| DroppedFile { path: path.into(), bytes: None });
        Dropped { position, files: files.collect(), text: None }
    }

    /// A drop of text.
    pub fn text(position: Point, text: impl Into<String>) -> Dropped {
        Dropped { position, files: Vec::new(), text: Some(text.into()) }
    }
}

/// One file of a drop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DroppedFile {
    /// Where it is. A browser tells only its name.
    #[cfg_attr(feature = "serde", serde(serialize_with = "lossy"))]
    pub path: PathBuf,
    /// Its contents, where the system hands them over in place of a path, as a browser does.
    pub bytes: Option<Vec<u8>>,
}

impl DroppedFile {
    /// The contents, on any platform.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.bytes.clone().map_or_else(|| std::fs::read(&self.path), Ok)
    }
}

/// serde refuses a path that is not Unicode, which must not end a recording.
#[cfg(feature = "serde")]
fn lossy<S: serde::Serializer>(path: &std::path::Path, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&path.to_string_lossy())
}
