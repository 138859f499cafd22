//! Fingers: stable slots, and standing in for the mouse or the reverse.

use super::Cleaner;
use crate::event::{Button, Event, Finger, FingerPhase, Point, Time};
use crate::input::MAX_FINGERS;

/// Whether one pointing device stands in for the other. Its own events come as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TouchEmulation {
    /// Each gives only its own events.
    #[default]
    Off,
    /// The mouse, while its left button is held, is a finger: finger 0 unless a real one has that
    /// slot.
    MouseAsFinger,
    /// Finger 0 moves the pointer and holds the left button.
    FingerAsMouse,
}

/// The system number of the finger that the mouse plays.
const MOUSE: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Touch {
    ids: [Option<u64>; MAX_FINGERS],
    emulation: TouchEmulation,
    /// A finger holds the left button.
    clicking: bool,
}

impl Touch {
    pub fn forget(&mut self) {
        (self.ids, self.clicking) = Default::default();
    }

    fn slot(&self, id: Option<u64>) -> Option<usize> {
        self.ids.iter().position(|&held| held == id)
    }
}

impl Cleaner {
    pub fn set_touch_emulation(&mut self, emulation: TouchEmulation, now: Time) {
        if emulation != self.touch.emulation {
            self.time = now;
            self.touch.emulation = emulation;
            self.finger(MOUSE, FingerPhase::Cancel, self.pointer.at);
            self.unclick();
        }
    }

    fn unclick(&mut self) {
        if std::mem::take(&mut self.touch.clicking) {
            self.button(Button::Left, false);
        }
    }

    /// Cleans input of the real mouse, and has its finger follow.
    pub(super) fn mouse(&mut self, clean: impl FnOnce(&mut Cleaner)) {
        let was_held = self.state.mouse().held(Button::Left);
        clean(self);
        if self.touch.emulation == TouchEmulation::MouseAsFinger {
            let phase = match (was_held, self.state.mouse().held(Button::Left)) {
                (false, true) => FingerPhase::Begin,
                (true, true) => FingerPhase::Move,
                (_, false) => FingerPhase::End,
            };
            self.finger(MOUSE, phase, self.pointer.at);
        }
    }

    /// Cleans input of a real finger, and has the mouse follow.
    pub(super) fn touch(&mut self, id: u64, phase: FingerPhase, at: Point) {
        let first = self.finger(id, phase, at) == Some(0);
        if !first || self.touch.emulation != TouchEmulation::FingerAsMouse {
            return;
        }
        if phase == FingerPhase::Begin {
            // Landing somewhere else is no distance.
            self.pointer.place(at);
            self.pointer_moved(at);
            self.button(Button::Left, true);
            self.touch.clicking = true;
        } else if self.touch.clicking {
            self.pointer_moved(at);
            if phase != FingerPhase::Move {
                self.unclick();
            }
        }
    }

    /// Returns the finger's slot, if it has or had one.
    fn finger(&mut self, id: u64, phase: FingerPhase, at: Point) -> Option<usize> {
        let Point { x, y } = at;
        if phase == FingerPhase::Begin {
            // A number in use again means that its end went missing.
            if let Some(slot) = self.touch.slot(Some(id)) {
                let (x, y) = self.state.fingers().position(slot)?;
                self.finger(id, FingerPhase::Cancel, Point { x, y });
            }
            let slot = self.touch.slot(None)?;
            self.touch.ids[slot] = Some(id);
            self.emit(Event::TouchBegin(Finger { slot, x, y, dx: 0.0, dy: 0.0 }));
            return Some(slot);
        }
        let slot = self.touch.slot(Some(id))?;
        let from = self.state.fingers().position(slot)?;
        let finger = Finger { slot, x, y, dx: x - from.0, dy: y - from.1 };
        match phase {
            FingerPhase::End => self.emit(Event::TouchEnd(finger)),
            FingerPhase::Cancel => self.emit(Event::TouchCancel(finger)),
            _ if (x, y) != from => self.emit(Event::TouchMove(finger)),
            _ => {}
        }
        if phase != FingerPhase::Move {
            self.touch.ids[slot] = None;
        }
        Some(slot)
    }
}
