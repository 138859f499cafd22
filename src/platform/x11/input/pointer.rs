//! The pointer: motion, buttons, crossings, warps and grabs.

use std::collections::VecDeque;
use std::ffi::{c_int, c_uint, c_ulong};
use std::time::Duration;

use super::hooks::{self, Wire};
use super::keep_grab;
use super::raw_motion::{self, Devices, Step};
use super::translate::Translator;
use crate::event::{Button, Input, Point, PointerMode, Time};
use crate::platform::x11::connection::Place;

/// A warp whose motion has not come by now made none.
const WARP_PATIENCE: Duration = Duration::from_millis(500);

/// X's number for each button.
const BUTTONS: [(c_uint, Button); 5] = [
    (1, Button::Left),
    (2, Button::Middle),
    (3, Button::Right),
    (8, Button::Back),
    (9, Button::Forward),
];

struct Warp {
    serial: c_ulong,
    to: (c_int, c_int),
    asked: Time,
}

#[derive(Default)]
pub(super) struct Pointer {
    mode: PointerMode,
    /// The confining grab has been granted.
    grabbed: bool,
    /// A grab that confines nothing stands in for X's own until the buttons are up.
    drag_grab: bool,
    /// Where it last was, if it has been followed since.
    place: Option<Place>,
    inside: bool,
    /// One bit for each held button, by its number.
    held: u16,
    warps: VecDeque<Warp>,
    devices: Devices,
    /// Whether raw motion is selected, as miniquad leaves it if `None`.
    raw_selected: Option<bool>,
}

impl Translator {
    fn point(&self, (x, y): (c_int, c_int)) -> Point {
        Point { x: x as f32 / self.scale, y: y as f32 / self.scale }
    }

    fn contains(&self, (x, y): (c_int, c_int)) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    fn is_relative(&self) -> bool {
        self.focused && self.pointer.mode == PointerMode::Relative
    }

    fn confines(&self) -> bool {
        self.focused && self.pointer.mode != PointerMode::Free
    }

    pub fn find_pointer(&mut self) {
        let place = self.x.pointer();
        if self.contains(place.window) {
            self.crossing(true, false, place);
        }
        self.select_raw_motion();
    }

    fn moved_to(&mut self, place: Place) {
        let at = self.point(place.window);
        let last = self.pointer.place.replace(place);
        if self.is_relative() {
            return self.push(Input::PointerPlaced(at));
        }
        // If the window has moved under the pointer, only the step on the screen is distance.
        if let Some(Place { window, root }) = last {
            let from = (
                place.window.0 - (place.root.0 - root.0),
                place.window.1 - (place.root.1 - root.1),
            );
            if from != window {
                self.push(Input::PointerPlaced(self.point(from)));
            }
        }
        self.push(Input::PointerMoved(at));
    }

    pub fn motion(&mut self, place: Place, serial: c_ulong) {
        let warps = &mut self.pointer.warps;
        while warps
            .front()
            .is_some_and(|warp| serial > warp.serial && self.time - warp.asked > WARP_PATIENCE)
        {
            warps.pop_front();
        }
        // The server may still have had the hand's motion queued, so the place must match too.
        match warps.iter().position(|warp| serial >= warp.serial && warp.to == place.window) {
            Some(found) => {
                warps.drain(..=found);
                self.pointer.place = Some(place);
                self.push(Input::PointerWarped(self.point(place.window)));
            }
            None => self.moved_to(place),
        }
    }

    pub fn raw_motion(&mut self, device: c_int, axes: [Option<f64>; 2], next: Option<&Wire>) {
        if !self.is_relative() {
            return self.pointer.devices.forget();
        }
        let (x, from, size) = (&self.x, self.pointer.place, self.size);
        let step = || {
            // The server writes the motion that follows on its own, but ahead of any reply.
            let next = next.copied().or_else(|| {
                x.focus();
                hooks::first_staged()
            });
            let Some(Wire::Motion { place, .. }) = next else { return None };
            let corner = (place.root.0 - place.window.0, place.root.1 - place.window.1);
            Some(Step { from: from?.root, to: place.root, corner, size })
        };
        let [x, y] =
            self.pointer.devices.delta(x, device, axes, step).map(|by| by as f32 / self.scale);
        self.push(Input::PointerNudged(Point { x, y }));
    }

    pub fn button(&mut self, number: c_uint, down: bool, place: Place) {
        if self.pointer.place != Some(place) || self.is_relative() {
            self.moved_to(place);
        }
        if let Some(&(_, button)) = BUTTONS.iter().find(|(known, _)| *known == number) {
            self.pointer.held = self.pointer.held & !(1 << number) | u16::from(down) << number;
            self.push(Input::Button(button, down));
            if self.pointer.held == 0
                && std::mem::take(&mut self.pointer.drag_grab)
                && !self.pointer.grabbed
            {
                self.x.ungrab();
            }
        } else if let (true, 4..=7) = (down, number) {
            let (x, y) = [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (1.0, 0.0)][number as usize - 4];
            self.push(Input::Wheel(Point { x, y }));
        }
    }

    pub fn crossing(&mut self, enter: bool, grab: bool, place: Place) {
        // A grab crosses nothing, unless it is ours and has pulled the pointer in.
        let pulled_in = enter && self.confines() && self.contains(place.window);
        if (grab && !pulled_in) || enter == self.pointer.inside {
            return;
        }
        self.pointer.inside = enter;
        if self.pointer.held == 0 {
            self.pointer.place = enter.then_some(place);
        }
        self.push(if enter {
            Input::PointerEntered(self.point(place.window))
        } else {
            Input::PointerLeft
        });
        if self.focus_follows_pointer && enter != self.focused && (enter || self.pointer.held == 0)
        {
            self.set_focus(enter);
        }
    }

    /// miniquad selects raw motion on the root, so that it would wake us from every other window.
    pub fn select_raw_motion(&mut self) {
        let wanted = self.is_relative() || (self.focused && self.pointer.inside && !self.behind);
        if self.pointer.raw_selected.replace(wanted) != Some(wanted) {
            raw_motion::select(&self.x, wanted);
        }
    }

    pub fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.pointer.mode = mode;
        self.select_raw_motion();
        if mode == PointerMode::Free && std::mem::take(&mut self.pointer.grabbed) {
            // An ungrab would end a drag too, and lose its release outside the window.
            self.pointer.drag_grab = self.pointer.held != 0 && self.x.grab(false);
            if !self.pointer.drag_grab {
                self.x.ungrab();
            }
        }
        self.grab_if_confined();
    }

    pub fn grab_if_confined(&mut self) {
        if self.confines() && !self.pointer.grabbed {
            self.select_raw_motion();
            keep_grab::take_ungrabbed();
            // Outside a frame miniquad may be destroying the window, and Xlib ends the process over
            // a request that names it. So the reader leaves this to the loop.
            let in_frame = std::thread::current().id() == self.main_thread;
            self.pointer.grabbed = in_frame && self.x.grab(true);
            // The window manager may hold the pointer for now; try again each frame.
            if !self.pointer.grabbed {
                self.ask_for_frame();
            }
        }
    }

    /// The focus has gone. This does not wait for a frame, which a busy game may be slow to show.
    pub fn let_go(&mut self) {
        if self.pointer.grabbed || self.pointer.held != 0 {
            self.x.ungrab();
        }
        (self.pointer.grabbed, self.pointer.drag_grab, self.pointer.held) = (false, false, 0);
        self.pointer.devices.forget();
    }

    /// Takes the pointer if that failed before, or if a grab made through macroquad has ended ours.
    pub fn restate_grab(&mut self) {
        self.pointer.grabbed &= !keep_grab::take_ungrabbed();
        self.grab_if_confined();
    }

    pub fn warp(&mut self, to: Point) -> bool {
        if self.focused {
            let pixel =
                |at: f32, side: c_int| ((at * self.scale).round() as c_int).min(side - 1).max(0);
            let to = (pixel(to.x, self.size.0), pixel(to.y, self.size.1));
            let warp = Warp { asked: self.now(), serial: self.x.warp(to), to };
            self.pointer.warps.push_back(warp);
        }
        self.focused
    }
}
