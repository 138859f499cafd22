//! Keys: repeats, modifiers and text.

use super::Cleaner;
use crate::event::{Event, Key, KeyChar, KeyEvent, KeyInput, Mods};

/// A key that is down, with what it meant when it went down: the layout may change meanwhile.
pub(super) struct Held {
    key: Key,
    code: u32,
    modifier: Option<Mods>,
    /// It has given a `KeyChar`, so any more are repeats.
    typed: bool,
}

impl Cleaner {
    pub(super) fn key(&mut self, input: KeyInput) {
        let KeyInput { key, code, .. } = input;
        let held = self.keys.iter().position(|held| held.key == key);
        let same = held.filter(|&at| key != Key::Unknown || self.keys[at].code == code);
        if !input.down {
            self.system_mods = input.mods - input.modifier.unwrap_or_default();
            if let Some(at) = same {
                self.key_up(at, input.mods);
            }
            return;
        }
        if !self.state.is_focused() {
            return;
        }
        if same.is_none() {
            // Unknown keys share one byte, so a second one ends the first.
            if let Some(at) = held {
                self.key_up(at, input.mods);
            }
            self.keys.push(Held { key, code, modifier: input.modifier, typed: !input.composing });
        }
        self.system_mods = input.mods;
        let mods = self.mods();
        self.emit(Event::KeyDown(KeyEvent { key, mods, forced: false }));
        if !input.composing {
            self.key_char(KeyInput { mods, ..input }, same.is_some());
        }
    }

    pub(super) fn late_key_char(&mut self, input: KeyInput) {
        let held =
            self.keys.iter_mut().find(|held| (held.key, held.code) == (input.key, input.code));
        let repeat = held.is_some_and(|held| std::mem::replace(&mut held.typed, true));
        self.key_char(input, repeat);
    }

    fn key_char(&mut self, input: KeyInput, repeat: bool) {
        let KeyInput { key, mods, .. } = input;
        if input.modifier.is_none() && self.state.is_focused() {
            // Systems that report AltGr as Ctrl+Alt still type with it.
            let shortcut = mods.contains(Mods::CTRL) && !mods.contains(Mods::ALT);
            let char = input.text.filter(|char| !char.is_control() && !shortcut);
            let base = input.base.filter(|char| !char.is_control());
            let logical = input.logical.unwrap_or(keypad_legend(key, char, mods));
            self.emit(Event::KeyChar(KeyChar { key, char, base, repeat, mods, logical }));
        }
    }

    fn key_up(&mut self, at: usize, system: Mods) {
        let Held { key, modifier, .. } = self.keys.swap_remove(at);
        self.system_mods = system - modifier.unwrap_or_default();
        let mods = self.mods();
        self.emit(Event::KeyUp(KeyEvent { key, mods, forced: false }));
    }

    /// The system knows of sticky keys and of keys held before the focus came; we know of the key
    /// that it has not counted yet.
    pub(super) fn mods(&self) -> Mods {
        self.keys.iter().filter_map(|held| held.modifier).fold(self.system_mods, Mods::union)
    }

    pub(super) fn text(&mut self, char: char) {
        if self.state.is_focused() && !char.is_control() {
            self.emit(Event::KeyChar(KeyChar::new(Key::Unknown, Some(char), Mods::empty())));
        }
    }
}

/// What a key of the keypad does with Num Lock off, or else the key itself.
pub(crate) fn keypad_legend(key: Key, typed: Option<char>, mods: Mods) -> Key {
    use Key::*;
    match key {
        _ if typed.is_some() || mods.contains(Mods::NUM_LOCK) => key,
        Kp0 => Insert,
        Kp1 => End,
        Kp2 => Down,
        Kp3 => PageDown,
        Kp4 => Left,
        Kp6 => Right,
        Kp7 => Home,
        Kp8 => Up,
        Kp9 => PageUp,
        KpDecimal => Delete,
        _ => key,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Input, Time};

    #[test]
    fn strokes_that_come_back_late_repeat_while_their_key_is_held() {
        let (mut cleaner, stroke) = (Cleaner::default(), KeyInput::new(Key::Enter, true));
        let (taken, back) =
            (Input::Key(KeyInput { composing: true, ..stroke }), Input::KeyChar(stroke));
        for input in [taken, back, taken, back, Input::key(Key::Enter, false), back] {
            cleaner.clean(Time::ZERO, input.into());
        }
        let repeats = cleaner.out.iter().filter_map(|(_, event)| match event {
            Event::KeyChar(typed) => Some(typed.repeat),
            _ => None,
        });
        assert_eq!(Vec::from_iter(repeats), [false, true, false]);
    }
}
