//! The state of the mouse.

use std::ops::Deref;

use super::Buttons;
use crate::event::{Button, Event, Named, Point};

type MouseButtons = Buttons<Button, { Button::ALL.len() }>;

/// The mouse at the time of the event last taken. Its buttons answer as [`Buttons`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouse {
    pub(crate) buttons: MouseButtons,
    pub(crate) position: (f32, f32),
    pub(crate) motion: (f32, f32),
    pub(crate) wheel: (f32, f32),
    pub(crate) inside: bool,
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

    pub(super) fn apply(&mut self, event: &Event) {
        self.position = match *event {
            Event::MouseAxes(axes) => {
                self.motion = (self.motion.0 + axes.dx, self.motion.1 + axes.dy);
                self.wheel = (self.wheel.0 + axes.dw, self.wheel.1 + axes.dz);
                (axes.x, axes.y)
            }
            Event::MouseDown(click) | Event::MouseUp(click) => {
                self.buttons.set(click.button, matches!(event, Event::MouseDown(_)));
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
