//! Fingers: stable slots, and standing in for the mouse or the reverse.

use super::Cleaner;
use crate::event::{Button, Event, Finger, FingerPhase, MouseAxes, MouseClick, Point, Time};
use crate::input::{MAX_FINGERS, add};

/// Whether one pointing device stands in for the other. Its own events come as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TouchEmulation {
    /// Each gives only its own events. In any window but a browser's, finger 0 is the mouse as well
    /// unless the game sets `Off` itself.
    #[default]
    Off,
    /// The mouse, while its left button is held, is a finger: finger 0 unless a real one has that
    /// slot.
    MouseAsFinger,
    /// Finger 0 moves the pointer and holds the left button.
    FingerAsMouse,
}

#[derive(Clone, Copy, PartialEq)]
enum Id {
    System(u64),
    Mouse,
}

#[derive(Default)]
pub(super) struct Touch {
    ids: [Option<Id>; MAX_FINGERS],
    emulation: TouchEmulation,
    /// The system's custom is that finger 0 is the mouse, and the game has not declined it.
    drives_pointer: bool,
    /// A finger holds the left button.
    clicking: bool,
}

impl Touch {
    pub fn forget(&mut self) {
        (self.ids, self.clicking) = Default::default();
    }

    fn slot(&self, id: Option<Id>) -> Option<usize> {
        self.ids.iter().position(|&held| held == id)
    }
}

impl Cleaner {
    pub fn set_touch_emulation(&mut self, emulation: TouchEmulation, now: Time) {
        self.touch.drives_pointer &= emulation != TouchEmulation::Off;
        if emulation != self.touch.emulation {
            self.time = now;
            self.touch.emulation = emulation;
            self.cancel(Id::Mouse);
            self.unclick(true);
        }
    }

    /// Has finger 0 drive the pointer, as desktops do for programs that read only the mouse.
    pub fn let_finger_drive_pointer(&mut self) {
        self.touch.drives_pointer = true;
    }

    /// A `forced` release tells a game that this was no click.
    fn unclick(&mut self, forced: bool) {
        if std::mem::take(&mut self.touch.clicking) {
            self.emit(Event::MouseUp(self.click(Button::Left, forced)));
        }
    }

    /// Cleans input of the real mouse, and has its finger follow.
    pub(super) fn mouse(&mut self, clean: impl FnOnce(&mut Cleaner)) {
        let first = self.out.len();
        clean(self);
        if self.touch.emulation != TouchEmulation::MouseAsFinger {
            return;
        }
        for index in first..self.out.len() {
            match self.out[index].1 {
                Event::MouseDown(MouseClick { button: Button::Left, x, y, .. }) => {
                    self.land(Id::Mouse, Point { x, y });
                }
                Event::MouseUp(MouseClick { button: Button::Left, x, y, forced, .. }) => {
                    let phase = if forced { FingerPhase::Cancel } else { FingerPhase::End };
                    self.follow(Id::Mouse, phase, Point { x, y }, Some((0.0, 0.0)));
                }
                // The mouse's own distance leaves out warps, and goes on at the window's edge.
                Event::MouseAxes(MouseAxes { x, y, dx, dy, .. }) => {
                    self.follow(Id::Mouse, FingerPhase::Move, Point { x, y }, Some((dx, dy)));
                }
                _ => {}
            }
        }
    }

    /// Cleans input of a real finger, and has the mouse follow.
    pub(super) fn touch(&mut self, id: u64, phase: FingerPhase, at: Point) {
        let id = Id::System(id);
        if phase != FingerPhase::Begin {
            if self.follow(id, phase, at, None) == Some(0) && self.touch.clicking {
                self.pointer_moved(at);
                if phase != FingerPhase::Move {
                    self.unclick(phase == FingerPhase::Cancel);
                }
            }
            return;
        }
        // A number in use again means that its end went missing.
        if self.cancel(id) == Some(0) {
            self.unclick(true);
        }
        let clicks =
            self.touch.drives_pointer || self.touch.emulation == TouchEmulation::FingerAsMouse;
        if self.land(id, at) == Some(0) && clicks {
            // Landing somewhere else is no distance.
            self.pointer.place(at);
            self.pointer_moved(at);
            self.button(Button::Left, true);
            self.touch.clicking = true;
        }
    }

    /// Gives a new finger the lowest free slot, if there is one.
    fn land(&mut self, id: Id, Point { x, y }: Point) -> Option<usize> {
        let slot = self.touch.slot(None)?;
        self.touch.ids[slot] = Some(id);
        self.emit(Event::TouchBegin(Finger { slot, x, y, dx: 0.0, dy: 0.0 }));
        Some(slot)
    }

    fn cancel(&mut self, id: Id) -> Option<usize> {
        let (x, y) = self.state.fingers().position(self.touch.slot(Some(id))?)?;
        self.follow(id, FingerPhase::Cancel, Point { x, y }, None)
    }

    /// Moves or lifts a finger, and returns its slot if it had one. Without a distance `by`, that
    /// is the way from its last place.
    fn follow(
        &mut self,
        id: Id,
        phase: FingerPhase,
        at: Point,
        by: Option<(f32, f32)>,
    ) -> Option<usize> {
        let slot = self.touch.slot(Some(id))?;
        let (Point { x, y }, from) = (at, self.state.fingers().position(slot)?);
        let (dx, dy) = by.unwrap_or(add((x, y), (-from.0, -from.1)));
        let finger = Finger { slot, x, y, dx, dy };
        match phase {
            FingerPhase::End => self.emit(Event::TouchEnd(finger)),
            FingerPhase::Cancel => self.emit(Event::TouchCancel(finger)),
            _ if (x, y) != from || (dx, dy) != (0.0, 0.0) => self.emit(Event::TouchMove(finger)),
            _ => {}
        }
        if phase != FingerPhase::Move {
            self.touch.ids[slot] = None;
        }
        Some(slot)
    }
}
