//! All input state in one value, as a function of the events so far.

use super::{Buttons, Fingers, Keyboard, MAX_PADS, Mouse, Pad};
use crate::event::{Event, Finger, KeyEvent, Mods, MouseClick, Named, Size};

/// The state of every device. Clone [`Events::input`](crate::Events::input) for a snapshot to keep
/// or compare.
#[derive(Clone, Debug, PartialEq)]
pub struct InputState {
    pub(crate) keyboard: Keyboard,
    pub(crate) mouse: Mouse,
    pub(crate) fingers: Fingers,
    pub(crate) pads: [Pad; MAX_PADS],
    pub(crate) size: Size,
    pub(crate) focused: bool,
}

impl Default for InputState {
    /// Nothing held, with the focus and no size.
    fn default() -> InputState {
        InputState {
            keyboard: Buttons::IDLE,
            mouse: Mouse::IDLE,
            fingers: Fingers::IDLE,
            pads: [Pad::IDLE; MAX_PADS],
            size: Size::default(),
            focused: true,
        }
    }
}

impl InputState {
    /// The keys.
    #[inline]
    pub fn keyboard(&self) -> &Keyboard {
        &self.keyboard
    }

    /// The mouse.
    #[inline]
    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    /// The touch screen.
    #[inline]
    pub fn fingers(&self) -> &Fingers {
        &self.fingers
    }

    /// The gamepad in a slot. An empty or unknown slot is at rest.
    #[inline]
    pub fn pad(&self, slot: usize) -> &Pad {
        self.pads.get(slot).unwrap_or(&Pad::IDLE)
    }

    /// The connected gamepads, with their slots.
    pub fn pads(&self) -> impl Iterator<Item = (usize, &Pad)> {
        self.pads.iter().enumerate().filter(|(_, pad)| pad.connected)
    }

    /// The size of the window.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the window has the focus.
    #[inline]
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Whether `event` can follow from this state: a down of what is up, an up of what is down, or
    /// a change that changes something.
    #[inline]
    pub(crate) fn admits(&self, event: &Event) -> bool {
        match *event {
            Event::KeyDown(key) => !self.keyboard.held(key.key),
            Event::KeyUp(key) => self.keyboard.held(key.key),
            Event::KeyChar(typed) => !typed.repeat || self.keyboard.held(typed.key),
            Event::MouseDown(click) => !self.mouse.held(click.button),
            Event::MouseUp(click) => self.mouse.held(click.button),
            Event::MouseEnter(_) => !self.mouse.is_inside(),
            Event::MouseLeave(_) => self.mouse.is_inside(),
            Event::TouchBegin(finger) => !self.fingers.held(finger.slot),
            Event::TouchMove(finger) | Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                self.fingers.held(finger.slot)
            }
            Event::PadConnected(pad) => !self.pad(pad).connected,
            Event::PadDisconnected(pad) => self.pad(pad).connected,
            Event::PadDown(click) => !self.pad(click.pad).held(click.button),
            Event::PadUp(click) | Event::PadRepeat(click) => self.pad(click.pad).held(click.button),
            Event::PadStick(to) => self.pad(to.pad).stick(to.side) != (to.x, to.y),
            Event::PadTrigger(to) => self.pad(to.pad).trigger(to.side) != to.value,
            Event::Resize(size) => self.size != size,
            Event::SwitchIn => !self.focused,
            Event::SwitchOut => self.focused,
            _ => true,
        }
    }

    /// Changes the state as taking `event` from the queue does. A tick changes nothing: follow it
    /// with [`age`](Self::age).
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) => self.keyboard.set(key.key, true),
            Event::KeyUp(key) => self.keyboard.set(key.key, false),
            Event::TouchBegin(finger) => self.fingers.apply(&finger, Some(true)),
            Event::TouchMove(finger) => self.fingers.apply(&finger, None),
            Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                self.fingers.apply(&finger, Some(false));
            }
            Event::PadConnected(slot) => self.on_pad(slot, |pad| pad.connected = true),
            Event::PadDisconnected(slot) => self.on_pad(slot, |pad| pad.connected = false),
            Event::PadDown(click) => {
                self.on_pad(click.pad, |pad| pad.buttons.set(click.button, true))
            }
            Event::PadUp(click) => {
                self.on_pad(click.pad, |pad| pad.buttons.set(click.button, false))
            }
            Event::PadStick(to) => {
                self.on_pad(to.pad, |pad| pad.sticks[to.side.index()] = (to.x, to.y))
            }
            Event::PadTrigger(to) => {
                self.on_pad(to.pad, |pad| pad.triggers[to.side.index()] = to.value)
            }
            Event::Resize(size) => self.size = size,
            Event::SwitchIn => self.focused = true,
            Event::SwitchOut => self.focused = false,
            _ => self.mouse.apply(event),
        }
    }

    fn on_pad(&mut self, slot: usize, change: impl FnOnce(&mut Pad)) {
        self.pads.get_mut(slot).map(change);
    }

    /// Ends a tick: clears what went down, went up and moved since the last one, and counts `ticks`
    /// more for all that is held. With 0 it only clears.
    pub fn age(&mut self, ticks: u32) {
        self.keyboard.age(ticks);
        self.mouse.age(ticks);
        self.fingers.age(ticks);
        for pad in &mut self.pads {
            pad.buttons.age(ticks);
        }
    }

    /// The events that let go of all that is held.
    pub(crate) fn releases(&self) -> impl Iterator<Item = Event> {
        let (mods, forced) = (Mods::empty(), true);
        let (x, y) = self.mouse.position();
        let keys = self.keyboard.all(Buttons::held).map(move |key| KeyEvent { key, mods, forced });
        let clicks =
            self.mouse.all(Buttons::held).map(move |button| MouseClick { button, x, y, forced });
        let fingers = self.fingers.all(Buttons::held).filter_map(|slot| {
            let (x, y) = self.fingers.position(slot)?;
            Some(Finger { slot, x, y, ..Finger::default() })
        });
        (keys.map(Event::KeyUp))
            .chain(clicks.map(Event::MouseUp))
            .chain(fingers.map(Event::TouchCancel))
            .chain(self.pads().flat_map(|(slot, pad)| pad.releases(slot)))
    }
}
