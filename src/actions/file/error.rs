//! Why bindings could not be read or saved.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why bindings could not be read or saved. It prints as a sentence for the player, with the file
/// and the line.
pub struct BindingsError {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    io: Option<io::ErrorKind>,
}

impl BindingsError {
    /// The line that is wrong, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What the system said, if the fault is not in the text.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io
    }

    pub(super) fn text(line: Option<usize>, message: impl Into<String>) -> BindingsError {
        BindingsError { path: None, line, message: message.into(), io: None }
    }

    pub(super) fn io(verb: &str, error: io::Error) -> BindingsError {
        let message = format!("cannot {verb} the bindings: {error}");
        BindingsError { io: Some(error.kind()), ..BindingsError::text(None, message) }
    }

    pub(super) fn in_file(self, path: &Path) -> BindingsError {
        BindingsError { path: Some(path.into()), ..self }
    }
}

impl fmt::Display for BindingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Debug for BindingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for BindingsError {}
