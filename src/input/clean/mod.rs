//! The one step that turns any backend's raw input into events that keep the rules: downs pair with
//! ups, repeats are marked, distance is conserved, and losing the focus lets everything go.

mod keys;
mod pads;
mod pointer;
mod touch;

use std::collections::VecDeque;

pub use pads::PadRepeat;
pub use touch::TouchEmulation;

use super::InputState;
use crate::event::{Event, Input, Time};

#[derive(Default)]
pub(crate) struct Cleaner {
    /// The devices as of the last input cleaned, which runs ahead of what the game has taken.
    pub state: InputState,
    /// Cleaned events, oldest first.
    pub out: VecDeque<(Time, Event)>,
    pub minimised: bool,
    /// Set when the window needs a frame; the pacer clears it.
    pub exposed: bool,
    time: Time,
    keys: Vec<keys::Held>,
    pointer: pointer::Pointer,
    touch: touch::Touch,
    pads: pads::Pads,
}

impl Cleaner {
    pub fn clean(&mut self, time: Time, input: Input) {
        self.time = time;
        match input {
            Input::Key(key) => self.key(key),
            Input::Text(text) => self.text(text),
            Input::PointerMoved(to) => self.mouse(|this| this.pointer_moved(to)),
            Input::PointerNudged(by) => self.mouse(|this| this.pointer_nudged(by)),
            Input::Button(button, down) => self.mouse(|this| this.button(button, down)),
            Input::PointerPlaced(at) => self.pointer.place(at),
            Input::PointerWarped(at) => {
                self.pointer.place(at);
                self.emit(Event::MouseWarped(at));
            }
            Input::PointerEntered(at) => self.pointer_entered(at),
            Input::PointerLeft => self.pointer_left(),
            Input::PointerLock(locked) => self.emit(Event::PointerLock(locked)),
            Input::Wheel(notches) => self.wheel(notches),
            Input::Touch(id, phase, at) => self.touch(id, phase, at),
            Input::Pad(device, true) => drop(self.pad_slot(device)),
            Input::Pad(device, false) => self.unplug(device),
            Input::PadButton(device, button, down) => self.pad_button(device, button, down),
            Input::PadAxis(device, axis, value) => self.pad_axis(device, axis, value),
            Input::Resize(size) => self.emit(Event::Resize(size)),
            Input::Focus(true) => {
                self.emit(Event::SwitchIn);
                self.restate_axes();
            }
            Input::Focus(false) => self.lose_focus(),
            Input::Visible(visible) => {
                self.minimised = !visible;
                self.exposed |= visible;
            }
            Input::Expose => self.exposed = true,
            Input::Close => self.emit(Event::Close),
        }
    }

    fn emit(&mut self, event: Event) {
        if self.state.admits(&event) {
            self.state.apply(&event);
            self.out.push_back((self.time, event));
        }
    }

    /// Emits the events that `list` finds in the state as it stands.
    fn emit_from(&mut self, list: impl FnOnce(&InputState, &mut dyn FnMut(Event))) {
        let (first, time) = (self.out.len(), self.time);
        list(&self.state, &mut |event| self.out.push_back((time, event)));
        for (_, event) in self.out.range(first..) {
            self.state.apply(event);
        }
    }

    fn lose_focus(&mut self) {
        if self.state.is_focused() {
            self.emit_from(|state, emit| state.releases().for_each(emit));
            self.keys.clear();
            self.touch.forget();
            self.pointer.forget_if_outside(&self.state);
            self.emit(Event::SwitchOut);
        }
    }
}
