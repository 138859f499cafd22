//! What each key does to a field.

use super::{Motion, TextField};
use crate::{Events, Key, KeyChar, Mods};

/// What a key did to a [`TextField`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The text changed.
    Edited,
    /// The key is the field's, and left the text as it was: a move, a copy, or typing when full.
    Used,
    /// The key is left to the game, as Enter, Escape, Tab, Up and Down are.
    Ignored,
}

enum Command {
    Type(char),
    Move(Motion),
    Delete(Motion),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
}

impl TextField {
    /// Types, moves, selects, deletes, cuts, copies, pastes or undoes, by the usual keys of a PC or a Mac.
    /// `events` is for the clipboard.
    pub fn handle<U>(&mut self, typed: KeyChar, events: &mut Events<U>) -> Outcome {
        let Some(command) = command(typed) else {
            return Outcome::Ignored;
        };
        let before = self.text().to_owned();
        match command {
            Command::Type(char) => self.insert(char.encode_utf8(&mut [0; 4])),
            Command::Move(motion) => self.move_cursor(motion, typed.mods.contains(Mods::SHIFT)),
            Command::Delete(motion) => self.delete(motion),
            Command::SelectAll => self.select_all(),
            Command::Copy | Command::Cut if self.selection().is_empty() || self.is_secret() => {}
            Command::Copy => events.set_clipboard(self.selected()),
            Command::Cut => {
                events.set_clipboard(self.selected());
                self.delete(Motion::Right);
            }
            Command::Paste => {
                // A recording is to hold no more of the clipboard than the field keeps.
                let kept = events.clipboard_with(|text| self.fitting(&text));
                self.insert(&kept.unwrap_or_default());
            }
            Command::Undo => _ = self.undo(),
            Command::Redo => _ = self.redo(),
        }
        if self.text() == before { Outcome::Used } else { Outcome::Edited }
    }
}

fn command(typed: KeyChar) -> Option<Command> {
    if let Some(char) = text(typed) {
        return Some(Command::Type(char));
    }
    let held = typed.mods & (Mods::SHIFT | Mods::CTRL | Mods::ALT | Mods::LOGO);
    let (left, right) = match held - Mods::SHIFT {
        Mods::LOGO => (Motion::Home, Motion::End),
        Mods::CTRL | Mods::ALT => (Motion::WordLeft, Motion::WordRight),
        _ => (Motion::Left, Motion::Right),
    };
    Some(match (typed.logical, held) {
        (Key::Delete, Mods::SHIFT) => Command::Cut,
        (Key::Insert, Mods::CTRL) => Command::Copy,
        (Key::Insert, Mods::SHIFT) => Command::Paste,
        (Key::Left, _) => Command::Move(left),
        (Key::Right, _) => Command::Move(right),
        (Key::Home, _) => Command::Move(Motion::Home),
        (Key::End, _) => Command::Move(Motion::End),
        (Key::Backspace, _) => Command::Delete(left),
        (Key::Delete, _) => Command::Delete(right),
        _ => match shortcut(typed)? {
            'a' => Command::SelectAll,
            'c' => Command::Copy,
            'x' => Command::Cut,
            'v' => Command::Paste,
            'z' if !held.contains(Mods::SHIFT) => Command::Undo,
            'z' | 'y' => Command::Redo,
            _ => return None,
        },
    })
}

/// What the key types, unless its modifiers make it a shortcut.
fn text(KeyChar { char, base, mods, .. }: KeyChar) -> Option<char> {
    let char = char.filter(|_| !mods.contains(Mods::LOGO))?;
    // Option on a Mac, and Ctrl+Alt on Windows, are AltGr where they change the character.
    let changed = base.is_none_or(|base| !base.to_lowercase().eq(char.to_lowercase()));
    let alt_gr = mods.contains(Mods::ALT_GR) || (mods.contains(Mods::ALT) && changed);
    (alt_gr || !mods.intersects(Mods::CTRL | Mods::ALT)).then_some(char)
}

/// The letter pressed with Ctrl or Command: the layout's, or the US one in another alphabet.
fn shortcut(KeyChar { key, base, mods, .. }: KeyChar) -> Option<char> {
    const LAST_LATIN: char = '\u{2af}';
    let control = mods.intersects(Mods::CTRL | Mods::LOGO);
    let letter = base.filter(|&base| base <= LAST_LATIN).or(key.us_char())?;
    (control && !mods.intersects(Mods::ALT | Mods::ALT_GR)).then(|| letter.to_ascii_lowercase())
}
