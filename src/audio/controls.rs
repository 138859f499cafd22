//! All that the game has set for one playing sound, as a plain value.
//!
//! The mixer gets the whole value at each change, so the order and number of changes between two
//! of its buffers do not matter. Times are seconds of sound that the output has mixed.

use std::time::Duration;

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

/// A volume that moves in a straight line, and then stays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    from: f32,
    to: f32,
    start: f64,
    end: f64,
}

impl Fade {
    pub fn steady(volume: f32) -> Fade {
        let volume = within(volume, 0.0, 16.0);
        Fade { from: volume, to: volume, start: 0.0, end: 0.0 }
    }

    /// Turns towards `volume`, from where it is `now`.
    pub fn turn(&mut self, now: f64, volume: f32, duration: Duration) {
        let end = now + duration.as_secs_f64();
        *self = Fade { from: self.at(now), start: now, end, ..Fade::steady(volume) };
    }

    pub fn at(&self, time: f64) -> f32 {
        if time >= self.end {
            return self.to;
        }
        let share = ((time - self.start) / (self.end - self.start)).max(0.0);
        self.from + (self.to - self.from) * share as f32
    }
}

/// The volume and the pause of a voice or of a group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fader {
    pub volume: Fade,
    pub paused: bool,
}

impl Fader {
    pub fn new(volume: f32) -> Fader {
        Fader { volume: Fade::steady(volume), paused: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Controls {
    pub own: Fader,
    pub group: Fader,
    pub master: Fader,
    pub speed: f32,
    pub pan: f32,
    /// The sound ends when this reaches 0.
    pub life: Fade,
}

impl Controls {
    pub fn new(how: Play, group: Fader, master: Fader) -> Controls {
        let (own, life) = (Fader::new(how.volume), Fade::steady(1.0));
        Controls { own, group, master, speed: how.speed, pan: how.pan, life }
    }

    pub fn is_paused(&self) -> bool {
        self.own.paused || self.group.paused || self.master.paused
    }

    pub fn is_over(&self, time: f64) -> bool {
        self.life.at(time) == 0.0
    }

    pub fn volume(&self, time: f64) -> f32 {
        let fades = [self.own.volume, self.group.volume, self.master.volume, self.life];
        let volume: f32 = fades.iter().map(|fade| fade.at(time)).product();
        if volume > 0.001 && !self.is_paused() { volume } else { 0.0 }
    }

    pub fn speed(&self) -> f32 {
        if self.is_paused() { 0.0 } else { within(self.speed, 1.0 / 64.0, 64.0) }
    }

    pub fn pan(&self) -> f32 {
        within(self.pan, -1.0, 1.0)
    }
}

fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(low, high)
}
