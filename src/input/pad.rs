//! The state of a gamepad.

use std::ops::Deref;

use super::Buttons;
use crate::event::{Event, Named, PadAxis, PadButton, PadClick, PadStick, PadTrigger, Side};

/// How many gamepads are followed at once. Further ones are ignored.
pub const MAX_PADS: usize = 8;

type PadButtons = Buttons<PadButton, { PadButton::ALL.len() }>;

/// A gamepad at the time of the event last taken. Its buttons answer as [`Buttons`]. A pad that is
/// not connected is at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pad {
    pub(crate) buttons: PadButtons,
    pub(crate) sticks: [(f32, f32); 2],
    pub(crate) triggers: [f32; 2],
    pub(crate) connected: bool,
    pub(crate) stick_orders: [u32; 2],
}

impl Deref for Pad {
    type Target = PadButtons;
    #[inline]
    fn deref(&self) -> &PadButtons {
        &self.buttons
    }
}

impl Pad {
    pub(crate) const IDLE: Pad = Pad {
        buttons: Buttons::IDLE,
        sticks: [(0.0, 0.0); 2],
        triggers: [0.0; 2],
        connected: false,
        stick_orders: [0; 2],
    };

    /// Whether a pad has this slot.
    #[inline]
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// Where a stick is, with right and down positive: at most 1 from the centre, exactly 0 at rest.
    #[inline]
    pub fn stick(&self, side: Side) -> (f32, f32) {
        self.sticks[side.index()]
    }

    /// When a stick left its rest, among the presses of [`Buttons::order`].
    #[inline]
    pub fn stick_order(&self, side: Side) -> u32 {
        self.stick_orders[side.index()]
    }

    pub(super) fn move_stick(&mut self, to: &PadStick, order: u32) {
        let side = to.side.index();
        if (to.x, to.y) == (0.0, 0.0) {
            self.stick_orders[side] = 0;
        } else if self.sticks[side] == (0.0, 0.0) {
            self.stick_orders[side] = order;
        }
        self.sticks[side] = (to.x, to.y);
    }

    /// How far a trigger is pulled, from 0 to 1.
    #[inline]
    pub fn trigger(&self, side: Side) -> f32 {
        self.triggers[side.index()]
    }

    /// One coordinate of a stick, or a trigger.
    #[inline]
    pub fn axis(&self, axis: PadAxis) -> f32 {
        let ([(lx, ly), (rx, ry)], [left, right]) = (self.sticks, self.triggers);
        [lx, ly, rx, ry, left, right][axis.index()]
    }

    /// The events that bring this pad, in slot `pad`, to rest.
    pub(super) fn releases(&self, pad: usize) -> impl Iterator<Item = Event> {
        let buttons =
            self.all(Buttons::held).map(move |button| Event::PadUp(PadClick { pad, button }));
        let sides = Side::ALL.iter().copied();
        let sticks = sides.clone().filter(|&side| self.stick(side) != (0.0, 0.0));
        let triggers = sides.filter(|&side| self.trigger(side) != 0.0);
        buttons
            .chain(sticks.map(move |side| Event::PadStick(PadStick { pad, side, x: 0.0, y: 0.0 })))
            .chain(
                triggers.map(move |side| Event::PadTrigger(PadTrigger { pad, side, value: 0.0 })),
            )
    }
}
