//! What events carry. Positions and distances are in the units that macroquad draws in.
//!
//! Recordings store the fields in this order, so a new field goes last, and its zero must mean "none".
//! First give the type a reader of its own in `replay/format/v1.rs`, as `KeyChar` has.

use super::{Button, Key, Mods, PadButton, Side};

/// One step of the logic clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tick {
    /// Periods since the clock started, skipped ones included. The first tick is 1.
    pub count: u64,
    /// How many ticks were left out just before this one: too late, flushed or paused.
    pub skipped: u64,
}

impl Tick {
    /// A tick, for a test.
    pub fn new(count: u64, skipped: u64) -> Tick {
        Tick { count, skipped }
    }
}

/// A tick of any timer but the logic clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TimerTick {
    /// The number that the game gave the timer.
    pub id: u64,
    /// As [`Tick::count`].
    pub count: u64,
    /// As [`Tick::skipped`].
    pub skipped: u64,
}

impl TimerTick {
    /// A tick, for a test.
    pub fn new(id: u64, count: u64, skipped: u64) -> TimerTick {
        TimerTick { id, count, skipped }
    }
}

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct KeyEvent {
    /// The place on the keyboard.
    pub key: Key,
    /// The modifiers, once this event has had its effect.
    pub mods: Mods,
    /// The player did not let go: the focus was lost, or a replay began or ended.
    pub forced: bool,
}

impl KeyEvent {
    /// A key that the player moved.
    pub fn new(key: Key, mods: Mods) -> KeyEvent {
        KeyEvent { key, mods, forced: false }
    }
}

/// A key typing or repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct KeyChar {
    /// The place on the keyboard.
    pub key: Key,
    /// The text, by the user's layout. `None` for control characters, dead keys, keys without text
    /// and Ctrl shortcuts.
    pub char: Option<char>,
    /// What the layout puts on this key with no modifier, for shortcuts such as Ctrl+Z.
    pub base: Option<char>,
    /// The key was already held.
    pub repeat: bool,
    /// The modifiers.
    pub mods: Mods,
    /// What the layout makes of a key that types no letter: [`Key::Backspace`] for Colemak's Caps
    /// Lock, or [`Key::Left`] for the keypad's 4 with Num Lock off. Otherwise it is `key`. Editing
    /// and menus should go by this.
    pub logical: Key,
}

impl KeyChar {
    /// The first stroke of a key of a US keyboard, typing `char`.
    pub fn new(key: Key, char: Option<char>, mods: Mods) -> KeyChar {
        KeyChar { key, char, base: key.us_char(), repeat: false, mods, logical: key }
    }
}

/// A position in the window, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

/// The size of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

impl Size {
    /// A position as seen from the window's centre, with y up.
    pub fn centred(self, (x, y): (f32, f32)) -> (f32, f32) {
        (x - self.width / 2.0, self.height / 2.0 - y)
    }
}

/// Motion of the mouse or its wheels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MouseAxes {
    /// Where the pointer is now, from the left.
    pub x: f32,
    /// Where the pointer is now, from the top.
    pub y: f32,
    /// How far the hand moved right. Warps, grabs and coming back into the window add nothing.
    pub dx: f32,
    /// How far the hand moved down.
    pub dy: f32,
    /// Notches of the wheel; up is positive.
    pub dz: f32,
    /// Notches of the sideways wheel; right is positive.
    pub dw: f32,
    /// The modifiers.
    pub mods: Mods,
    /// How hard a pen presses, from 0 to 1. A mouse gives 1 while a button is held, and else 0.
    pub pressure: f32,
}

/// A mouse button going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MouseClick {
    /// Which button.
    pub button: Button,
    /// Where the pointer is, from the left.
    pub x: f32,
    /// Where the pointer is, from the top.
    pub y: f32,
    /// As [`KeyEvent::forced`].
    pub forced: bool,
    /// The modifiers.
    pub mods: Mods,
    /// 1 for a single click, 2 for a double click and so on, by the system's own interval. An up has
    /// the count of its down.
    pub clicks: u32,
}

impl MouseClick {
    /// A single click with no modifier.
    pub fn new(button: Button, x: f32, y: f32) -> MouseClick {
        MouseClick { button, x, y, forced: false, mods: Mods::empty(), clicks: 1 }
    }
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Finger {
    /// The lowest slot that was free when it landed: 0 for the first. It keeps it until it lifts.
    pub slot: usize,
    /// Where it is, from the left.
    pub x: f32,
    /// Where it is, from the top.
    pub y: f32,
    /// How far it moved right since its last event.
    pub dx: f32,
    /// How far it moved down since its last event.
    pub dy: f32,
}

impl Finger {
    /// A finger that has not moved.
    pub fn new(slot: usize, x: f32, y: f32) -> Finger {
        Finger { slot, x, y, dx: 0.0, dy: 0.0 }
    }
}

/// A gamepad button going down or up, or repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PadClick {
    /// The pad's slot.
    pub pad: usize,
    /// Which button.
    pub button: PadButton,
}

impl PadClick {
    /// A button of the pad in a slot.
    pub fn new(pad: usize, button: PadButton) -> PadClick {
        PadClick { pad, button }
    }
}

/// The new place of a stick: at most 1 from the centre, and exactly 0 at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PadStick {
    /// The pad's slot.
    pub pad: usize,
    /// Which stick.
    pub side: Side,
    /// Right is positive.
    pub x: f32,
    /// Down is positive.
    pub y: f32,
}

impl PadStick {
    /// A stick of the pad in a slot.
    pub fn new(pad: usize, side: Side, x: f32, y: f32) -> PadStick {
        PadStick { pad, side, x, y }
    }
}

/// The new place of a trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PadTrigger {
    /// The pad's slot.
    pub pad: usize,
    /// Which trigger.
    pub side: Side,
    /// From 0 at rest to 1.
    pub value: f32,
}

impl PadTrigger {
    /// A trigger of the pad in a slot.
    pub fn new(pad: usize, side: Side, value: f32) -> PadTrigger {
        PadTrigger { pad, side, value }
    }
}
