//! The mouse: deltas that add up to what the hand moved.

use super::Cleaner;
use crate::event::{Button, Event, MouseAxes, MouseClick, Point};
use crate::input::{Buttons, InputState, add};

#[derive(Default)]
pub(super) struct Pointer {
    pub at: Point,
    /// The hand went from `at` to the next position, rather than round the outside of the window.
    followed: bool,
    /// The pressure, while a pen drives the pointer.
    pen: Option<f32>,
}

fn dragging(state: &InputState) -> bool {
    state.mouse().all(Buttons::held).next().is_some()
}

impl Pointer {
    pub fn place(&mut self, at: Point) {
        (self.at, self.followed) = (at, true);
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
            self.emit_axes(deltas);
        }
    }

    fn emit_axes(&mut self, deltas: MouseAxes) {
        let (Point { x, y }, mods) = (self.pointer.at, self.mods());
        let pressure = self.pointer.pen.unwrap_or_else(|| dragging(&self.state).into());
        self.emit(Event::MouseAxes(MouseAxes { x, y, mods, pressure, ..deltas }));
    }

    pub(super) fn pen(&mut self, pressure: Option<f32>) {
        let pressure = pressure.map(|pressure| pressure.clamp(0.0, 1.0));
        let before = std::mem::replace(&mut self.pointer.pen, pressure);
        if pressure.is_some_and(|pressure| pressure != before.unwrap_or(0.0)) {
            self.emit_axes(MouseAxes::default());
        }
    }

    pub(super) fn pointer_moved(&mut self, to: Point) {
        let from = if self.pointer.followed { self.pointer.at } else { to };
        self.pointer.place(to);
        let (dx, dy) = add((to.x, to.y), (-from.x, -from.y));
        self.axes(MouseAxes { dx, dy, ..MouseAxes::default() });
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

    pub(super) fn click(&self, button: Button, forced: bool) -> MouseClick {
        let (Point { x, y }, clicks) = (self.pointer.at, self.clicks.count(button));
        MouseClick { button, x, y, forced, mods: self.mods(), clicks }
    }

    pub(super) fn button(&mut self, button: Button, down: bool) {
        // Buttons do not repeat, so a second down means that its up went missing.
        self.emit(Event::MouseUp(self.click(button, down)));
        if down {
            self.clicks.press(button, self.time, self.pointer.at);
            self.emit(Event::MouseDown(self.click(button, false)));
        } else {
            self.pointer.forget_if_outside(&self.state);
        }
    }
}
