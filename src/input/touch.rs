//! The state of the touch screen.

use std::ops::Deref;

use super::{Buttons, add};
use crate::event::Finger;

/// How many fingers are followed at once. Further ones are ignored.
pub const MAX_FINGERS: usize = 16;

/// The fingers at the time of the event last taken. By slot, they answer as [`Buttons`]; an unknown
/// slot is not down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fingers {
    pub(crate) buttons: Buttons<usize, MAX_FINGERS>,
    pub(crate) positions: [(f32, f32); MAX_FINGERS],
    pub(crate) motions: [(f32, f32); MAX_FINGERS],
}

impl Deref for Fingers {
    type Target = Buttons<usize, MAX_FINGERS>;
    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.buttons
    }
}

impl Fingers {
    pub(super) const IDLE: Fingers = Fingers {
        buttons: Buttons::IDLE,
        positions: [(0.0, 0.0); MAX_FINGERS],
        motions: [(0.0, 0.0); MAX_FINGERS],
    };

    /// Where a finger is, or where it lifted if that was since the last tick.
    #[inline]
    pub fn position(&self, slot: usize) -> Option<(f32, f32)> {
        (self.down(slot) || self.released(slot)).then(|| self.positions[slot])
    }

    /// How far a finger moved since the last tick.
    #[inline]
    pub fn motion(&self, slot: usize) -> (f32, f32) {
        self.motions.get(slot).copied().unwrap_or_default()
    }

    /// The motion of all fingers, summed.
    pub fn total_motion(&self) -> (f32, f32) {
        self.motions.iter().fold((0.0, 0.0), |sum, by| (sum.0 + by.0, sum.1 + by.1))
    }

    /// `down` is the finger's new state, if it landed or lifted.
    pub(super) fn apply(&mut self, finger: &Finger, down: Option<bool>) {
        if down.is_none() && !self.held(finger.slot) {
            return;
        }
        if let Some(motion) = self.motions.get_mut(finger.slot) {
            *motion = add(*motion, (finger.dx, finger.dy));
            self.positions[finger.slot] = (finger.x, finger.y);
        }
        if let Some(down) = down {
            self.buttons.set(finger.slot, down);
        }
    }

    #[inline]
    pub(super) fn age(&mut self, ticks: u32) {
        if self.is_idle() {
            return;
        }
        // Forgetting where a finger lifted makes states that answer alike compare equal.
        for slot in self.buttons.all(|fingers, slot| !fingers.held(slot)) {
            self.positions[slot] = (0.0, 0.0);
        }
        self.buttons.age(ticks);
        self.motions = Default::default();
    }
}
