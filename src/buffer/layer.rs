//! How a buffer's history follows actions or keys, and goes into recordings.

use super::{History, MAX_PRESSES};
use crate::actions::{Change, Follower, decode, encode};
use crate::{Event, Key, Keyboard, Layer, Named, Step};

/// A buffer's history, and whether its keys are those of a password.
pub(super) struct Tracker<A> {
    pub history: History<A, { 2 * MAX_PRESSES }>,
    pub secret: bool,
}

impl<A: Named> Follower<A> for Tracker<A> {
    fn apply(&mut self, change: Change<A>) {
        self.history.apply(change);
    }

    fn restart(&mut self, holds: &[(A, u32)]) {
        self.history.start_holding(holds);
    }

    fn forget_typed(&mut self) {
        self.history.forget_past_ticks();
    }

    fn save(&self) -> Vec<u8> {
        encode(&self.history)
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        let Some(loaded) = decode(bytes) else { return false };
        // The recorded run may have named the directions only after this was stored.
        let directions = std::mem::replace(&mut self.history, loaded).directions;
        self.history.set_directions(self.history.directions.or(directions));
        true
    }
}

impl Layer for Tracker<Key> {
    fn name(&self) -> String {
        "Buffer<Key>".into()
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Event(_, Event::KeyDown(down)) if !self.secret || down.key.leaves_field() => {
                self.apply(Change::Pressed(down.key));
            }
            Step::Event(_, Event::KeyUp(up)) => self.apply(Change::Released(up.key)),
            Step::TickEnd | Step::Age => self.apply(Change::Aged),
            Step::Clear => self.apply(Change::Cleared),
            Step::Restore(input) => {
                let keyboard = input.keyboard();
                let held = keyboard.all(Keyboard::held);
                let mut holds: Vec<_> =
                    held.map(|key| (key, keyboard.ticks_held(key) - 1)).collect();
                holds.sort_by_key(|&(key, aged)| (u32::MAX - aged, keyboard.order(key)));
                self.restart(&holds);
                self.secret = false;
            }
            Step::Secret(secret) => self.secret = *secret,
            // Such a recording has no keys, nor the ups of those that are held now.
            Step::RecordingStart if self.secret => self.restart(&[]),
            Step::RecordingStart => self.forget_typed(),
            _ => {}
        }
    }

    fn save(&self) -> Vec<u8> {
        Follower::save(self)
    }

    fn load(&mut self, bytes: &[u8]) {
        Follower::load(self, bytes);
    }
}
