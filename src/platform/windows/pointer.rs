//! The pointer: motion, buttons, crossings, capture, warps and confinement.

use std::cell::Cell;
use std::ptr::null;

use windows_sys::Win32::Foundation::{POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::NOTCH;
use super::translate::{Message, Translator};
use crate::event::{Button, Input, Point, PointerMode};

/// windows-sys has it among the common controls, which are large.
pub(super) const WM_MOUSELEAVE: u32 = 0x02a3;

const BUTTONS: [Button; 5] =
    [Button::Left, Button::Right, Button::Middle, Button::Back, Button::Forward];

/// In pixels.
type Place = (i32, i32);

#[derive(Default)]
pub(super) struct Pointer {
    mode: Cell<PointerMode>,
    confined: Cell<bool>,
    /// Where in the window it last was, if it has been followed since.
    place: Cell<Option<Place>>,
    /// Where on the screen the window's inside starts.
    corner: Cell<Place>,
    inside: Cell<bool>,
    /// One bit for each held button. The window has the capture while there is any.
    held: Cell<u8>,
    /// The last place from a device that reports places, as tablets and remote desktops do.
    absolute: Cell<Option<(f32, f32)>>,
}

impl Translator {
    fn point(&self, (x, y): Place) -> Point {
        Point { x: x as f32 / self.scale, y: y as f32 / self.scale }
    }

    fn size(&self) -> Place {
        let mut inside = RECT::default();
        // SAFETY: the result has a place.
        unsafe { GetClientRect(self.window, &mut inside) };
        (inside.right, inside.bottom)
    }

    fn contains(&self, (x, y): Place) -> bool {
        let (width, height) = self.size();
        (0..width).contains(&x) && (0..height).contains(&y)
    }

    fn is_relative(&self) -> bool {
        self.focused.get() && self.pointer.mode.get() == PointerMode::Relative
    }

    /// Where the pointer is now, if that is over the window or it is being dragged.
    fn ask_place(&self) -> Option<Place> {
        let (mut at, corner) = (POINT::default(), self.pointer.corner.get());
        // SAFETY: the result has a place.
        let over = unsafe { GetCursorPos(&mut at) != 0 && WindowFromPoint(at) == self.window };
        let place = (at.x - corner.0, at.y - corner.1);
        (over && self.contains(place) || self.pointer.held.get() != 0).then_some(place)
    }

    pub fn find_pointer(&self) {
        let mut corner = POINT::default();
        // SAFETY: the result has a place.
        unsafe { ClientToScreen(self.window, &mut corner) };
        self.pointer.corner.set((corner.x, corner.y));
        if let Some(place) = self.ask_place() {
            self.moved_to(place);
        }
    }

    /// False if it has not moved: the system restates the place whenever windows change.
    fn moved_to(&self, place: Place) -> bool {
        let (at, inside) = (self.point(place), self.contains(place));
        let followed = inside || self.pointer.inside.get() || self.pointer.held.get() != 0;
        if !followed || self.pointer.place.replace(Some(place)) == Some(place) {
            return false;
        }
        let was_inside = self.pointer.inside.replace(inside);
        if inside && !was_inside {
            self.watch_for_leaving();
            self.push(Input::PointerEntered(at));
        }
        let relative = self.is_relative();
        self.push(if relative { Input::PointerPlaced(at) } else { Input::PointerMoved(at) });
        if was_inside && !inside {
            self.push(Input::PointerLeft);
        }
        true
    }

    fn watch_for_leaving(&self) {
        let mut request = TRACKMOUSEEVENT {
            cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
            dwFlags: TME_LEAVE,
            hwndTrack: self.window,
            dwHoverTime: 0,
        };
        // SAFETY: the request states its size.
        unsafe { TrackMouseEvent(&mut request) };
    }

    pub fn pointer_left(&self) {
        // A drag finds its crossings by its places.
        if self.pointer.held.get() == 0 && self.pointer.inside.take() {
            self.pointer.place.set(None);
            self.push(Input::PointerLeft);
        }
    }

    /// The window's moving under the pointer is no distance.
    pub fn window_moved(&self, corner: Place) {
        let before = self.pointer.corner.replace(corner);
        if let Some((x, y)) = self.pointer.place.get() {
            let place = (x + before.0 - corner.0, y + before.1 - corner.1);
            self.pointer.place.set(Some(place));
            if self.contains(place) || self.pointer.held.get() != 0 {
                self.push(Input::PointerPlaced(self.point(place)));
            } else {
                self.pointer_left();
            }
        }
    }

    /// False if the message says nothing new.
    pub fn mouse(&self, message: Message) -> bool {
        self.stamp();
        let high = (message.w >> 16) as i16;
        let side = if high as u16 == XBUTTON1 { 3 } else { 4 };
        let notches = f32::from(high) / NOTCH;
        match message.id {
            WM_MOUSEMOVE => return self.moved_to(message.place()),
            WM_MOUSEWHEEL => self.push(Input::Wheel(Point { x: 0.0, y: notches })),
            WM_MOUSEHWHEEL => self.push(Input::Wheel(Point { x: notches, y: 0.0 })),
            WM_LBUTTONDOWN | WM_LBUTTONUP => self.button(0, message, WM_LBUTTONDOWN),
            WM_RBUTTONDOWN | WM_RBUTTONUP => self.button(1, message, WM_RBUTTONDOWN),
            WM_MBUTTONDOWN | WM_MBUTTONUP => self.button(2, message, WM_MBUTTONDOWN),
            WM_XBUTTONDOWN | WM_XBUTTONUP => self.button(side, message, WM_XBUTTONDOWN),
            _ => {}
        }
        true
    }

    fn button(&self, number: usize, message: Message, press: u32) {
        let down = message.id == press;
        self.moved_to(message.place());
        self.push(Input::Button(BUTTONS[number], down));
        let before = self.pointer.held.get();
        let held = before & !(1 << number) | u8::from(down) << number;
        self.pointer.held.set(held);
        // SAFETY: neither takes a pointer.
        unsafe {
            match (before, held) {
                (0, 1..) => drop(SetCapture(self.window)),
                (1.., 0) => drop(ReleaseCapture()),
                _ => {}
            }
        }
    }

    pub fn capture_lost(&self) {
        // If it was taken from us, the releases will go elsewhere.
        if self.pointer.held.take() != 0 {
            BUTTONS.into_iter().for_each(|button| self.push(Input::Button(button, false)));
        }
        if self.pointer.inside.get() {
            self.watch_for_leaving();
        } else {
            self.pointer.place.set(None);
        }
    }

    /// The system stops the thread for half a second after a press on the title bar, unless the
    /// pointer moves. This says that it did, to where it is.
    pub fn title_pressed(&self, message: Message) {
        let ((x, y), corner) = (message.place(), self.pointer.corner.get());
        let place = ((y - corner.1) << 16) | ((x - corner.0) & 0xffff);
        // SAFETY: the message holds no pointer.
        unsafe { PostMessageW(self.window, WM_MOUSEMOVE, 0, place as isize) };
    }

    pub fn raw_motion(&self, handle: HRAWINPUT) {
        if !self.is_relative() {
            return self.pointer.absolute.set(None);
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
        let (mut x, mut y) = (mouse.lLastX as f32, mouse.lLastY as f32);
        if mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0 {
            let sides = match mouse.usFlags & MOUSE_VIRTUAL_DESKTOP {
                0 => [SM_CXSCREEN, SM_CYSCREEN],
                _ => [SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN],
            };
            // SAFETY: it takes any number.
            let [width, height] = sides.map(|side| unsafe { GetSystemMetrics(side) } as f32);
            let to = (x / 65_535.0 * width, y / 65_535.0 * height);
            let from = self.pointer.absolute.replace(Some(to)).unwrap_or(to);
            (x, y) = (to.0 - from.0, to.1 - from.1);
        }
        if (x, y) != (0.0, 0.0) {
            self.stamp();
            self.push(Input::PointerNudged(Point { x: x / self.scale, y: y / self.scale }));
        }
    }

    pub fn set_pointer_mode(&self, mode: PointerMode) {
        self.pointer.mode.set(mode);
        if mode == PointerMode::Free {
            self.unconfine();
        }
    }

    /// Whether the pointer is to be kept in the window from this frame on.
    pub fn confine(&self) -> bool {
        let Pointer { mode, confined, held, .. } = &self.pointer;
        if self.focused.get() && mode.get() != PointerMode::Free && !confined.get() {
            // A press on the title bar or its buttons has brought the focus. Let it finish.
            // SAFETY: it takes any number.
            let is_down = |button: VIRTUAL_KEY| unsafe { GetAsyncKeyState(button.into()) } < 0;
            if held.get() == 0 && [VK_LBUTTON, VK_RBUTTON].into_iter().any(is_down) {
                self.sink.push(Input::Expose);
            } else {
                confined.set(true);
            }
        }
        confined.get()
    }

    fn unconfine(&self) {
        if self.pointer.confined.take() {
            // SAFETY: null frees the pointer.
            unsafe { ClipCursor(null()) };
        }
    }

    /// The focus has gone.
    pub fn let_go(&self) {
        self.unconfine();
        self.pointer.absolute.set(None);
        if self.pointer.held.take() != 0 {
            // SAFETY: it takes no argument.
            unsafe { ReleaseCapture() };
        }
    }

    pub fn warp(&self, to: Point) -> bool {
        if !self.focused.get() {
            return false;
        }
        let pixel = |at: f32, side: i32| ((at * self.scale).round() as i32).min(side - 1).max(0);
        let (size, corner) = (self.size(), self.pointer.corner.get());
        let to = (pixel(to.x, size.0), pixel(to.y, size.1));
        // The system folds unread motion into the warp's own, so count it first.
        let from = self.ask_place();
        // SAFETY: it takes only numbers.
        let warped = unsafe { SetCursorPos(corner.0 + to.0, corner.1 + to.1) } != 0;
        self.nothing_before(self.now());
        if let Some(from) = from {
            self.moved_to(from);
        }
        if warped {
            self.pointer.place.set(Some(to));
            if !self.pointer.inside.replace(true) {
                self.watch_for_leaving();
                self.push(Input::PointerEntered(self.point(to)));
            }
            self.push(Input::PointerWarped(self.point(to)));
        }
        warped
    }
}
