//! All input state in one value, as a function of the events so far.

use super::{Buttons, Fingers, Keyboard, MAX_PADS, Mouse, Pad, Step};
use crate::event::{Event, Finger, KeyEvent, Mods, MouseClick, Named, Preedit, Size};

/// The state of every device. Clone [`Events::input`](crate::Events::input) for a snapshot to keep
/// or compare.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct InputState {
    pub(crate) keyboard: Keyboard,
    pub(crate) mouse: Mouse,
    pub(crate) fingers: Fingers,
    pub(crate) pads: [Pad; MAX_PADS],
    pub(crate) size: Size,
    pub(crate) focused: bool,
    pub(crate) visible: bool,
    pub(crate) scale: f32,
    pub(crate) preedit: Preedit,
    /// Files or text are being dragged over the window.
    pub(crate) dragged_over: bool,
    /// The order of the latest press. It starts again whenever all is at rest.
    pub(crate) order: u32,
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
            visible: true,
            scale: 1.0,
            preedit: Preedit::default(),
            dragged_over: false,
            order: 0,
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

    /// False while the window is minimised or its tab hidden.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Pixels to one of the units that macroquad draws in.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What an input method is composing.
    #[inline]
    pub fn preedit(&self) -> &Preedit {
        &self.preedit
    }

    /// Changes the state as the queue does. A clone that is given the steps which
    /// [`observe`](crate::Events::observe) reports stays equal to the queue's own.
    ///
    /// ```
    /// use allegretto::{Event, InputState, Key, KeyEvent, Mods, Step, Time};
    ///
    /// let mut state = InputState::default();
    /// let down = Event::KeyDown(KeyEvent::new(Key::A, Mods::empty()));
    /// state.step(&Step::Event(Time::ZERO, down));
    /// state.step(&Step::TickEnd);
    /// assert!(state.keyboard().held(Key::A) && !state.keyboard().pressed(Key::A));
    /// ```
    #[inline]
    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Event(_, event) => self.apply(event),
            Step::TickEnd | Step::Age => self.age(1),
            Step::Clear => self.age(0),
            Step::Restore(state) => self.clone_from(state),
            Step::Preedit(preedit) => self.preedit.clone_from(preedit),
            _ => {}
        }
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
            Event::PadStickRepeat(at) => self.pad(at.pad).stick(at.side) != (0.0, 0.0),
            Event::PadTrigger(to) => self.pad(to.pad).trigger(to.side) != to.value,
            Event::Resize(size) => self.size != size,
            Event::SwitchIn => !self.focused,
            Event::SwitchOut => self.focused,
            Event::Shown => !self.visible,
            Event::Hidden => self.visible,
            Event::Rescale(scale) => self.scale != scale,
            Event::DragEnter(_) => !self.dragged_over,
            Event::DragMove(_) | Event::DragLeave => self.dragged_over,
            _ => true,
        }
    }

    /// Changes the state as taking `event` from the queue does. A tick changes nothing: follow it
    /// with [`age`](Self::age).
    pub fn apply(&mut self, event: &Event) {
        use Event::{KeyDown, MouseDown, PadDown, PadStick};
        if matches!(event, KeyDown(_) | MouseDown(_) | PadDown(_) | PadStick(_)) {
            self.order = self.order.saturating_add(1);
        }
        let order = self.order;
        match *event {
            Event::KeyDown(key) => self.keyboard.set_in_order(key.key, true, order),
            Event::KeyUp(key) => self.keyboard.set(key.key, false),
            Event::TouchBegin(finger) => self.fingers.apply(&finger, Some(true)),
            Event::TouchMove(finger) => self.fingers.apply(&finger, None),
            Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                self.fingers.apply(&finger, Some(false));
            }
            Event::PadConnected(slot) => self.on_pad(slot, |pad| pad.connected = true),
            Event::PadDisconnected(slot) => self.on_pad(slot, |pad| pad.connected = false),
            Event::PadDown(click) => {
                self.on_pad(click.pad, |pad| pad.buttons.set_in_order(click.button, true, order))
            }
            Event::PadUp(click) => {
                self.on_pad(click.pad, |pad| pad.buttons.set(click.button, false))
            }
            Event::PadStick(to) => self.on_pad(to.pad, |pad| pad.move_stick(&to, order)),
            Event::PadTrigger(to) => {
                self.on_pad(to.pad, |pad| pad.triggers[to.side.index()] = to.value)
            }
            Event::Resize(size) => self.size = size,
            Event::SwitchIn => self.focused = true,
            Event::SwitchOut => self.focused = false,
            Event::Shown => self.visible = true,
            Event::Hidden => self.visible = false,
            Event::Rescale(scale) => self.scale = scale,
            Event::DragEnter(_) => self.dragged_over = true,
            Event::DragLeave | Event::Drop(_) => self.dragged_over = false,
            _ => self.mouse.apply(event, order),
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
        let rests = |pad: &Pad| pad.is_idle() && pad.stick_orders == [0; 2];
        if self.order > 0
            && self.keyboard.is_idle()
            && self.mouse.is_idle()
            && self.pads.iter().all(rests)
        {
            self.order = 0;
        }
    }

    pub(crate) fn forget_order(&mut self) {
        self.keyboard.forget_order();
        self.mouse.buttons.forget_order();
        for pad in &mut self.pads {
            pad.buttons.forget_order();
            pad.stick_orders = [0; 2];
        }
    }

    /// The events that let go of all that is held.
    pub(crate) fn releases(&self) -> impl Iterator<Item = Event> {
        let (mods, forced) = (Mods::empty(), true);
        let (x, y) = self.mouse.position();
        let keys = self.keyboard.all(Buttons::held).map(move |key| KeyEvent { key, mods, forced });
        let clicks = self
            .mouse
            .all(Buttons::held)
            .map(move |button| MouseClick { forced, ..MouseClick::new(button, x, y) });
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
