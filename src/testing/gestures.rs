//! What a player does, as raw input.

use std::fmt::Debug;

use super::Script;
use crate::{
    Button, Dropped, FingerPhase, Input, Key, KeyInput, Mods, Named, PadButton, Point, Preedit,
    RawEvent,
};

/// The inputs that type `char`: by its key on a US keyboard, or else as an input method would.
fn keystroke(char: char) -> Vec<Input> {
    let key = match char {
        '\n' => Some(Key::Enter),
        '\t' => Some(Key::Tab),
        _ => Key::ALL.iter().copied().find(|key| key.us_char() == Some(char.to_ascii_lowercase())),
    };
    let Some(key) = key else {
        return vec![Input::Text(char)];
    };
    let mods = if char.is_ascii_uppercase() { Mods::SHIFT } else { Mods::empty() };
    let stroke = |down| Input::Key(KeyInput { text: Some(char), mods, ..KeyInput::new(key, down) });
    vec![stroke(true), stroke(false), Input::Mods(Mods::empty())]
}

impl<'a, T: Debug, U: 'a> Script<'a, T, U> {
    /// Puts a key down and leaves it there. Pressing it again is the system's repeat.
    #[track_caller]
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.input(Input::key(key, true))
    }

    /// Lets a key up.
    #[track_caller]
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.input(Input::key(key, false))
    }

    /// Presses and releases a key in no time. It is down for the next tick.
    #[track_caller]
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.chord(&[key])
    }

    /// Holds a key for this many ticks, then lets it up.
    #[track_caller]
    pub fn hold(&mut self, key: Key, ticks: u64) -> &mut Self {
        if self.press(key).is_running() && self.ticks(ticks).is_running() {
            self.release(key);
        }
        self
    }

    /// Presses `keys` in order and releases them in reverse, as for Ctrl+Z.
    #[track_caller]
    pub fn chord(&mut self, keys: &[Key]) -> &mut Self {
        let downs = keys.iter().map(|&key| Input::key(key, true));
        self.inputs(downs.chain(keys.iter().rev().map(|&key| Input::key(key, false))))
    }

    /// Types `text`. Letters, and what a US keyboard has without Shift, come from their keys; `\n`
    /// is Enter and `\t` is Tab. All else comes as text from no key.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.inputs(text.chars().flat_map(keystroke))
    }

    /// Moves the pointer to a place in the window. Its first move of all has no distance.
    #[track_caller]
    pub fn move_to(&mut self, x: f32, y: f32) -> &mut Self {
        self.input(Input::PointerMoved(Point { x, y }))
    }

    /// Moves the hand this far. The pointer stops at the window's edges, and the distance does not.
    #[track_caller]
    pub fn move_by(&mut self, dx: f32, dy: f32) -> &mut Self {
        self.input(Input::PointerNudged(Point { x: dx, y: dy }))
    }

    /// Presses and releases a mouse button in no time, where the pointer is.
    #[track_caller]
    pub fn click(&mut self, button: Button) -> &mut Self {
        self.inputs([true, false].map(|down| Input::Button(button, down)))
    }

    /// Composes `preedit` in an input method, a character at a time, then commits `text` for it.
    #[track_caller]
    pub fn compose(&mut self, preedit: &str, text: &str) -> &mut Self {
        let ends = preedit.char_indices().map(|(at, char)| at + char.len_utf8()).chain([0]);
        let preedits = ends.map(|end| RawEvent::from(Preedit::new(&preedit[..end], end)));
        self.inputs(preedits.chain(text.chars().map(|char| Input::Text(char).into())))
    }

    /// Drags files or text over the window, and drops them.
    #[track_caller]
    pub fn drag_and_drop(&mut self, dropped: Dropped) -> &mut Self {
        self.inputs([Input::DragOver(dropped.position).into(), RawEvent::from(dropped)])
    }

    /// Turns the wheel; up is positive.
    #[track_caller]
    pub fn scroll(&mut self, notches: f32) -> &mut Self {
        self.input(Input::Wheel(Point { x: 0.0, y: notches }))
    }

    /// Lands a finger and lifts it in no time.
    #[track_caller]
    pub fn touch(&mut self, x: f32, y: f32) -> &mut Self {
        let phases = [FingerPhase::Begin, FingerPhase::End];
        self.inputs(phases.map(|phase| Input::Touch(u64::MAX, phase, Point { x, y })))
    }

    /// Presses and releases a button of gamepad number 0, which is plugged in if it is new.
    #[track_caller]
    pub fn tap_pad(&mut self, button: PadButton) -> &mut Self {
        self.inputs([true, false].map(|down| Input::PadButton(0, button, down)))
    }
}
