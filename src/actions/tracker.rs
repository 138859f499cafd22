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
    /// False in the tick that made it, whose ageing the first step already has.
    in_tick: bool,
}

impl<A: Action> Tracker<A> {
    /// A tracker that follows `events` for as long as it is kept.
    pub fn follow<U>(events: &mut Events<U>, bindings: &Bindings<A>) -> Rc<RefCell<Tracker<A>>> {
        let devices = Devices::new(InputState::default(), [true; MAX_PADS]);
        let mut state = State::new();
        state.bind(bindings, &devices);
        let tracker = Rc::new(RefCell::new(Tracker { devices, state, in_tick: false }));
        let (steps, ticks) = (Rc::downgrade(&tracker), Rc::downgrade(&tracker));
        events.observe(move |step| steps.upgrade().map(|it| it.borrow_mut().step(step)).is_some());
        events.observe_tick_end(move || ticks.upgrade().map(|it| it.borrow_mut().end()).is_some());
        tracker
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Event(_, event) => self.event(event),
            Step::Clipboard(_) => {}
            Step::Age => self.state.age(1),
            Step::Clear => self.state.age(0),
            Step::Restore(input) => {
                self.devices = Devices::new((**input).clone(), self.devices.pads);
                self.state.restore(&self.devices);
            }
        }
    }

    fn event(&mut self, event: &Event) {
        let Tracker { devices, state, in_tick } = self;
        state.fresh = (0, 0);
        match *event {
            Event::Tick(_) => *in_tick = true,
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

    fn end(&mut self) {
        if std::mem::take(&mut self.in_tick) {
            self.state.age(1);
        }
    }
}
