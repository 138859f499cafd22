//! The server's keymap: each key's place, and what the layout makes of it.

use std::ffi::{c_uint, c_ulong};
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::Arc;

use x11_dl::{keysym::*, xlib};
use xkbcommon_dl::{self as xkb, XkbCommon};

use super::event::{KeyEvent, KeymapChange, ServerEvent};
use super::inbox::Inbox;
use super::key_names::key_named;
use crate::event::{Key, KeyInput, Mods, Time};
use crate::platform::x11::connection::{CORE_KEYBOARD, Connection, slice};

/// The bits of an event's state that pick the layout.
pub(super) const GROUP: c_uint = 0b11 << 13;
/// `XkbAllClientInfoMask`.
const TYPES_AND_SYMBOLS: c_uint = 0b111;
/// `XkbKeyNamesMask`.
const KEY_NAMES: c_uint = 1 << 9;
/// A change of up to this many keys is a typing tool's, and a larger one is a new layout.
const BORROWED_KEYS: u8 = 32;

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

/// The modifiers in an event's state.
pub(super) fn mods(state: c_uint) -> Mods {
    MODIFIERS.iter().filter(|(bit, _)| state & bit != 0).map(|(_, mods)| *mods).collect()
}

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

/// The key that editing and menus take this symbol for.
#[allow(non_upper_case_globals, reason = "the keysyms' own names")]
fn logical(symbol: u32) -> Option<Key> {
    Some(match symbol {
        XK_BackSpace => Key::Backspace,
        XK_Tab | XK_ISO_Left_Tab => Key::Tab,
        XK_Return => Key::Enter,
        XK_KP_Enter => Key::KpEnter,
        XK_Escape => Key::Escape,
        XK_Menu => Key::Menu,
        XK_Insert | XK_KP_Insert => Key::Insert,
        XK_Delete | XK_KP_Delete => Key::Delete,
        XK_Home | XK_KP_Home => Key::Home,
        XK_End | XK_KP_End => Key::End,
        XK_Page_Up | XK_KP_Page_Up => Key::PageUp,
        XK_Page_Down | XK_KP_Page_Down => Key::PageDown,
        XK_Left | XK_KP_Left => Key::Left,
        XK_Right | XK_KP_Right => Key::Right,
        XK_Up | XK_KP_Up => Key::Up,
        XK_Down | XK_KP_Down => Key::Down,
        _ => return None,
    })
}

/// A key event, read in the keymap of its own time.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub event: KeyEvent,
    pub symbol: u32,
    /// Before dead keys and input methods.
    pub input: KeyInput,
}

pub(super) struct Keymap {
    x: Arc<Connection>,
    pub xkb: &'static XkbCommon,
    map: xlib::XkbDescPtr,
    /// The serials of our requests while the map was fetched. It holds every change from before the
    /// first, and none from the last on.
    fetched: Range<c_ulong>,
    /// For each key, the changes that are in the map but that the translator has yet to reach.
    changes_ahead: [u32; 256],
    places: [Key; 256],
}

// SAFETY: the map is ours alone, and tied to no thread.
unsafe impl Send for Keymap {}

impl Keymap {
    pub fn new(x: Arc<Connection>) -> Option<Keymap> {
        Some(Keymap {
            x,
            xkb: xkb::xkbcommon_option()?,
            map: null_mut(),
            fetched: 0..0,
            changes_ahead: [0; 256],
            places: [Key::Unknown; 256],
        })
    }

    /// Fetches the map at once, since a key that is borrowed to type one character is soon put back.
    /// `later` and `inbox` have the events that follow.
    pub fn changed(&mut self, change: KeymapChange, later: &[(Time, ServerEvent)], inbox: &Inbox) {
        if change.serial >= self.fetched.start {
            return self.fetch(later, inbox);
        }
        for count in &mut self.changes_ahead[borrowed(change)] {
            *count = count.saturating_sub(1);
        }
    }

    pub fn fetch(&mut self, later: &[(Time, ServerEvent)], inbox: &Inbox) {
        self.free_map();
        let (xlib, display, first) = (&self.x.xlib, self.x.display, self.x.next_request());
        // SAFETY: the display is open.
        self.map = unsafe { (xlib.XkbGetMap)(display, TYPES_AND_SYMBOLS, CORE_KEYBOARD) };
        self.fetched = first..self.x.next_request() - 1;
        self.changes_ahead = [0; 256];
        inbox.peek(|waiting| {
            for (_, event) in later.iter().chain(waiting) {
                if let ServerEvent::Keymap(change) = *event
                    && change.serial < self.fetched.end
                {
                    self.changes_ahead[borrowed(change)].iter_mut().for_each(|count| *count += 1);
                }
            }
        });
        // SAFETY: the display is open, and the map is null or ours. If Xlib has found names, it has
        // one for each code up to the largest.
        let names = unsafe {
            let found =
                !self.map.is_null() && (xlib.XkbGetNames)(display, KEY_NAMES, self.map) == 0;
            let names = found.then(|| (*self.map).names.as_ref()).flatten();
            names.map_or(&[][..], |names| {
                let count = i32::from((*self.map).max_key_code) + 1;
                slice(names.keys.cast::<[u8; 4]>(), count)
            })
        };
        self.places = std::array::from_fn(|code| {
            let name = names.get(code).and_then(|name| name.split(|&byte| byte == 0).next());
            key_named(str::from_utf8(name.unwrap_or_default()).unwrap_or_default(), code as u8)
        });
    }

    fn free_map(&mut self) {
        let map = std::mem::replace(&mut self.map, null_mut());
        // SAFETY: the map is null or ours, and freeing it makes no use of the display.
        unsafe { (self.x.xlib.XkbFreeKeyboard)(map, 0, xlib::True) };
    }

    /// A key's symbol, and the modifiers that took part in choosing it. A key that was borrowed
    /// again before we could ask has none: no letter is better than the next one.
    fn symbol(&self, code: u8, state: c_uint) -> (u32, c_uint) {
        let (mut used, mut symbol) = (0, 0);
        if !self.map.is_null() && self.changes_ahead[usize::from(code)] == 0 {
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

    pub fn read(&self, event: KeyEvent) -> Stroke {
        let KeyEvent { code, state, down, .. } = event;
        let (symbol, used) = self.symbol(code, state);
        let (mods, mut text) = (mods(state), self.char(symbol));
        // XKB leaves it to the client to apply a Caps Lock that the key's type did not use.
        if let Some(mut upper) = text.map(char::to_uppercase)
            && state & !used & xlib::LockMask != 0
        {
            text = upper.next().filter(|_| upper.len() == 0).or(text);
        }
        let input = KeyInput {
            key: self.places[usize::from(code)],
            code: code.into(),
            down,
            text: text.filter(|_| down && !mods.contains(Mods::CTRL)),
            base: self.char(self.symbol(code, state & GROUP).0),
            mods,
            modifier: modifier(symbol),
            logical: logical(symbol),
            composing: false,
        };
        Stroke { event, symbol, input }
    }

    pub fn key_char(&self, key: Key) -> Option<char> {
        let code = (0..=u8::MAX).find(|&code| self.places[usize::from(code)] == key)?;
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

/// The codes of the keys that a typing tool has borrowed or put back.
fn borrowed(KeymapChange { first, count, .. }: KeymapChange) -> Range<usize> {
    let count = if count <= BORROWED_KEYS { count } else { 0 };
    usize::from(first)..(usize::from(first) + usize::from(count)).min(256)
}

impl Drop for Keymap {
    fn drop(&mut self) {
        self.free_map();
    }
}
