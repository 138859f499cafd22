//! The state of the mouse.

use std::ops::Deref;

use super::{Buttons, add};
use crate::event::{Button, Event, Named, Point};

type MouseButtons = Buttons<Button, { Button::ALL.len() }>;

/// The mouse at the time of the event last taken. Its buttons answer as [`Buttons`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mouse {
    pub(crate) buttons: MouseButtons,
    pub(crate) position: (f32, f32),
    pub(crate) motion: (f32, f32),
    pub(crate) wheel: (f32, f32),
    pub(crate) inside: bool,
    pub(crate) pressure: f32,
}

impl Deref for Mouse {
    type Target = MouseButtons;
    #[inline]
    fn deref(&self) -> &MouseButtons {
        &self.buttons
    }
}

impl Mouse {
    pub(super) const IDLE: Mouse = Mouse {
        buttons: Buttons::IDLE,
        position: (0.0, 0.0),
        motion: (0.0, 0.0),
        wheel: (0.0, 0.0),
        inside: false,
        pressure: 0.0,
    };

    /// Where the pointer is. During a drag that may be outside the window.
    #[inline]
    pub fn position(&self) -> (f32, f32) {
        self.position
    }

    /// How far the hand moved since the last tick.
    #[inline]
    pub fn motion(&self) -> (f32, f32) {
        self.motion
    }

    /// Notches that the wheel turned up since the last tick.
    #[inline]
    pub fn wheel(&self) -> f32 {
        self.wheel.1
    }

    /// Notches that the sideways wheel turned right since the last tick.
    #[inline]
    pub fn wheel_x(&self) -> f32 {
        self.wheel.0
    }

    /// Whether the pointer is over the window.
    #[inline]
    pub fn is_inside(&self) -> bool {
        self.inside
    }

    /// The [pressure](crate::MouseAxes::pressure) of the last motion.
    #[inline]
    pub fn pressure(&self) -> f32 {
        self.pressure
    }

    /// `order` is that of the press, if `event` is one.
    pub(super) fn apply(&mut self, event: &Event, order: u32) {
        self.position = match *event {
            Event::MouseAxes(axes) => {
                self.motion = add(self.motion, (axes.dx, axes.dy));
                self.wheel = add(self.wheel, (axes.dw, axes.dz));
                self.pressure = axes.pressure;
                (axes.x, axes.y)
            }
            Event::MouseDown(click) | Event::MouseUp(click) => {
                let down = matches!(event, Event::MouseDown(_));
                self.buttons.set_in_order(click.button, down, order);
                (click.x, click.y)
            }
            Event::MouseEnter(Point { x, y }) | Event::MouseLeave(Point { x, y }) => {
                self.inside = matches!(event, Event::MouseEnter(_));
                (x, y)
            }
            Event::MouseWarped(Point { x, y }) => (x, y),
            _ => return,
        };
    }

    #[inline]
    pub(super) fn age(&mut self, ticks: u32) {
        self.buttons.age(ticks);
        (self.motion, self.wheel) = Default::default();
    }
}
