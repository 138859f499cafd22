//! How frames meet the display, as a game may ask.

use std::time::Duration;

use crate::Time;

/// How frames meet the display, from [`Events::frame_timing`](crate::Events::frame_timing).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameTiming {
    /// The time between refreshes: as measured, or else as the system states it, or else 1/60 s.
    pub period: Duration,
    /// The refresh that should show the frame of the last `Redraw`. It is `None` where refreshes
    /// keep to no steady grid or cannot be learnt, and for the first few frames.
    pub shows_at: Option<Time>,
    /// How many refreshes frames have been late by so far, while `shows_at` was known.
    pub missed: u64,
    /// Whether [`follow_display`](crate::Clock::follow_display) is on and has refreshes to follow.
    pub following: bool,
}
