//! Translates one frame of macroquad's feed, with each system's quirks taken out.

use std::fmt::Write;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::event::{Button, FingerPhase, Input, Key, KeyInput, Mods, Named, Point};

/// How one system's feed differs from another's.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Quirks {
    /// A key's text comes before its down.
    pub char_first: bool,
    /// What one notch of the wheel reads, right and up.
    pub notch: (f32, f32),
    /// How many times each raw motion is reported under a grab.
    pub raw_copies: u8,
    /// Entering the window reports an up for the button that is held.
    pub up_on_enter: bool,
    /// The loop may sleep inside a frame.
    pub can_sleep: bool,
}

impl Quirks {
    pub const PLAIN: Quirks = Quirks {
        char_first: false,
        notch: (1.0, 1.0),
        raw_copies: 1,
        up_on_enter: false,
        can_sleep: true,
    };
}

/// What macroquad knows once the frame's events are in.
pub(super) struct Frame {
    pub scale: f32,
    pub held: fn(MouseButton) -> bool,
}

pub(super) struct Feed {
    pub quirks: Quirks,
    pub focused: bool,
    /// This frame's input, in pixels.
    inputs: Vec<Input>,
    /// Under macroquad's grab, motion is a running sum of deltas. This is the last.
    sum: Option<(f32, f32)>,
    /// Which of a raw motion's copies comes next.
    copy: u8,
    name: String,
}

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Right, Button::Right),
    (MouseButton::Middle, Button::Middle),
];

impl Feed {
    pub fn new(quirks: Quirks) -> Feed {
        Feed { quirks, focused: true, inputs: Vec::new(), sum: None, copy: 0, name: String::new() }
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
        let scale = frame.scale;
        self.inputs.drain(..).map(move |mut input| {
            if let Input::PointerMoved(at)
            | Input::PointerPlaced(at)
            | Input::PointerNudged(at)
            | Input::Touch(_, _, at) = &mut input
            {
                *at = Point { x: at.x / scale, y: at.y / scale };
            }
            input
        })
    }

    /// A button that macroquad still holds cannot have gone up since its last down.
    fn drop_false_ups(&mut self, frame: &Frame) {
        for (_, button) in BUTTONS.into_iter().filter(|&(theirs, _)| (frame.held)(theirs)) {
            let down = self.inputs.iter().rposition(|input| *input == Input::Button(button, true));
            let mut at = 0..;
            self.inputs.retain(|input| at.next() < down || *input != Input::Button(button, false));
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
        self.inputs.push(if moved { Input::PointerMoved(at) } else { Input::PointerPlaced(at) });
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

impl EventHandler for Feed {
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

    fn char_event(&mut self, text: char, _: KeyMods, _: bool) {
        match self.inputs.last_mut() {
            Some(Input::Key(key)) if !self.quirks.char_first && key.down && key.text.is_none() => {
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
