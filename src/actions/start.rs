//! Working out the actions from the input state alone, where no state of theirs is stored.

use std::cmp::Reverse;

use super::Control;
use super::devices::Devices;
use super::table::Table;
use crate::{Buttons, InputState, Side, Slot};

/// What the input state remembers of a control.
struct Past {
    held: bool,
    presses: u32,
    /// For how many ticks it had been held when this one began.
    before: Option<u32>,
    /// As [`Buttons::order`].
    order: u32,
}

impl Past {
    fn of_button<B: Slot, const N: usize>(buttons: &Buttons<B, N>, button: B) -> Past {
        let (held, presses) = (buttons.held(button), buttons.presses(button));
        let old = presses == 0 && (held || buttons.released(button));
        let before = old.then(|| buttons.ticks_held(button).saturating_sub(held.into()));
        Past { held, presses, before, order: buttons.order(button) }
    }

    fn of(control: Control, input: &InputState, devices: &Devices) -> Past {
        let held = devices.held(control);
        let unknown = Past { held, presses: 0, before: held.then_some(0), order: 0 };
        let pads = || (0..crate::MAX_PADS).filter(|&slot| devices.counts_pad(slot));
        let stick = |side| pads().map(|slot| input.pad(slot).stick_order(side)).max().unwrap_or(0);
        match control {
            Control::Key(key) => Past::of_button(input.keyboard(), key),
            Control::Mouse(button) => Past::of_button(input.mouse(), button),
            Control::Pad(button) => (pads().map(|slot| Past::of_button(input.pad(slot), button)))
                .max_by_key(|past| (past.held, past.before, past.presses))
                .unwrap_or(unknown),
            Control::LeftStick(_) => Past { order: stick(Side::Left), ..unknown },
            Control::RightStick(_) => Past { order: stick(Side::Right), ..unknown },
            _ => unknown,
        }
    }
}

impl Table {
    /// Starts again from what `input` remembers, oldest press first.
    pub fn start_from(&mut self, input: &InputState, devices: &Devices) {
        let listener = self.listener.take();
        self.release(devices, |_| true);
        let mut pasts: Vec<_> = Control::all()
            .map(|control| (control, Past::of(control, input, devices)))
            .filter(|(_, past)| listener.is_none() && (past.before.is_some() || past.presses > 0))
            .collect();
        pasts.sort_by_key(|(_, past)| (Reverse(past.before), past.order));
        let mut since = None;
        for (control, past) in &pasts {
            if let Some(before) = past.before {
                self.age(since.replace(before).map_or(0, |since| since - before));
                self.press_in_order(*control, past.order, devices);
            }
        }
        self.age(since.unwrap_or(0));
        self.clear();
        for (control, past) in pasts {
            for _ in 0..past.presses {
                self.edge(devices, control, false);
                self.press_in_order(control, past.order, devices);
            }
            if !past.held {
                self.edge(devices, control, false);
            }
        }
        self.begin_event();
        (self.listener, self.unbound) = (listener, None);
    }

    fn press_in_order(&mut self, control: Control, order: u32, devices: &Devices) {
        self.begin_event();
        self.edge(devices, control, true);
        for row in self.rows.iter_mut().filter(|row| row.just_pressed && order > 0) {
            row.order = order;
        }
    }
}
