//! The settings of a session, and their limits.

use std::fmt;
use std::time::Duration;

use crate::Rate;

/// The most ticks that are played on guesses, and so the deepest rollback.
pub(super) const MAX_PREDICTION: usize = 12;
pub(super) const MAX_DELAY: usize = 8;
/// Ticks between two checksums that the sides compare.
pub(super) const CHECK_INTERVAL: i32 = 30;

/// The settings of a [`Session`](super::Session).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(super) player: usize,
    pub(super) rate: Rate,
    pub(super) delay: usize,
    pub(super) timeout: Duration,
    pub(super) connect_timeout: Duration,
}

impl Options {
    /// This side is `player` 0 or 1, and both sides tick at `rate`, from 1 to 1000 Hz.
    pub fn new(player: usize, rate: Rate) -> Options {
        let (timeout, connect_timeout) = (Duration::from_secs(5), Duration::from_secs(30));
        Options { player, rate, delay: 2, timeout, connect_timeout }
    }

    /// This side's input takes effect this many ticks late, from 0 to 8. Each one makes the other
    /// side's rollbacks a tick shorter. The default is 2.
    pub fn input_delay(self, ticks: usize) -> Options {
        Options { delay: ticks, ..self }
    }

    /// How long the world may stand still before the other side counts as gone. The default is 5 s.
    pub fn timeout(self, timeout: Duration) -> Options {
        Options { timeout, ..self }
    }

    /// How long to wait for the other side's first answer. The default is 30 s.
    pub fn connect_timeout(self, connect_timeout: Duration) -> Options {
        Options { connect_timeout, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        let (Options { player, delay, .. }, hz) = (*self, self.rate.as_hz());
        Err(SetupError(if player > 1 {
            format!("there is no player {player}: the players are 0 and 1")
        } else if delay > MAX_DELAY {
            format!("an input delay of {delay} ticks is over the limit of {MAX_DELAY}")
        } else if !(1.0..=1000.0).contains(&hz) {
            format!("{hz} Hz is no rate for a session: it must be from 1 to 1000 Hz")
        } else {
            return Ok(());
        }))
    }
}

/// Why a link or a session could not be made: a bad address or option, or a port that is taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError(pub(super) String);

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SetupError {}
