//! From messages to raw input: times, the focus and the window. Keys and the pointer have their own
//! files. All state is in cells, because a call to the system may send the next message.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetFocus;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::keyboard::Keyboard;
use super::pointer::{Pointer, WM_MOUSELEAVE};
use crate::event::port::Sink;
use crate::event::{Input, Size, Time};

#[derive(Clone, Copy)]
pub(super) struct Message {
    pub id: u32,
    pub w: WPARAM,
    pub l: LPARAM,
}

impl Message {
    /// The two signed halves of the second parameter.
    pub fn place(self) -> (i32, i32) {
        ((self.l as i16).into(), ((self.l >> 16) as i16).into())
    }
}

pub(super) struct Translator {
    pub window: HWND,
    pub sink: Arc<dyn Sink>,
    /// Pixels in one of macroquad's units.
    pub scale: f32,
    pub focused: Cell<bool>,
    pub display_changed: Cell<bool>,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    /// The time of the message in hand. No unread message is older.
    pub time: Cell<Time>,
}

impl Translator {
    pub fn new(window: HWND, sink: Arc<dyn Sink>, scale: f32) -> Translator {
        Translator {
            // The game assumes that it starts with the focus, so neither answer is an event.
            // SAFETY: it takes no argument.
            focused: Cell::new(unsafe { GetFocus() } == window),
            display_changed: Cell::default(),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            time: Cell::new(sink.now()),
            window,
            sink,
            scale,
        }
    }

    pub fn now(&self) -> Time {
        self.sink.now()
    }

    /// Notes that the message queue was empty at `time`.
    pub fn nothing_before(&self, time: Time) {
        self.time.set(self.time.get().max(time));
    }

    /// Dates the message in hand, and gives its time on the system's clock. That clock moves in
    /// steps of up to 16 ms, so it only places a message in the time since we last looked.
    pub fn stamp(&self) -> u32 {
        // SAFETY: neither takes an argument.
        let (posted, now) = unsafe { (GetMessageTime() as u32, GetTickCount()) };
        let age = u64::try_from(now.wrapping_sub(posted) as i32).unwrap_or(0);
        self.nothing_before(self.now() - Duration::from_millis(age));
        posted
    }

    pub fn push(&self, input: Input) {
        self.flush_key();
        self.sink.push_at(self.time.get(), input);
    }

    /// False if the message says nothing new, and need go no further.
    pub fn translate(&self, message: Message) -> bool {
        match message.id {
            WM_KEYDOWN | WM_SYSKEYDOWN => self.key(message, true),
            WM_KEYUP | WM_SYSKEYUP => self.key(message, false),
            WM_CHAR | WM_SYSCHAR => self.text(message.w as u16),
            WM_MOUSEFIRST..=WM_MOUSELAST => return self.mouse(message),
            WM_INPUT => self.raw_motion(message.l as _),
            WM_MOUSELEAVE => self.pointer_left(),
            WM_CAPTURECHANGED if message.l as HWND != self.window => self.capture_lost(),
            WM_SETFOCUS => self.set_focus(true),
            WM_KILLFOCUS => self.set_focus(false),
            WM_MOVE => self.window_moved(message.place()),
            WM_SIZE => self.resize(message),
            WM_PAINT => self.sink.push(Input::Expose),
            WM_CLOSE => self.push(Input::Close),
            WM_DISPLAYCHANGE => self.display_changed.set(true),
            _ => {}
        }
        true
    }

    fn set_focus(&self, focused: bool) {
        self.focused.set(focused);
        self.push(Input::Focus(focused));
        if !focused {
            self.keyboard.forget();
            self.let_go();
        }
    }

    fn resize(&self, message: Message) {
        let shown = message.w != SIZE_MINIMIZED as WPARAM;
        self.push(Input::Visible(shown));
        if shown {
            let (width, height) = message.place();
            let [width, height] = [width, height].map(|side| side.max(1) as f32 / self.scale);
            self.push(Input::Resize(Size { width, height }));
        }
    }
}
