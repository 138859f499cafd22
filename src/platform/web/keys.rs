//! Key positions, which a page calls `KeyboardEvent.code`.

use super::page;
use crate::event::{Key, Named};

/// Tells the plugin the number of each key, so that no event has to carry a string.
pub fn teach_page() {
    for &key in Key::ALL {
        page::number_key(&code(key), key.index() as u32);
    }
    // Firefox's names.
    for key in [Key::VolumeUp, Key::VolumeDown, Key::VolumeMute] {
        page::number_key(key.name(), key.index() as u32);
    }
}

/// The plugin gives numbers of its own, past ours, to the keys that we do not name.
pub fn numbered(number: u32) -> Key {
    Key::ALL.get(number as usize).copied().unwrap_or(Key::Unknown)
}

/// What the key types with no modifier, by a US keyboard until the page knows better.
pub fn base(key: Key) -> Option<char> {
    match u32::try_from(page::allegretto_key_base(key.index() as u32)) {
        Ok(0) => None,
        Ok(base) => char::from_u32(base),
        Err(_) => key.us_char(),
    }
}

fn code(key: Key) -> String {
    let name = key.name();
    let spelled = match key {
        Key::Apostrophe => "Quote",
        Key::GraveAccent => "Backquote",
        Key::World1 => "IntlBackslash",
        Key::World2 => "IntlRo",
        Key::Yen => "IntlYen",
        Key::LeftSuper => "MetaLeft",
        Key::RightSuper => "MetaRight",
        Key::Menu => "ContextMenu",
        Key::Back => "BrowserBack",
        Key::Forward => "BrowserForward",
        Key::VolumeUp | Key::VolumeDown | Key::VolumeMute => return format!("Audio{name}"),
        Key::MediaNext => "MediaTrackNext",
        Key::MediaPrevious => "MediaTrackPrevious",
        Key::Hangul => "Lang1",
        Key::Hanja => "Lang2",
        Key::Left | Key::Right | Key::Up | Key::Down => return format!("Arrow{name}"),
        _ if name.len() == 1 => return format!("Key{name}"),
        _ => name,
    };
    if let Some(rest) = name.strip_prefix("Key") {
        format!("Digit{rest}")
    } else if let Some(rest) = name.strip_prefix("Kp") {
        format!("Numpad{rest}")
    } else if let Some(rest) = spelled.strip_prefix("Left") {
        format!("{rest}Left")
    } else if let Some(rest) = spelled.strip_prefix("Right") {
        format!("{rest}Right")
    } else {
        spelled.into()
    }
}
