//! Keys: their place from the key code, their text from the server's keymap.

use std::ffi::c_uint;
use std::ptr::null_mut;
use std::sync::Arc;

use x11_dl::{keysym::*, xlib};
use xkbcommon_dl::{self as xkb, XkbCommon};

use super::compose::Compose;
use crate::event::{Input, Key, KeyInput, Mods, Time};
use crate::platform::scancode::key_of_evdev;
use crate::platform::x11::connection::{CORE_KEYBOARD, Connection};

/// X key codes are the kernel's plus this.
const CODE_OFFSET: u8 = 8;
/// The bits of an event's state that pick the layout.
const GROUP: c_uint = 0b11 << 13;
/// `XkbAllClientInfoMask`.
const TYPES_AND_SYMBOLS: c_uint = 0b111;

/// As every keymap of xkeyboard-config assigns them.
const MODIFIERS: [(c_uint, Mods); 7] = [
    (xlib::ShiftMask, Mods::SHIFT),
    (xlib::LockMask, Mods::CAPS_LOCK),
    (xlib::ControlMask, Mods::CTRL),
    (xlib::Mod1Mask, Mods::ALT),
    (xlib::Mod2Mask, Mods::NUM_LOCK),
    (xlib::Mod4Mask, Mods::LOGO),
    (xlib::Mod5Mask, Mods::ALT_GR),
];

pub(super) struct Keyboard {
    x: Arc<Connection>,
    xkb: &'static XkbCommon,
    map: xlib::XkbDescPtr,
    /// Changes announced before this time are in `map`.
    pub fetched: Time,
    compose: Option<Compose>,
}

// SAFETY: the keymap and the compose state are ours alone, and tied to no thread.
unsafe impl Send for Keyboard {}

#[allow(non_upper_case_globals, reason = "the keysyms' own names")]
fn modifier(symbol: u32) -> Option<Mods> {
    Some(match symbol {
        XK_Shift_L | XK_Shift_R => Mods::SHIFT,
        XK_Control_L | XK_Control_R => Mods::CTRL,
        XK_Alt_L | XK_Alt_R | XK_Meta_L | XK_Meta_R => Mods::ALT,
        XK_Super_L | XK_Super_R | XK_Hyper_L | XK_Hyper_R => Mods::LOGO,
        XK_ISO_Level3_Shift | XK_Mode_switch => Mods::ALT_GR,
        XK_Caps_Lock | XK_Shift_Lock | XK_Num_Lock | XK_Scroll_Lock | XK_ISO_Lock..=0xfe13 => {
            Mods::empty()
        }
        _ => return None,
    })
}

impl Keyboard {
    pub fn new(x: Arc<Connection>) -> Option<Keyboard> {
        let xkb = xkb::xkbcommon_option()?;
        Some(Keyboard { x, xkb, map: null_mut(), fetched: Time::ZERO, compose: Compose::new(xkb) })
    }

    pub fn fetch(&mut self, now: Time) {
        self.free_map();
        // SAFETY: the display is open.
        self.map =
            unsafe { (self.x.xlib.XkbGetMap)(self.x.display, TYPES_AND_SYMBOLS, CORE_KEYBOARD) };
        self.fetched = now;
    }

    fn free_map(&mut self) {
        // SAFETY: the map is null or ours, and freeing it makes no use of the display.
        unsafe {
            (self.x.xlib.XkbFreeKeyboard)(
                std::mem::replace(&mut self.map, null_mut()),
                0,
                xlib::True,
            )
        };
    }

    /// A key's symbol, and the modifiers that took part in choosing it.
    fn symbol(&self, code: u8, state: c_uint) -> (u32, c_uint) {
        let (mut used, mut symbol) = (0, 0);
        if !self.map.is_null() {
            // SAFETY: the map is valid, and both results have a place.
            unsafe {
                (self.x.xlib.XkbTranslateKeyCode)(self.map, code, state, &mut used, &mut symbol)
            };
        }
        (symbol as u32, used)
    }

    fn char(&self, symbol: u32) -> Option<char> {
        // SAFETY: it takes any number.
        char::from_u32(unsafe { (self.xkb.xkb_keysym_to_utf32)(symbol) })
            .filter(|&char| char != '\0')
    }

    pub fn translate(&mut self, code: u8, state: c_uint, down: bool, mut push: impl FnMut(Input)) {
        let (symbol, used) = self.symbol(code, state);
        let mut key = KeyInput {
            key: key_of_evdev(code.saturating_sub(CODE_OFFSET).into()),
            code: code.into(),
            down,
            text: None,
            logical: None,
            composing: false,
            base: self.char(self.symbol(code, state & GROUP).0),
            mods: MODIFIERS
                .iter()
                .filter(|(bit, _)| state & bit != 0)
                .map(|(_, mods)| *mods)
                .collect(),
            modifier: modifier(symbol),
        };
        if !down || key.modifier.is_some() || key.mods.contains(Mods::CTRL) {
            return push(Input::Key(key));
        }
        key.text = self.char(symbol);
        // XKB leaves it to the client to apply a Caps Lock that the key's type did not use.
        if let (true, Some(mut upper)) =
            (state & !used & xlib::LockMask != 0, key.text.map(char::to_uppercase))
        {
            key.text = upper.next().filter(|_| upper.len() == 0).or(key.text);
        }
        let mut buffer = [0; 256];
        let composed = self.compose.as_mut().and_then(|compose| compose.feed(symbol, &mut buffer));
        let mut composed = composed.map(str::chars);
        key.text = composed.as_mut().map_or(key.text, Iterator::next);
        push(Input::Key(key));
        composed.into_iter().flatten().map(Input::Text).for_each(push);
    }

    pub fn forget_dead_keys(&mut self) {
        self.compose.iter_mut().for_each(Compose::reset);
    }

    pub fn key_char(&self, key: Key) -> Option<char> {
        let code = (CODE_OFFSET..=u8::MAX)
            .find(|code| key_of_evdev((code - CODE_OFFSET).into()) == key)?;
        // x11-dl orders this record wrongly after its first byte, the group; so read it as bytes.
        let mut state = [0u16; 16];
        // SAFETY: the display is open, and the buffer is larger than the record and as aligned.
        unsafe {
            (self.x.xlib.XkbGetState)(self.x.display, CORE_KEYBOARD, state.as_mut_ptr().cast())
        };
        let (symbol, _) = self.symbol(code, c_uint::from(state[0].to_ne_bytes()[0]) << 13 & GROUP);
        // The common dead keys, from grave to diaeresis, go by their accents.
        let accent = symbol
            .checked_sub(XK_dead_grave)
            .and_then(|dead| "`´^~¯˘˙¨".chars().nth(dead as usize));
        self.char(symbol).or(accent)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.free_map();
    }
}
