//! Translates one frame of macroquad's feed, with each system's quirks taken out.

use std::fmt::Write;
use std::ops::RangeInclusive;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use super::Quirks;
use crate::event::{Button, FingerPhase, Input, Key, KeyInput, Mods, Named, Point, PointerMode};

/// What macroquad knows once the frame's events are in.
pub(super) struct Frame {
    pub scale: f32,
    pub held: fn(MouseButton) -> bool,
}

pub(super) struct Subscriber {
    pub quirks: Quirks,
    focused: bool,
    /// This frame's input, in pixels.
    inputs: Vec<Input>,
    /// Under macroquad's grab, motion is a running sum of deltas. This is the last.
    sum: Option<(f32, f32)>,
    /// Which of a raw motion's copies comes next.
    copy: u8,
    name: String,
}

/// AppKit's codes for arrows, function keys and the like. U+F8FF, the Apple logo, can be typed.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8fe}';

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Right, Button::Right),
    (MouseButton::Middle, Button::Middle),
];

impl Subscriber {
    pub fn new(quirks: Quirks) -> Subscriber {
        Subscriber {
            quirks,
            focused: true,
            inputs: Vec::new(),
            sum: None,
            copy: 0,
            name: String::new(),
        }
    }

    /// What to ask of macroquad for the mode that the game wants.
    pub fn mode_in_force(&self, wanted: PointerMode) -> PointerMode {
        match wanted {
            _ if !self.focused => PointerMode::Free,
            // A pinned pointer has no places, so they are made from its deltas.
            PointerMode::Confined if self.quirks.grab_pins => PointerMode::Relative,
            _ => wanted,
        }
    }

    pub fn is_summing(&self) -> bool {
        self.sum.is_some()
    }

    pub fn set_summing(&mut self, from: Option<(f32, f32)>) {
        self.sum = from;
    }

    pub fn drain(&mut self, frame: &Frame) -> impl Iterator<Item = Input> {
        if self.quirks.up_on_enter {
            self.drop_false_ups(frame);
        }
        if !self.focused && self.quirks.has_focus.is_some_and(|has_focus| has_focus()) {
            self.drop_false_losses();
        }
        let (scale, scale_deltas) = (frame.scale, !self.quirks.grab_pins);
        self.inputs.drain(..).map(move |mut input| {
            let at = match &mut input {
                Input::PointerMoved(at) | Input::PointerPlaced(at) | Input::Touch(_, _, at) => at,
                Input::PointerNudged(by) if scale_deltas => by,
                _ => return input,
            };
            *at = Point { x: at.x / scale, y: at.y / scale };
            input
        })
    }

    /// A window that has the focus cannot have lost it since it last gained it.
    fn drop_false_losses(&mut self) {
        self.drop_since(Input::Focus(true), Input::Focus(false));
        // In case the loss was real, and the gain is not in the feed yet.
        self.focus(true);
    }

    /// Drops each `unwanted` that no `mark` follows.
    fn drop_since(&mut self, mark: Input, unwanted: Input) {
        let last = self.inputs.iter().rposition(|input| *input == mark);
        let mut at = 0..;
        self.inputs.retain(|input| at.next() < last || *input != unwanted);
    }

    /// A button that macroquad still holds cannot have gone up since its last down.
    fn drop_false_ups(&mut self, frame: &Frame) {
        for (_, button) in BUTTONS.into_iter().filter(|&(theirs, _)| (frame.held)(theirs)) {
            self.drop_since(Input::Button(button, true), Input::Button(button, false));
        }
    }

    fn key(&mut self, code: KeyCode, down: bool, held: KeyMods) {
        // The two enums share their names, which spares a table.
        self.name.clear();
        let _ = write!(self.name, "{code:?}");
        let key = Key::from_name(&self.name).unwrap_or(Key::Unknown);
        let mut input = KeyInput::new(key, down);
        input.mods.set(Mods::SHIFT, held.shift);
        input.mods.set(Mods::CTRL, held.ctrl);
        input.mods.set(Mods::ALT, held.alt);
        input.mods.set(Mods::LOGO, held.logo);
        if let (true, Some(&Input::Text(text))) =
            (down && self.quirks.char_first, self.inputs.last())
        {
            self.inputs.pop();
            input.text = Some(text);
        }
        self.inputs.push(Input::Key(input));
    }

    fn button(&mut self, button: MouseButton, down: bool, x: f32, y: f32) {
        let at = Point { x, y };
        let ours = BUTTONS.iter().find(|(theirs, _)| *theirs == button);
        // An up for no button is the pointer coming back into the window, which is no distance.
        let moved = ours.is_some() && self.sum.is_none();
        if moved {
            self.inputs.push(Input::PointerMoved(at));
        } else if !(self.sum.is_some() && self.quirks.grab_pins) {
            self.inputs.push(Input::PointerPlaced(at));
        }
        self.inputs.extend(ours.map(|&(_, button)| Input::Button(button, down)));
        // It also says that none is held, so one that was let go outside goes up now.
        if ours.is_none() && self.quirks.up_on_enter {
            self.inputs.extend(BUTTONS.map(|(_, button)| Input::Button(button, false)));
        }
    }

    fn focus(&mut self, focused: bool) {
        self.focused = focused;
        self.inputs.push(Input::Focus(focused));
    }
}

impl EventHandler for Subscriber {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let Some(last) = self.sum.as_mut().map(|sum| std::mem::replace(sum, (x, y))) else {
            return self.inputs.push(Input::PointerMoved(Point { x, y }));
        };
        // Keeping one copy is exact, where a share of each would be rounded.
        if self.copy == 0 {
            self.inputs.push(Input::PointerNudged(Point { x: x - last.0, y: y - last.1 }));
        }
        self.copy = (self.copy + 1) % self.quirks.raw_copies;
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let notch = self.quirks.notch;
        self.inputs.push(Input::Wheel(Point { x: x / notch.0 + 0.0, y: y / notch.1 + 0.0 }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, true, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, false, x, y);
    }

    fn char_event(&mut self, text: char, mods: KeyMods, _: bool) {
        if self.quirks.false_text && (mods.logo || FUNCTION_KEYS.contains(&text)) {
            return;
        }
        // A key that miniquad does not know sends only its text, which may follow a modifier's down.
        let awaits_text = |key: &KeyInput| key.down && key.text.is_none() && key.modifier.is_none();
        match self.inputs.last_mut() {
            Some(Input::Key(key)) if !self.quirks.char_first && awaits_text(key) => {
                key.text = Some(text);
            }
            _ => self.inputs.push(Input::Text(text)),
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _: bool) {
        self.key(code, true, mods);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.key(code, false, mods);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => FingerPhase::Begin,
            TouchPhase::Moved => FingerPhase::Move,
            TouchPhase::Ended => FingerPhase::End,
            TouchPhase::Cancelled => FingerPhase::Cancel,
        };
        self.inputs.push(Input::Touch(id, phase, Point { x, y }));
    }

    fn window_minimized_event(&mut self) {
        self.focus(false);
    }

    fn window_restored_event(&mut self) {
        self.focus(true);
    }
}
