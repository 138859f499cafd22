//! Key positions by number. Linux's codes up to 88 are the PC's set-1 scan codes.

use crate::event::Key::{self, *};

#[rustfmt::skip]
const BY_CODE: [Key; 128] = [
    Unknown, Escape, Key1, Key2, Key3, Key4, Key5, Key6,
    Key7, Key8, Key9, Key0, Minus, Equal, Backspace, Tab,
    Q, W, E, R, T, Y, U, I,
    O, P, LeftBracket, RightBracket, Enter, LeftControl, A, S,
    D, F, G, H, J, K, L, Semicolon,
    Apostrophe, GraveAccent, LeftShift, Backslash, Z, X, C, V,
    B, N, M, Comma, Period, Slash, RightShift, KpMultiply,
    LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5,
    F6, F7, F8, F9, F10, NumLock, ScrollLock, Kp7,
    Kp8, Kp9, KpSubtract, Kp4, Kp5, Kp6, KpAdd, Kp1,
    Kp2, Kp3, Kp0, KpDecimal, Unknown, Unknown, World1, F11,
    F12, World2, Unknown, Unknown, Unknown, Unknown, Unknown, Unknown,
    KpEnter, RightControl, KpDivide, PrintScreen, RightAlt, Unknown, Home, Up,
    PageUp, Left, Right, End, Down, PageDown, Insert, Delete,
    Unknown, Unknown, Unknown, Unknown, Unknown, KpEqual, Unknown, Pause,
    Unknown, Unknown, Unknown, Unknown, Yen, LeftSuper, RightSuper, Menu,
];

/// The key with this code in `linux/input-event-codes.h`.
pub(super) fn key_of_evdev(code: usize) -> Key {
    match code {
        158 => Back,
        183..=194 => [F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24][code - 183],
        _ => BY_CODE.get(code).copied().unwrap_or(Unknown),
    }
}
