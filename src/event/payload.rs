//! What events carry. Positions and distances are in the units that macroquad draws in.

use super::{Button, Key, Mods, PadButton, Side, Time};

/// One step of the logic clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    /// Periods since the clock started, skipped ones included. The first tick is 1.
    pub count: u64,
    /// How many ticks were left out just before this one: too late, flushed or paused.
    pub skipped: u64,
}

/// A tick of any timer but the logic clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerTick {
    /// The number that the game gave the timer.
    pub id: u64,
    /// As [`Tick::count`].
    pub count: u64,
    /// As [`Tick::skipped`].
    pub skipped: u64,
}

/// The call to draw a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Redraw {
    /// The frame's time, with the noise of waking up smoothed out.
    pub time: Time,
    /// How much of a tick had gone by at that time, from 0 to 1; 1 while the clock stands. Blend
    /// the last two logic states by it, in [continuous](crate::Events::set_continuous) mode.
    pub fraction: f32,
}

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// The place on the keyboard.
    pub key: Key,
    /// The modifiers, once this event has had its effect.
    pub mods: Mods,
    /// The player did not let go: the focus was lost, or a replay began or ended.
    pub forced: bool,
}

/// A key typing or repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// A position in the window, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

/// The size of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
}

/// A mouse button going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MouseClick {
    /// Which button.
    pub button: Button,
    /// Where the pointer is, from the left.
    pub x: f32,
    /// Where the pointer is, from the top.
    pub y: f32,
    /// As [`KeyEvent::forced`].
    pub forced: bool,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

/// A gamepad button going down or up, or repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadClick {
    /// The pad's slot.
    pub pad: usize,
    /// Which button.
    pub button: PadButton,
}

/// The new place of a stick: at most 1 from the centre, and exactly 0 at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// The new place of a trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadTrigger {
    /// The pad's slot.
    pub pad: usize,
    /// Which trigger.
    pub side: Side,
    /// From 0 at rest to 1.
    pub value: f32,
}
