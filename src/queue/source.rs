//! Kinds of event that can be switched off, and those that no flush may lose.

use crate::event::Event;

bitflags::bitflags! {
    /// Where events come from, for [`Events::set_source`](crate::Events::set_source). The window's
    /// own events cannot be switched off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Source: u8 {
        /// Keys and text.
        const KEYBOARD = 1;
        /// Motion, wheels and buttons.
        const MOUSE = 1 << 1;
        /// Fingers.
        const TOUCH = 1 << 2;
        /// Gamepad buttons, sticks and triggers.
        const GAMEPAD = 1 << 3;
        /// The logic clock and all other timers.
        const TIMER = 1 << 4;
        /// The game's own events.
        const USER = 1 << 5;
    }
}

impl Source {
    /// Whether discarding these sources loses `event`. Releases stay, or something would stick, and
    /// so do changes that nothing later would tell of again.
    pub(super) fn discards(self, event: &Event) -> bool {
        self.intersects(match event {
            Event::KeyDown(_) | Event::KeyChar(_) => Source::KEYBOARD,
            Event::MouseAxes(_) | Event::MouseDown(_) | Event::MouseWarped(_) => Source::MOUSE,
            Event::TouchBegin(_) | Event::TouchMove(_) => Source::TOUCH,
            Event::PadDown(_) | Event::PadRepeat(_) | Event::PadStickRepeat(_) => Source::GAMEPAD,
            Event::PadStick(stick) if (stick.x, stick.y) != (0.0, 0.0) => Source::GAMEPAD,
            Event::PadTrigger(trigger) if trigger.value != 0.0 => Source::GAMEPAD,
            _ => Source::empty(),
        })
    }
}
