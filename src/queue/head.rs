//! The event that is next, and where it waits.

use crate::event::{Event, Time};

/// A user event shows as `User(())`.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub time: Time,
    pub event: Event,
    pub(super) lane: Lane,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Input,
    Tick,
    User,
    Played,
}
