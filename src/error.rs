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
    /// The game's loop returned an error with this text and these causes. It is a copy, because a
    /// game's error need not be `Send`, and this one is.
    Game(Box<dyn std::error::Error + Send + Sync>),
}

/// The player asked to close the window; see [`next_or_closed`](crate::Events::next_or_closed).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closed;

impl fmt::Display for Closed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the window was closed")
    }
}

impl std::error::Error for Closed {}

/// The text of an error and of each of its causes.
#[derive(Debug)]
struct Message(String, Option<Box<Message>>);

impl Message {
    fn of(error: &dyn std::error::Error) -> Box<Message> {
        Box::new(Message(error.to_string(), error.source().map(Message::of)))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Message {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.1.as_deref()?)
    }
}

impl Error {
    /// What `run` makes of a game's result.
    pub(crate) fn of_game(result: GameResult) -> Result<(), Error> {
        match result {
            Err(error) if !error.is::<Closed>() => Err(Error::Game(Message::of(&*error))),
            _ => Ok(()),
        }
    }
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
