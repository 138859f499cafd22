//! Why a game could not start, or why it stopped.

use std::fmt;

/// What a game's loop returns, so that `?` works on any error inside it.
pub type GameResult = Result<(), Box<dyn std::error::Error>>;

/// Why [`run`](crate::run()) failed. It prints as a plain sentence when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// There is no window: the text names the missing display or library, or the bad setting.
    Window(String),
    /// The X server went away. The game was given [`Event::Close`](crate::Event::Close) first.
    DisplayLost,
    /// The game's loop returned this error.
    Game(Box<dyn std::error::Error>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Window(cause) => write!(f, "cannot open a window: {cause}"),
            Error::DisplayLost => f.write_str("the display has gone"),
            Error::Game(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Error::Window(_) | Error::DisplayLost => None,
            Error::Game(error) => error.source(),
        }
    }
}
