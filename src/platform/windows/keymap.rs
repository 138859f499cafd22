//! What the system says of the keyboard: its layout, and its state as of the message in hand.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

use crate::event::{Key, Mods};
use crate::platform::scancode::key_of_scan_code;

/// Tells `ToUnicode` to leave a pending dead key alone.
const KEEP_STATE: u32 = 1 << 2;

fn state(key: VIRTUAL_KEY) -> i16 {
    // SAFETY: it takes any number.
    unsafe { GetKeyState(key.into()) }
}

pub(super) fn is_down(key: VIRTUAL_KEY) -> bool {
    state(key) < 0
}

/// Whether the right Alt is AltGr. No call says so, but such a layout has characters on Ctrl+Alt.
fn has_alt_gr() -> bool {
    // SAFETY: it takes any number.
    let shifts = |unit| unsafe { VkKeyScanW(unit) } >> 8;
    (0x21..0x180).chain([0x20ac, 0x20b4, 0x20b9, 0x20bd]).any(|unit| shifts(unit) == 6)
}

pub(super) fn mods() -> Mods {
    // Windows holds the left Ctrl for as long as AltGr is down.
    let alt_gr = is_down(VK_RMENU) && has_alt_gr();
    let held = [
        (Mods::SHIFT, is_down(VK_SHIFT)),
        (Mods::CTRL, is_down(if alt_gr { VK_RCONTROL } else { VK_CONTROL })),
        (Mods::ALT, is_down(if alt_gr { VK_LMENU } else { VK_MENU })),
        (Mods::LOGO, is_down(VK_LWIN) || is_down(VK_RWIN)),
        (Mods::ALT_GR, alt_gr),
        (Mods::CAPS_LOCK, state(VK_CAPITAL) & 1 != 0),
        (Mods::NUM_LOCK, state(VK_NUMLOCK) & 1 != 0),
    ];
    held.into_iter().filter_map(|(mods, held)| held.then_some(mods)).collect()
}

/// What a key holds, as [`Key::modifier`].
pub(super) fn modifier(key: Key, virtual_key: VIRTUAL_KEY) -> Option<Mods> {
    Some(match virtual_key {
        VK_MENU if key == Key::RightAlt && has_alt_gr() => Mods::ALT_GR,
        VK_SHIFT => Mods::SHIFT,
        VK_CONTROL => Mods::CTRL,
        VK_MENU => Mods::ALT,
        VK_LWIN | VK_RWIN => Mods::LOGO,
        VK_CAPITAL | VK_NUMLOCK | VK_SCROLL => Mods::empty(),
        // An input method has hidden which key it is.
        VK_PROCESSKEY => key.modifier()?,
        _ => return None,
    })
}

/// The editing or moving key that the layout puts at `key`, if that is another.
pub(super) fn logical(key: Key, virtual_key: VIRTUAL_KEY) -> Option<Key> {
    let logical = match virtual_key {
        VK_RETURN if key != Key::KpEnter => Key::Enter,
        VK_BACK => Key::Backspace,
        VK_TAB => Key::Tab,
        VK_ESCAPE => Key::Escape,
        VK_INSERT => Key::Insert,
        VK_DELETE => Key::Delete,
        VK_HOME => Key::Home,
        VK_END => Key::End,
        VK_PRIOR => Key::PageUp,
        VK_NEXT => Key::PageDown,
        VK_LEFT => Key::Left,
        VK_RIGHT => Key::Right,
        VK_UP => Key::Up,
        VK_DOWN => Key::Down,
        _ => key,
    };
    (logical != key).then_some(logical)
}

/// The scan code of a key that a program sent without one, with 0x100 for the prefix E0.
pub(super) fn scan_code(virtual_key: VIRTUAL_KEY) -> u16 {
    // SAFETY: it takes any number.
    let code = unsafe { MapVirtualKeyW(virtual_key.into(), MAPVK_VK_TO_VSC_EX) } as u16;
    match code.to_be_bytes() {
        _ if virtual_key == VK_PAUSE => 0x45,
        [0xe0, code] => u16::from(code) | 0x100,
        [_, code] => code.into(),
    }
}

/// What the layout puts on a key with no modifier.
pub(super) fn base_char(virtual_key: VIRTUAL_KEY, code: u16) -> Option<char> {
    let (none_held, mut text) = ([0; 256], [0; 4]);
    let (key, code) = (virtual_key.into(), u32::from(code & 0xff));
    // SAFETY: the state has its 256 bytes, and the text has the length that is given.
    let length =
        unsafe { ToUnicode(key, code, none_held.as_ptr(), text.as_mut_ptr(), 4, KEEP_STATE) };
    // A dead key gives -1 and its accent. After one, a key may give that accent before its own.
    char::decode_utf16(text.into_iter().take(length.unsigned_abs() as usize)).last()?.ok()
}

pub(super) fn key_char(key: Key) -> Option<char> {
    let code = (1..0x80).find(|&code| key != Key::Unknown && key_of_scan_code(code) == key)?;
    // SAFETY: it takes any number.
    base_char(unsafe { MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK) } as u16, code)
}
