//! The mouse: deltas that add up to what the hand moved.

use super::Cleaner;
use crate::event::{Button, Event, MouseAxes, MouseClick, Point};
use crate::input::{Buttons, InputState};

#[derive(Default)]
pub(super) struct Pointer {
    pub at: Point,
    /// The hand went from `at` to the next position, rather than round the outside of the window.
    followed: bool,
}

fn dragging(state: &InputState) -> bool {
    state.mouse().all(Buttons::held).next().is_some()
}

impl Pointer {
    pub fn place(&mut self, at: Point) {
        *self = Pointer { at, followed: true };
    }

    /// Outside the window, only a drag is reported.
    pub fn forget_if_outside(&mut self, state: &InputState) {
        let (Point { x, y }, size) = (self.at, state.size());
        let beyond = x < 0.0 || y < 0.0 || x >= size.width || y >= size.height;
        if beyond && size.width > 0.0 && !dragging(state) {
            self.followed = false;
        }
    }
}

impl Cleaner {
    fn axes(&mut self, deltas: MouseAxes) {
        let Point { x, y } = self.pointer.at;
        if deltas != MouseAxes::default() || (x, y) != self.state.mouse().position() {
            self.emit(Event::MouseAxes(MouseAxes { x, y, ..deltas }));
        }
    }

    pub(super) fn pointer_moved(&mut self, to: Point) {
        let from = if self.pointer.followed { self.pointer.at } else { to };
        self.pointer.place(to);
        self.axes(MouseAxes { dx: to.x - from.x, dy: to.y - from.y, ..MouseAxes::default() });
    }

    pub(super) fn pointer_nudged(&mut self, by: Point) {
        if !self.state.is_focused() {
            return;
        }
        let (at, size) = (&mut self.pointer.at, self.state.size());
        at.x = (at.x + by.x).min(size.width - 1.0).max(0.0);
        at.y = (at.y + by.y).min(size.height - 1.0).max(0.0);
        self.axes(MouseAxes { dx: by.x, dy: by.y, ..MouseAxes::default() });
    }

    pub(super) fn wheel(&mut self, notches: Point) {
        self.axes(MouseAxes { dz: notches.y, dw: notches.x, ..MouseAxes::default() });
    }

    pub(super) fn pointer_entered(&mut self, at: Point) {
        // A drag is followed all the way, so its step back in is distance.
        if !self.state.mouse().is_inside() && !dragging(&self.state) {
            self.pointer.place(at);
        }
        self.emit(Event::MouseEnter(at));
    }

    pub(super) fn pointer_left(&mut self) {
        self.pointer.followed &= dragging(&self.state);
        self.emit(Event::MouseLeave(self.pointer.at));
    }

    pub(super) fn button(&mut self, button: Button, down: bool) {
        let Point { x, y } = self.pointer.at;
        let click = MouseClick { button, x, y, forced: false };
        // Buttons do not repeat, so a second down means that its up went missing.
        self.emit(Event::MouseUp(MouseClick { forced: down, ..click }));
        if down {
            self.emit(Event::MouseDown(click));
        } else {
            self.pointer.forget_if_outside(&self.state);
        }
    }
}
