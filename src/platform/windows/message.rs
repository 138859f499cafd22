//! A window message, and the strings that the system takes.

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::WindowsAndMessaging::{DefWindowProcW, PostMessageW};

use crate::platform::pointer::Pixel;

#[derive(Clone, Copy)]
pub(super) struct Message {
    pub id: u32,
    pub w: WPARAM,
    pub l: LPARAM,
}

impl Message {
    /// A mouse message at a place in the window.
    pub fn at(id: u32, (x, y): Pixel) -> Message {
        Message { id, w: 0, l: (y << 16 | x & 0xffff) as LPARAM }
    }

    /// The two signed halves of the second parameter.
    pub fn place(self) -> Pixel {
        ((self.l as i16).into(), ((self.l >> 16) as i16).into())
    }

    /// Gives the message in hand its default handling.
    pub fn to_system(self, window: HWND) -> LRESULT {
        // SAFETY: any pointer in the message in hand is valid until it has been handled.
        unsafe { DefWindowProcW(window, self.id, self.w, self.l) }
    }

    /// Queues a message that holds no pointer. False if the queue is full or the window is gone.
    pub fn post(self, window: HWND) -> bool {
        // SAFETY: the system refuses to post its own messages that hold pointers.
        unsafe { PostMessageW(window, self.id, self.w, self.l) != 0 }
    }
}

/// UTF-16, ended with a NUL.
pub(super) fn to_wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// The text before the first NUL.
pub(super) fn from_wide(units: &[u16]) -> String {
    String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or_default())
}
