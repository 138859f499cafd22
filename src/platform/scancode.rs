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
    F12, World2, Unknown, Unknown, Convert, KanaMode, NonConvert, Unknown,
    KpEnter, RightControl, KpDivide, PrintScreen, RightAlt, Unknown, Home, Up,
    PageUp, Left, Right, End, Down, PageDown, Insert, Delete,
    Unknown, VolumeMute, VolumeDown, VolumeUp, Unknown, KpEqual, Unknown, Pause,
    Unknown, KpComma, Hangul, Hanja, Yen, LeftSuper, RightSuper, Menu,
];

/// The key with this code in `linux/input-event-codes.h`.
pub(super) fn key_of_evdev(code: usize) -> Key {
    match code {
        158 => Back,
        159 => Forward,
        163..=166 => [MediaNext, MediaPlayPause, MediaPrevious, MediaStop][code - 163],
        183..=194 => [F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24][code - 183],
        _ => BY_CODE.get(code).copied().unwrap_or(Unknown),
    }
}

/// The key with this set-1 scan code as Windows reports it, with 0x100 for the prefix E0.
pub(super) fn key_of_scan_code(code: u16) -> Key {
    key_of_evdev(match code {
        // Windows swaps these two, and gives Pause and PrintScreen other codes under Ctrl and Alt.
        0x045 | 0x146 => 119,
        0x145 => 69,
        0x137 | 0x054 => 99,
        0..=0x058 => code.into(),
        0x059 => 117,
        0x064..=0x06e => usize::from(code) - 0x064 + 183,
        0x070 => 93,
        // Korean keyboards send these with the top bit set, which Windows may leave on.
        0x071 | 0x0f1 | 0x1f1 => 123,
        0x072 | 0x0f2 | 0x1f2 => 122,
        0x073 => 89,
        0x076 => 194,
        0x079 => 92,
        0x07b => 94,
        0x07d => 124,
        0x07e => 121,
        0x110 => 165,
        0x119 => 163,
        0x11c => 96,
        0x11d => 97,
        0x120 => 113,
        0x122 => 164,
        0x124 => 166,
        0x12e => 114,
        0x130 => 115,
        0x135 => 98,
        // Some input methods mark the right Shift as extended.
        0x136 => 54,
        0x138 => 100,
        0x147..=0x149 => usize::from(code) - 0x147 + 102,
        0x14b => 105,
        0x14d => 106,
        0x14f..=0x153 => usize::from(code) - 0x14f + 107,
        0x15b..=0x15d => usize::from(code) - 0x15b + 125,
        0x169 => 159,
        0x16a => 158,
        _ => 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_reaches_every_key_that_linux_does() {
        for key in (0..256).map(key_of_evdev) {
            assert!((0..0x200).any(|code| key_of_scan_code(code) == key), "{key:?}");
        }
    }

    #[test]
    fn every_key_has_a_code() {
        use crate::event::Named;
        // Linux has no code for it.
        for &key in Key::ALL.iter().filter(|&&key| key != F25) {
            assert!((0..256).any(|code| key_of_evdev(code) == key), "{key:?}");
        }
    }

    #[test]
    fn the_prefix_tells_twins_apart() {
        for (code, plain, extended) in [
            (0x1c, Enter, KpEnter),
            (0x1d, LeftControl, RightControl),
            (0x20, D, VolumeMute),
            (0x22, G, MediaPlayPause),
            (0x37, KpMultiply, PrintScreen),
            (0x45, Pause, NumLock),
            (0x46, ScrollLock, Pause),
            (0x48, Kp8, Up),
            (0x53, KpDecimal, Delete),
        ] {
            assert_eq!([code, code | 0x100].map(key_of_scan_code), [plain, extended]);
        }
    }
}
