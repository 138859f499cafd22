//! The state and settings of keyboard, mouse, touch screen and gamepads.

use std::time::Duration;

use super::Events;
use crate::platform::Gamepads;
use crate::{
    Fingers, InputState, Key, Keyboard, Mouse, Named, Pad, PadRepeat, Step, TouchEmulation,
};

impl<U> Events<U> {
    /// Every device as of the event last taken, however far the game lags. Clone it for a snapshot.
    #[inline]
    pub fn input(&self) -> &InputState {
        &self.queue.state.input
    }

    /// The keys as of the event last taken.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.inject(Input::key(Key::Space, true))?;
    /// events.inject(Input::key(Key::Space, false))?;
    /// while events.poll().is_some() {}
    /// // The tap counts until the end of the next tick.
    /// assert!(events.keyboard().down(Key::Space) && !events.keyboard().held(Key::Space));
    /// # GameResult::Ok(())
    /// ```
    #[inline]
    pub fn keyboard(&self) -> &Keyboard {
        self.input().keyboard()
    }

    /// The mouse as of the event last taken.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.inject(Input::Wheel(allegretto::Point { x: 0.0, y: 2.0 }))?;
    /// while events.poll().is_some() {}
    /// assert_eq!(events.mouse().wheel(), 2.0);
    /// # GameResult::Ok(())
    /// ```
    #[inline]
    pub fn mouse(&self) -> &Mouse {
        self.input().mouse()
    }

    /// The touch screen as of the event last taken.
    #[inline]
    pub fn fingers(&self) -> &Fingers {
        self.input().fingers()
    }

    /// A gamepad as of the event last taken. An empty or unknown slot is at rest.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.inject(Input::PadButton(7, PadButton::South, true))?;
    /// while events.poll().is_some() {}
    /// assert!(events.pad(0).pressed(PadButton::South));
    /// # GameResult::Ok(())
    /// ```
    #[inline]
    pub fn pad(&self, slot: usize) -> &Pad {
        self.input().pad(slot)
    }

    /// Ends a step of logic by hand, as the end of a tick does, for a game that runs no clock.
    pub fn age_input(&mut self) {
        self.queue.step_for_game(Step::Age);
    }

    /// What to call a key on screen: what the player's layout has in that place, so `Key::W` is
    /// "Z" on a French keyboard. A key that types nothing goes by its name.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// let hint = format!("{} to jump", events.key_label(Key::W));
    /// assert_eq!(hint, "W to jump");
    /// # GameResult::Ok(())
    /// ```
    pub fn key_label(&self, key: Key) -> String {
        let layout = self.screen.as_ref().and_then(|screen| screen.backend.key_char(key));
        let keypad = (Key::Kp0..=Key::KpEqual).contains(&key);
        match layout
            .or(key.us_char())
            .filter(|char| !char.is_whitespace() && !char.is_control() && !keypad)
        {
            // "ß" has no capital of one letter.
            Some(char) if char.to_uppercase().len() > 1 => char.into(),
            Some(char) => char.to_uppercase().collect(),
            None => key.name().into(),
        }
    }

    /// Has the mouse stand in for a finger, or the reverse.
    pub fn set_touch_emulation(&mut self, emulation: TouchEmulation) {
        self.queue.live.configure(|cleaner, now| cleaner.set_touch_emulation(emulation, now));
    }

    /// How far a stick must move from its centre to count, from 0 to 0.95. The default is 0.15.
    pub fn set_dead_zone(&mut self, radius: f32) {
        self.queue.live.configure(|cleaner, now| cleaner.set_dead_zone(radius, now));
    }

    /// Has a held d-pad button give [`Event::PadRepeat`](crate::Event::PadRepeat), and a held stick
    /// [`Event::PadStickRepeat`](crate::Event::PadStickRepeat), as menus want. It is off at first.
    pub fn set_pad_repeat(&mut self, repeat: Option<PadRepeat>) {
        self.queue.live.configure(|cleaner, _| cleaner.set_pad_repeat(repeat));
    }

    /// What the system calls the gamepad in a slot.
    pub fn pad_name(&self, slot: usize) -> Option<String> {
        let (pads, device) = self.pad_device(slot)?;
        pads.name(device)
    }

    /// Shakes the gamepad in a slot, in place of any earlier rumble. The strengths of its heavy and
    /// its light motor run from 0 to 1. False if there is no such pad, or it cannot rumble.
    pub fn rumble(&self, slot: usize, heavy: f32, light: f32, duration: Duration) -> bool {
        let unit = |strength: f32| {
            if strength > 0.0 { strength.min(1.0) } else { 0.0 }
        };
        let pad = self.pad_device(slot);
        pad.is_some_and(|(pads, device)| pads.rumble(device, unit(heavy), unit(light), duration))
    }

    fn pad_device(&self, slot: usize) -> Option<(&Gamepads, u32)> {
        Some((self.screen.as_ref()?.gamepads.as_ref()?, self.queue.live.pad_device(slot)?))
    }
}
