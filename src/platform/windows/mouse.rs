//! The pointer: motion, buttons, crossings, capture, warps and confinement.

use std::cell::Cell;
use std::ptr::null;
use std::rc::Rc;

use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::message::Message;
use super::output::Output;
use super::{geometry, keymap};
use crate::event::{Button, Input, Named, Point, PointerMode};
use crate::platform::pointer::{AbsoluteMotion, HeldButtons, Pixel};

/// What one notch of a wheel reads.
pub(super) const NOTCH: f32 = 120.0;
/// windows-sys has it among the common controls, which are large.
pub(super) const WM_MOUSELEAVE: u32 = 0x02a3;

/// What drives the pointer.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Device {
    #[default]
    Mouse,
    Pen,
    Finger,
}

impl Device {
    /// The source of the mouse message in hand. The system marks those that it makes from others.
    fn of_message() -> Device {
        // SAFETY: it takes no argument.
        match unsafe { GetMessageExtraInfo() } as u32 & 0xffff_ff80 {
            0xff51_5700 => Device::Pen,
            0xff51_5780 => Device::Finger,
            _ => Device::Mouse,
        }
    }
}

pub(super) struct Mouse {
    out: Rc<Output>,
    focused: Cell<bool>,
    mode: Cell<PointerMode>,
    confined: Cell<bool>,
    device: Cell<Device>,
    /// Where in the window it last was, if it has been followed since.
    place: Cell<Option<Pixel>>,
    /// Where the mouse itself last was, whatever a pen or a finger has done since.
    mouse_place: Cell<Option<Pixel>>,
    /// Where on the screen the window's inside starts.
    corner: Cell<Pixel>,
    inside: Cell<bool>,
    /// The window has the capture while the mouse holds any.
    held: Cell<HeldButtons>,
    absolute: Cell<AbsoluteMotion>,
}

impl Mouse {
    pub fn new(out: Rc<Output>) -> Mouse {
        Mouse {
            // SAFETY: it takes no argument.
            focused: Cell::new(unsafe { GetFocus() } == out.window),
            corner: Cell::new(geometry::client_corner(out.window)),
            mode: Cell::default(),
            confined: Cell::default(),
            device: Cell::default(),
            place: Cell::default(),
            mouse_place: Cell::default(),
            inside: Cell::default(),
            held: Cell::default(),
            absolute: Cell::default(),
            out,
        }
    }

    fn is_relative(&self) -> bool {
        self.focused.get() && self.mode.get() == PointerMode::Relative
    }

    fn is_dragging(&self) -> bool {
        self.held.get().any()
    }

    /// Where the pointer is now, if that is over the window or it is being dragged.
    fn ask_place(&self) -> Option<Pixel> {
        let (mut at, corner) = (POINT::default(), self.corner.get());
        // SAFETY: the result has a place.
        let over = unsafe { GetCursorPos(&mut at) != 0 && WindowFromPoint(at) == self.out.window };
        let place = (at.x - corner.0, at.y - corner.1);
        (over && self.out.area().contains(place) || self.is_dragging()).then_some(place)
    }

    /// Reports where the pointer is, if it is over the window.
    pub fn find(&self) {
        if let Some(place) = self.ask_place() {
            self.moved_to(place);
        }
    }

    pub fn device(&self) -> Device {
        self.device.get()
    }

    /// Lets `device` drive the pointer from `place`. The way there from the last device's place is
    /// no distance.
    pub fn switch_to(&self, device: Device, place: Pixel) {
        if self.device.get() == device {
            return;
        }
        self.release_buttons();
        if self.device.replace(device) == Device::Pen {
            self.out.push(Input::Pen(None));
        }
        self.place.set(None);
        self.out.push(Input::PointerPlaced(self.out.area().point(place)));
        if self.inside.get() {
            self.watch_for_leaving();
        }
    }

    /// A finger has landed, which may take the game's pointer with it. A drag keeps its device.
    pub fn touched(&self) {
        if !self.is_dragging() && self.device.replace(Device::Finger) == Device::Pen {
            self.out.push(Input::Pen(None));
        }
    }

    /// False if it has not moved: the system restates the place whenever windows change.
    pub fn moved_to(&self, place: Pixel) -> bool {
        let area = self.out.area();
        let (at, inside) = (area.point(place), area.contains(place));
        let followed = inside || self.inside.get() || self.is_dragging();
        if !followed || self.place.replace(Some(place)) == Some(place) {
            return false;
        }
        let was_inside = self.inside.replace(inside);
        if inside && !was_inside {
            self.watch_for_leaving();
            self.out.push(Input::PointerEntered(at));
        }
        let relative = self.is_relative() && self.device.get() == Device::Mouse;
        self.out.push(if relative { Input::PointerPlaced(at) } else { Input::PointerMoved(at) });
        if was_inside && !inside {
            self.out.push(Input::PointerLeft);
        }
        true
    }

    fn watch_for_leaving(&self) {
        let mut request = TRACKMOUSEEVENT {
            cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
            dwFlags: TME_LEAVE,
            hwndTrack: self.out.window,
            dwHoverTime: 0,
        };
        // SAFETY: the request states its size.
        unsafe { TrackMouseEvent(&mut request) };
    }

    pub fn left(&self) {
        // A drag finds its crossings by its places.
        if !self.is_dragging() && self.inside.take() {
            self.place.set(None);
            self.out.push(Input::PointerLeft);
        }
    }

    /// The window's moving under the pointer is no distance.
    pub fn window_moved(&self, corner: Pixel) {
        let before = self.corner.replace(corner);
        if let Some((x, y)) = self.place.get() {
            let (area, place) =
                (self.out.area(), (x + before.0 - corner.0, y + before.1 - corner.1));
            self.place.set(Some(place));
            if area.contains(place) || self.is_dragging() {
                self.out.push(Input::PointerPlaced(area.point(place)));
            } else {
                self.left();
            }
        }
    }

    /// Translates a mouse message. False if it says nothing new.
    pub fn translate(&self, message: Message) -> bool {
        // Pens and fingers have been counted by their own messages.
        if Device::of_message() != Device::Mouse {
            return false;
        }
        self.out.stamp();
        let high = (message.w >> 16) as i16;
        let side = if high as u16 == XBUTTON1 { Button::Back } else { Button::Forward };
        let notches = f32::from(high) / NOTCH;
        match message.id {
            WM_MOUSEMOVE => return self.motion(message.place()),
            WM_MOUSEWHEEL => self.wheel(Point { x: 0.0, y: notches }),
            WM_MOUSEHWHEEL => self.wheel(Point { x: notches, y: 0.0 }),
            WM_LBUTTONDOWN | WM_LBUTTONUP => self.click(Button::Left, message, WM_LBUTTONDOWN),
            WM_RBUTTONDOWN | WM_RBUTTONUP => self.click(Button::Right, message, WM_RBUTTONDOWN),
            WM_MBUTTONDOWN | WM_MBUTTONUP => self.click(Button::Middle, message, WM_MBUTTONDOWN),
            WM_XBUTTONDOWN | WM_XBUTTONUP => self.click(side, message, WM_XBUTTONDOWN),
            _ => {}
        }
        true
    }

    fn motion(&self, place: Pixel) -> bool {
        // A mouse that lies still must not take the pointer from a pen or a finger.
        if self.mouse_place.replace(Some(place)) != Some(place) {
            self.switch_to(Device::Mouse, place);
        }
        self.device.get() == Device::Mouse && self.moved_to(place)
    }

    fn wheel(&self, notches: Point) {
        self.out.push(Input::Mods(keymap::mods()));
        self.out.push(Input::Wheel(notches));
    }

    fn click(&self, button: Button, message: Message, press: u32) {
        self.switch_to(Device::Mouse, message.place());
        self.moved_to(message.place());
        let was_dragging = self.is_dragging();
        self.button(button, message.id == press);
        // SAFETY: neither takes a pointer.
        unsafe {
            match (was_dragging, self.is_dragging()) {
                (false, true) => drop(SetCapture(self.out.window)),
                (true, false) => drop(ReleaseCapture()),
                _ => {}
            }
        }
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.get() == self.held.get().with(button, true)
    }

    pub fn button(&self, button: Button, down: bool) {
        self.out.push(Input::Mods(keymap::mods()));
        self.out.push(Input::Button(button, down));
        self.held.set(self.held.get().with(button, down));
    }

    fn lift_buttons(&self) {
        let held = Button::ALL.iter().filter(|&&button| self.is_held(button));
        held.for_each(|&button| self.button(button, false));
    }

    /// Ends a drag whose releases will not come.
    pub fn release_buttons(&self) {
        if self.is_dragging() {
            self.lift_buttons();
            // SAFETY: it takes no argument.
            unsafe { ReleaseCapture() };
        }
    }

    pub fn capture_lost(&self) {
        // If it was taken from us, the releases will go elsewhere. The system is still handing it
        // over, so it must not be released here.
        if self.device.get() == Device::Mouse {
            self.lift_buttons();
        }
        if self.inside.get() {
            self.watch_for_leaving();
        } else {
            self.place.set(None);
        }
    }

    pub fn raw_motion(&self, handle: HRAWINPUT) {
        if !self.is_relative() || Device::of_message() != Device::Mouse {
            return self.absolute.set(AbsoluteMotion::default());
        }
        let mut raw = RAWINPUT::default();
        let (mut size, header) = (size_of_val(&raw) as u32, size_of::<RAWINPUTHEADER>() as u32);
        // SAFETY: the result has a place of the size that is given, and its header says which
        // member of the union is there.
        let mouse = unsafe {
            let read = GetRawInputData(handle, RID_INPUT, (&raw mut raw).cast(), &mut size, header);
            if read == u32::MAX || raw.header.dwType != RIM_TYPEMOUSE {
                return;
            }
            raw.data.mouse
        };
        let mut by = [mouse.lLastX, mouse.lLastY].map(f64::from);
        if mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0 {
            let sides = match mouse.usFlags & MOUSE_VIRTUAL_DESKTOP {
                0 => [SM_CXSCREEN, SM_CYSCREEN],
                _ => [SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN],
            };
            // SAFETY: it takes any number.
            let sides = sides.map(|side| f64::from(unsafe { GetSystemMetrics(side) }));
            let mut absolute = self.absolute.get();
            by = absolute.delta([0, 1].map(|axis| Some(by[axis] / 65_535.0 * sides[axis])));
            self.absolute.set(absolute);
        }
        if by != [0.0; 2] {
            self.out.stamp();
            self.out.push(Input::PointerNudged(self.out.area().point((by[0], by[1]))));
        }
    }

    pub fn set_mode(&self, mode: PointerMode) {
        self.mode.set(mode);
        if mode == PointerMode::Free {
            self.unconfine();
        }
    }

    /// Whether the pointer is to be kept in the window from this frame on.
    pub fn confine(&self) -> bool {
        if self.focused.get() && self.mode.get() != PointerMode::Free && !self.confined.get() {
            // A press on the title bar or its buttons has brought the focus. Let it finish.
            // SAFETY: it takes any number.
            let is_down = |button: VIRTUAL_KEY| unsafe { GetAsyncKeyState(button.into()) } < 0;
            if !self.is_dragging() && [VK_LBUTTON, VK_RBUTTON].into_iter().any(is_down) {
                self.out.request_frame();
            } else {
                self.confined.set(true);
            }
        }
        self.confined.get()
    }

    fn unconfine(&self) {
        if self.confined.take() {
            // SAFETY: null frees the pointer.
            unsafe { ClipCursor(null()) };
        }
    }

    pub fn set_focus(&self, focused: bool) {
        self.focused.set(focused);
        if !focused {
            self.unconfine();
            self.absolute.set(AbsoluteMotion::default());
            self.release_buttons();
        }
    }

    pub fn warp(&self, to: Point) -> bool {
        if !self.focused.get() {
            return false;
        }
        let (area, corner) = (self.out.area(), self.corner.get());
        let to = area.warp_target(to);
        // The system folds unread motion into the warp's own, so count it first.
        let from = self.ask_place();
        // SAFETY: it takes only numbers.
        let warped = unsafe { SetCursorPos(corner.0 + to.0, corner.1 + to.1) } != 0;
        self.out.nothing_before(self.out.now());
        if let Some(from) = from {
            self.motion(from);
        }
        if warped {
            self.place.set(Some(to));
            self.mouse_place.set(Some(to));
            if !self.inside.replace(true) {
                self.watch_for_leaving();
                self.out.push(Input::PointerEntered(area.point(to)));
            }
            self.out.push(Input::PointerWarped(area.point(to)));
        }
        warped
    }
}
