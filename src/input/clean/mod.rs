//! The one step that turns any backend's raw input into events that keep the rules: downs pair with
//! ups, repeats are marked, distance is conserved, and losing the focus lets everything go.

mod clicks;
mod keys;
mod pads;
mod pointer;
mod touch;

use std::collections::VecDeque;

#[cfg(feature = "replay")]
pub(crate) use keys::keypad_legend;
pub use pads::PadRepeat;
pub(crate) use pads::stick_directions;
pub use touch::TouchEmulation;

use super::{InputState, Step};
use crate::event::{Event, Input, Mods, Preedit, RawEvent, Time};

#[derive(Default)]
pub(crate) struct Cleaner {
    /// The devices as of the last input cleaned, which runs ahead of what the game has taken.
    pub state: InputState,
    /// Cleaned events, oldest first.
    pub out: VecDeque<(Time, Event)>,
    /// The text or files of each `Preedit` and `Drop` in `out`, and the number of each new pad.
    pub contents: VecDeque<Step>,
    time: Time,
    keys: Vec<keys::Held>,
    /// The modifiers as the system last told them.
    system_mods: Mods,
    pointer: pointer::Pointer,
    clicks: clicks::Clicks,
    touch: touch::Touch,
    pads: pads::Pads,
}

impl Cleaner {
    pub fn clean(&mut self, time: Time, raw: RawEvent) {
        self.time = time;
        match raw {
            RawEvent::Input(input) => self.input(input),
            RawEvent::Preedit(preedit) => self.preedit(*preedit),
            RawEvent::Drop(dropped) => {
                self.emit(Event::Drop(dropped.position));
                self.contents.push_back(Step::Dropped(dropped));
            }
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.key(key),
            Input::KeyChar(key) => self.late_key_char(key),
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
                self.emit(if visible { Event::Shown } else { Event::Hidden })
            }
            Input::Expose => {}
            Input::Scale(scale) => self.emit(Event::Rescale(scale)),
            Input::Mods(mods) => self.system_mods = mods,
            Input::Pen(pressure) => self.pen(pressure),
            Input::DoubleClickLimits(interval, distance) => self.clicks.limit(interval, distance),
            Input::DragOver(at) if self.state.dragged_over => self.emit(Event::DragMove(at)),
            Input::DragOver(at) => self.emit(Event::DragEnter(at)),
            Input::DragLeft => self.emit(Event::DragLeave),
            Input::Close => self.emit(Event::Close),
        }
    }

    fn preedit(&mut self, preedit: Preedit) {
        if preedit != self.state.preedit && self.state.is_focused() {
            self.state.preedit.clone_from(&preedit);
            self.contents.push_back(Step::Preedit(preedit));
            self.emit(Event::Preedit);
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
            self.preedit(Preedit::default());
            self.keys.clear();
            self.system_mods -= self.system_mods.without_locks();
            self.touch.forget();
            self.pointer.forget_if_outside(&self.state);
            self.emit(Event::SwitchOut);
        }
    }
}
