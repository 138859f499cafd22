//! Keys and text. A key waits for the message after it, which may be its character, or may show
//! that it was only the Ctrl that Windows puts before AltGr.

use std::cell::Cell;
use std::rc::Rc;

use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

use super::keymap;
use super::message::Message;
use super::output::{Output, PendingKey};
use crate::event::{Input, Key, KeyInput, Mods};
use crate::platform::scancode::key_of_scan_code;

/// Keys that can go up with no message: the first of two Shifts, and the Windows keys after some of
/// the system's shortcuts.
const SILENT: [(Key, VIRTUAL_KEY); 4] = [
    (Key::LeftShift, VK_LSHIFT),
    (Key::RightShift, VK_RSHIFT),
    (Key::LeftSuper, VK_LWIN),
    (Key::RightSuper, VK_RWIN),
];
/// The Shift that a keyboard wraps round its navigation keys.
const FALSE_SHIFT: u16 = 0x12a;

pub(super) struct Keyboard {
    out: Rc<Output>,
    /// The first half of a character above U+FFFF.
    surrogate: Cell<Option<u16>>,
    /// Which of `SILENT` are down.
    silent: [Cell<bool>; 4],
    print_screen_down: Cell<bool>,
    /// The key of the last message, if that was a down that the input method took.
    taken: Cell<Option<u16>>,
}

impl Keyboard {
    pub fn new(out: Rc<Output>) -> Keyboard {
        let (surrogate, silent, print_screen_down, taken) = Default::default();
        Keyboard { out, surrogate, silent, print_screen_down, taken }
    }

    pub fn forget(&self) {
        self.surrogate.set(None);
        self.taken.set(None);
        self.silent.iter().chain([&self.print_screen_down]).for_each(|down| down.set(false));
    }

    pub fn key(&self, message: Message, down: bool) {
        let (posted, virtual_key) = (self.out.stamp(), message.w as VIRTUAL_KEY);
        let code = match (message.l >> 16) as u16 & 0x1ff {
            // An on-screen keyboard's character, which is on no key.
            _ if virtual_key == VK_PACKET => return self.out.flush_key(),
            // Wine's composed character, which never goes up.
            0 if virtual_key == VK_NONAME => return self.out.flush_key(),
            FALSE_SHIFT => return,
            extended @ (0 | 0x100) => extended | keymap::scan_code(virtual_key),
            code => code,
        };
        let key = key_of_scan_code(code);
        let input = KeyInput {
            key,
            code: code.into(),
            down,
            text: None,
            base: if down { keymap::base_char(virtual_key, code) } else { None },
            mods: keymap::mods(),
            modifier: keymap::modifier(key, virtual_key),
            logical: keymap::logical(key, virtual_key),
            composing: virtual_key == VK_PROCESSKEY,
        };
        let Keyboard { out, silent, print_screen_down, .. } = self;
        if input.modifier == Some(Mods::ALT_GR) {
            out.pending_key.set(out.pending_key.get().filter(|before| {
                (before.input.key, before.input.down, before.posted)
                    != (Key::LeftControl, down, posted)
            }));
        }
        self.out.flush_key();
        if let Some(at) = SILENT.iter().position(|&(silent, _)| silent == key) {
            // Only a key that the system knows by this name can be asked about.
            silent[at].set(down && keymap::is_down(SILENT[at].1));
        }
        // The system keeps this key's down to itself.
        if key == Key::PrintScreen && !print_screen_down.replace(down) && !down {
            self.out.push(Input::Key(KeyInput { down: true, ..input }));
        }
        // A Korean method commits on Enter, and then sends that key again. It is no repeat.
        let taken = self.taken.replace((down && input.composing).then_some(code));
        let given_back = down && !input.composing && taken == Some(code);
        out.pending_key.set(Some(PendingKey {
            input,
            time: out.message_time(),
            posted,
            given_back,
        }));
        // What an input method commits is not this key's text.
        if input.composing {
            self.out.flush_key();
        }
    }

    pub fn text(&self, unit: u16) {
        let high = self.surrogate.take();
        if (0xd800..0xdc00).contains(&unit) {
            return self.surrogate.set(Some(unit));
        }
        let Some(Ok(char)) = char::decode_utf16(high.into_iter().chain([unit])).last() else {
            return;
        };
        match self.out.pending_key.get() {
            Some(mut key) if key.input.down && key.input.modifier.is_none() => {
                // Of two characters, the first is the sign of a dead key that could not accent this one.
                if let Some(sign) = key.input.text.replace(char) {
                    self.out.sink.push_at(key.time, Input::Text(sign));
                }
                self.out.pending_key.set(Some(key));
            }
            _ => {
                self.out.stamp();
                self.out.push(Input::Text(char));
            }
        }
    }

    pub fn holds_both_shifts(&self) -> bool {
        self.silent[..2].iter().all(Cell::get)
    }

    pub fn release_silent_keys(&self) {
        for ((key, virtual_key), down) in SILENT.into_iter().zip(&self.silent) {
            if down.get() && !keymap::is_down(virtual_key) {
                down.set(false);
                let up = KeyInput { mods: keymap::mods(), ..KeyInput::new(key, false) };
                self.out.push(Input::Key(up));
            }
        }
    }
}
