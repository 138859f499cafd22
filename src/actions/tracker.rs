//! Following a queue's steps.

use std::cell::RefCell;
use std::rc::Rc;

use super::devices::Devices;
use super::state::State;
use super::{Action, Bindings};
use crate::{Event, Events, InputState, KeyChar, KeyEvent, MAX_PADS, Step};

pub(super) struct Tracker<A> {
    pub devices: Devices,
    pub state: State<A>,
}

impl<A: Action> Tracker<A> {
    /// A tracker that follows `events` for as long as it is kept.
    pub fn follow<U>(events: &mut Events<U>, bindings: &Bindings<A>) -> Rc<RefCell<Tracker<A>>> {
        let devices = Devices::new(InputState::default(), [true; MAX_PADS]);
        let mut state = State::new();
        state.bind(bindings, &devices);
        let tracker = Rc::new(RefCell::new(Tracker { devices, state }));
        events.add_layer(&tracker);
        tracker
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Event(_, event) => self.event(event),
            Step::TickEnd | Step::Age => self.state.age(1),
            Step::Clear => self.state.age(0),
            Step::Restore(input) => {
                self.devices = Devices::new((**input).clone(), self.devices.pads);
                self.state.restore(&self.devices);
            }
            _ => {}
        }
    }

    fn event(&mut self, event: &Event) {
        let Tracker { devices, state } = self;
        state.fresh = (0, 0);
        match *event {
            Event::KeyChar(KeyChar { key, repeat: true, .. }) => state.repeat(key.into()),
            Event::PadRepeat(click) if devices.counts_pad(click.pad) => {
                state.repeat(click.button.into());
            }
            // The Alt of an Alt+Tab is not the player's choice.
            Event::KeyUp(KeyEvent { forced: true, .. }) => {
                state.listener.iter_mut().for_each(|listener| listener.pending = None);
            }
            _ => {}
        }
        devices.apply(event, &mut |devices, control, down| state.edge(devices, control, down));
    }
}

impl<A: Action> crate::Layer for Tracker<A> {
    fn name(&self) -> String {
        "actions".into()
    }

    fn step(&mut self, step: &Step) {
        self.step(step);
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, _: &[u8]) {}
}
