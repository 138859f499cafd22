//! The call to draw.

use super::Time;

/// The call to draw a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Redraw {
    /// The frame's time, with the noise of waking up smoothed out. In continuous mode it may
    /// be up to a refresh ahead of now.
    pub time: Time,
    /// How much of a tick had gone by at that time, from 0 to 1; 1 while the clock stands. Blend
    /// the last two logic states by it, in [continuous](crate::Events::set_continuous) mode.
    pub fraction: f32,
}

impl Redraw {
    /// A call to draw, for a test.
    pub fn new(time: Time, fraction: f32) -> Redraw {
        Redraw { time, fraction }
    }
}
