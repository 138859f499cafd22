//! What a session tells the game about the other side.

use std::fmt;

/// News of the other side, from [`Session::tick`](super::Session::tick). It prints as a sentence for
/// the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PeerEvent {
    /// The other side has answered, and the match starts.
    Connected,
    /// The world has stood still for half a second, for lack of the other side's input.
    Silent,
    /// The match goes on after [`Silent`](Self::Silent).
    Resumed,
    /// The match is over, and the world changes no more.
    Gone(Cause),
    /// The two worlds differ, so the players no longer see the same match. It is told once, and the
    /// session runs on.
    OutOfSync {
        /// The first tick after which the checksums were found to differ.
        tick: u64,
        /// This side's [`checksum`](super::checksum) then.
        local: u32,
        /// The other side's.
        remote: u32,
    },
}

/// Why the other side is [gone](PeerEvent::Gone).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It did not answer within the [connect timeout](super::Options::connect_timeout).
    NoAnswer,
    /// It dropped its session.
    Left,
    /// No input came from it within the [timeout](super::Options::timeout).
    TimedOut,
    /// It has the same player number as this side.
    SamePlayer,
}

impl fmt::Display for PeerEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PeerEvent::Connected => f.write_str("the other player is here"),
            PeerEvent::Silent => f.write_str("the other player is silent"),
            PeerEvent::Resumed => f.write_str("the other player is back"),
            PeerEvent::Gone(cause) => cause.fmt(f),
            PeerEvent::OutOfSync { tick, local, remote } => {
                write!(f, "out of sync after tick {tick}: checksum {local} here, {remote} there")
            }
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::NoAnswer => "the other player did not answer",
            Cause::Left => "the other player left",
            Cause::TimedOut => "the connection timed out",
            Cause::SamePlayer => "both sides chose the same player number",
        })
    }
}

impl std::error::Error for Cause {}
