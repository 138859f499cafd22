//! One playing of a sound.

use super::mixer::Playing;

/// How a sound is played. A value out of range counts as the nearest one in it, and NaN as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    /// What the samples are multiplied by, from 0 to 16. Below 0.001 is silence.
    pub volume: f32,
    /// From 1/64 to 64: 2 is twice as fast and an octave higher.
    pub speed: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// Whether it starts over at its end.
    pub looped: bool,
}

impl Play {
    /// Once, as it is.
    pub const ONCE: Play = Play { volume: 1.0, speed: 1.0, pan: 0.0, looped: false };
    /// Over and over, as it is.
    pub const LOOP: Play = Play { looped: true, ..Play::ONCE };
}

impl Default for Play {
    fn default() -> Play {
        Play::ONCE
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "audio"), expect(dead_code))]
pub(super) enum Change {
    Stop,
    Paused(bool),
    Master(f32),
    Volume(f32),
    Speed(f32),
    Pan(f32),
}

/// A sound that was started. Dropping this lets it play on, and once it has ended the methods do
/// nothing. Changes are spread over 10 ms, so that they do not click.
#[derive(Clone, Default)]
pub struct Voice(pub(super) Option<Playing>);

impl Voice {
    /// Whether it has neither ended nor been stopped; a paused one counts. With no output, every
    /// sound ends at once.
    pub fn is_playing(&self) -> bool {
        self.0.as_ref().is_some_and(Playing::is_playing)
    }

    /// Ends it for good.
    pub fn stop(&self) {
        self.change(Change::Stop);
    }

    /// Holds it where it is, or lets it go on.
    pub fn set_paused(&self, paused: bool) {
        self.change(Change::Paused(paused));
    }

    /// Changes its [`Play::volume`].
    pub fn set_volume(&self, volume: f32) {
        self.change(Change::Volume(volume));
    }

    /// Changes its [`Play::speed`].
    pub fn set_speed(&self, speed: f32) {
        self.change(Change::Speed(speed));
    }

    /// Changes its [`Play::pan`].
    pub fn set_pan(&self, pan: f32) {
        self.change(Change::Pan(pan));
    }

    fn change(&self, change: Change) {
        self.0.iter().for_each(|playing| playing.change(change));
    }
}
