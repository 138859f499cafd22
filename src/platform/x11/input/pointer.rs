//! The pointer: motion, buttons, wheels, pens, crossings, warps and grabs.

use std::ffi::{c_uint, c_ulong};
use std::thread::{self, ThreadId};

use super::context::Context;
use super::devices::{self, Devices, Step};
use super::event::{ButtonEvent, RawReport, ServerEvent};
use super::keep_grab;
use super::warps::Warps;
use crate::event::{Button, Input, Point, PointerMode};
use crate::platform::pointer::HeldButtons;
use crate::platform::x11::connection::Place;

/// X's number for each button.
const BUTTONS: [(c_uint, Button); 5] = [
    (1, Button::Left),
    (2, Button::Middle),
    (3, Button::Right),
    (8, Button::Back),
    (9, Button::Forward),
];

/// Buttons 4 to 7 are notches of the wheels.
const NOTCHES: [(f32, f32); 4] = [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (1.0, 0.0)];

/// How long a window manager may hold back a notch behind the scrolling that made it.
const NOTCH_DELAY_MS: u32 = 2000;

#[derive(Default)]
pub(super) struct Pointer {
    main_thread: Option<ThreadId>,
    mode: PointerMode,
    /// The confining grab has been granted.
    grabbed: bool,
    /// A grab that confines nothing stands in for X's own until the buttons are up.
    drag_grab: bool,
    /// We take no grab until the keyboard comes back.
    lent: bool,
    /// Another program holds the pointer.
    taken: bool,
    /// Where it last was, if it has been followed since.
    place: Option<Place>,
    /// The next motion is the cursor's jump to a finger, which is no distance.
    jumps: bool,
    inside: bool,
    held: HeldButtons,
    warps: Warps,
    devices: Devices,
    /// Whether raw reports are selected, as miniquad leaves it if `None`.
    raw_selected: Option<bool>,
    /// The server's time of the last scrolling that was counted by its fractions.
    scrolled: Option<u32>,
    pressure: Option<f32>,
}

impl Pointer {
    /// Call it on the main thread.
    pub fn new() -> Pointer {
        Pointer { main_thread: Some(thread::current().id()), ..Pointer::default() }
    }

    pub fn start(&mut self, cx: &Context) {
        devices::select_touch(&cx.x);
        let place = cx.x.pointer();
        if cx.area.contains(place.window) {
            self.crossing(cx, true, false, place);
        }
        self.select_raw_reports(cx);
    }

    fn is_relative(&self, cx: &Context) -> bool {
        cx.focused && self.mode == PointerMode::Relative
    }

    fn confines(&self, cx: &Context) -> bool {
        cx.focused && self.mode != PointerMode::Free && !self.lent
    }

    pub fn is_dragging(&self) -> bool {
        self.held.any()
    }

    fn moved_to(&mut self, cx: &Context, place: Place) {
        let at = cx.area.point(place.window);
        let last = self.place.replace(place);
        if self.warps.was_counted(cx) || self.is_relative(cx) {
            return cx.push(Input::PointerPlaced(at));
        }
        if std::mem::take(&mut self.jumps) {
            cx.push(Input::PointerPlaced(at));
        } else if let Some(Place { window, root }) = last {
            // If the window has moved under the pointer, only the step on the screen is distance.
            let step = (place.root.0 - root.0, place.root.1 - root.1);
            let from = (place.window.0 - step.0, place.window.1 - step.1);
            if from != window {
                cx.push(Input::PointerPlaced(cx.area.point(from)));
            }
        }
        cx.push(Input::PointerMoved(at));
    }

    pub fn motion(&mut self, cx: &Context, place: Place, serial: c_ulong) {
        if self.warps.made(cx, place.window, serial) {
            self.place = Some(place);
            cx.push(Input::PointerWarped(cx.area.point(place.window)));
        } else {
            self.moved_to(cx, place);
        }
    }

    pub fn finger_landed(&mut self) {
        self.jumps = true;
    }

    /// The mouse goes on from the pixel where the first finger lifted.
    pub fn finger_lifted(&mut self, cx: &Context, (x, y): (f64, f64)) {
        (self.place, self.jumps) = (None, false);
        cx.push(Input::PointerPlaced(cx.area.point((x.floor(), y.floor()))));
    }

    pub fn scrolls(&mut self, cx: &Context, report: &RawReport) -> bool {
        self.devices.get(&cx.x, report.device).is_some_and(|device| device.scroll(report).is_some())
    }

    /// While another program holds the pointer, the server does not tell us of its leaving.
    fn notice_leaving(&mut self, cx: &Context) {
        let Some(last) = self.place.filter(|_| self.taken && self.inside) else { return };
        let root = cx.x.pointer_in(cx.x.root).0.root;
        let window = (last.window.0 + root.0 - last.root.0, last.window.1 + root.1 - last.root.1);
        if !cx.area.contains(window) {
            self.crossing(cx, false, false, Place { window, root });
        }
    }

    pub fn raw_report(&mut self, cx: &Context, report: &RawReport, next: Option<&ServerEvent>) {
        self.jumps = false;
        self.notice_leaving(cx);
        let relative = self.is_relative(cx);
        let ours = relative || (self.inside || self.held.any()) && !self.taken;
        let Some(device) = self.devices.get(&cx.x, report.device).filter(|_| ours) else { return };
        if let Some(notches) = device.scroll(report) {
            self.scrolled = Some(report.time);
            cx.push(Input::Wheel(notches));
        }
        let pressure = device.pressure(report);
        if report.motion && report.processed() != [None; 2] {
            if relative {
                let from = self.place;
                let by = device.delta(report, || core_step(cx, from?, next));
                cx.push(Input::PointerNudged(cx.area.point((by[0], by[1]))));
            } else {
                device.forget_place();
                if cx.focused && device.is_relative() && self.warps.counts_step() {
                    let [x, y] = report.processed().map(Option::unwrap_or_default);
                    cx.push(Input::PointerNudged(cx.area.point((x, y))));
                }
            }
        }
        self.set_pressure(cx, pressure);
    }

    fn set_pressure(&mut self, cx: &Context, pressure: Option<f32>) {
        if std::mem::replace(&mut self.pressure, pressure) != pressure {
            cx.push(Input::Pen(pressure));
        }
    }

    pub fn forget_devices(&mut self) {
        self.devices.forget();
    }

    pub fn button(&mut self, cx: &Context, event: ButtonEvent) {
        let ButtonEvent { number, down, place, time, .. } = event;
        if self.place != Some(place) || self.is_relative(cx) {
            self.moved_to(cx, place);
        }
        if let Some(&(_, button)) = BUTTONS.iter().find(|(known, _)| *known == number) {
            self.held = self.held.with(button, down);
            cx.push(Input::Button(button, down));
            if !self.held.any() && std::mem::take(&mut self.drag_grab) && !self.grabbed {
                keep_grab::ungrab(&cx.x);
            }
        } else if let (true, 4..=7) = (down, number) {
            // The server makes notches from scrolling too, and only their time gives them away.
            if self.scrolled.is_none_or(|at| at.wrapping_sub(time) > NOTCH_DELAY_MS) {
                let (x, y) = NOTCHES[number as usize - 4];
                cx.push(Input::Wheel(Point { x, y }));
            }
        }
    }

    /// False if the pointer has not crossed the window's edge.
    pub fn crossing(&mut self, cx: &Context, enter: bool, grab: bool, place: Place) -> bool {
        self.taken = grab && !enter;
        // A grab crosses nothing, unless it is ours and has pulled the pointer in.
        let pulled_in = enter && self.confines(cx) && cx.area.contains(place.window);
        if (grab && !pulled_in) || enter == self.inside {
            return false;
        }
        self.inside = enter;
        if !self.held.any() {
            self.place = enter.then_some(place);
        }
        let at = cx.area.point(place.window);
        cx.push(if enter { Input::PointerEntered(at) } else { Input::PointerLeft });
        true
    }

    /// Raw reports come from the whole screen, so they would wake us from every other window.
    pub fn select_raw_reports(&mut self, cx: &Context) {
        let wanted = self.is_relative(cx) || (self.inside || self.held.any()) && !cx.behind;
        if self.raw_selected.replace(wanted) != Some(wanted) {
            devices::select_raw(&cx.x, wanted);
            self.devices.forget();
            self.set_pressure(cx, None);
        }
    }

    pub fn set_mode(&mut self, cx: &mut Context, mode: PointerMode) {
        self.mode = mode;
        self.select_raw_reports(cx);
        if mode == PointerMode::Free {
            self.unconfine(cx);
        }
        self.grab_if_confined(cx);
    }

    /// Frees the pointer while another program holds the keyboard.
    pub fn lend(&mut self, cx: &Context) {
        self.lent = true;
        self.unconfine(cx);
    }

    fn unconfine(&mut self, cx: &Context) {
        if std::mem::take(&mut self.grabbed) {
            // An ungrab would end a drag too, and lose its release outside the window.
            self.drag_grab = self.held.any() && self.in_frame() && cx.x.grab(false);
            if !self.drag_grab {
                keep_grab::ungrab(&cx.x);
            }
        }
    }

    /// Outside a frame miniquad may be destroying the window, so only the loop's thread may name it
    /// in a request.
    fn in_frame(&self) -> bool {
        self.main_thread == Some(thread::current().id())
    }

    fn grab_if_confined(&mut self, cx: &mut Context) {
        if self.confines(cx) && !self.grabbed {
            self.select_raw_reports(cx);
            keep_grab::take_ungrabbed();
            self.grabbed = self.in_frame() && cx.x.grab(true);
            // The window manager may hold the pointer for now; try again each frame.
            if !self.grabbed {
                cx.ask_for_frame();
            }
        }
    }

    /// Letting go does not wait for a frame, which a busy game may be slow to show.
    pub fn focus_changed(&mut self, cx: &mut Context) {
        self.lent = false;
        if cx.focused {
            return self.grab_if_confined(cx);
        }
        if self.grabbed || self.held.any() {
            keep_grab::ungrab(&cx.x);
        }
        (self.grabbed, self.drag_grab, self.held) = Default::default();
        self.devices.forget();
    }

    /// Takes the pointer if that failed before, or if a grab made through macroquad has ended ours.
    pub fn restate_grab(&mut self, cx: &mut Context) {
        self.grabbed &= !keep_grab::take_ungrabbed();
        self.grab_if_confined(cx);
    }

    pub fn warp(&mut self, cx: &Context, to: Point) -> bool {
        if cx.focused {
            self.warps.ask(cx, cx.area.warp_target(to), self.devices.is_xwayland(&cx.x));
        }
        cx.focused
    }
}

/// The pointer's own move for the raw report in hand, from the core motion that follows it.
fn core_step(cx: &Context, from: Place, next: Option<&ServerEvent>) -> Option<Step> {
    // The server writes that motion on its own, but ahead of any reply.
    let next = next.copied().or_else(|| {
        cx.x.focus();
        cx.inbox.peek(|events| events.first().map(|&(_, event)| event))
    });
    let Some(ServerEvent::Motion { place, .. }) = next else { return None };
    let corner = (place.root.0 - place.window.0, place.root.1 - place.window.1);
    Some(Step { from: from.root, to: place.root, corner, area: cx.area })
}
