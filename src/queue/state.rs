//! All that follows the steps: the input state, layers and observers.

use std::cell::RefCell;
use std::rc::Weak;

use crate::event::{Dropped, Event, Time};
use crate::input::{InputState, Keyboard, MAX_PADS, SavedLayer, Step};

/// State that is built from a queue's steps, and that recordings and
/// [snapshots](crate::Events::snapshot) carry. [`Actions`](crate::actions::Actions) is one; see
/// [`Events::add_layer`](crate::Events::add_layer).
pub trait Layer: 'static {
    /// What a recording knows it by. It should be the same in every build of the game.
    fn name(&self) -> String;

    /// Follows one step. The first is a [`Step::Restore`].
    fn step(&mut self, step: &Step);

    /// Its whole state, or no bytes if it is not to be stored.
    fn save(&self) -> Vec<u8>;

    /// Takes the state that `save` gave. The bytes may come from any file, so leave the state as it
    /// is if they make no sense.
    fn load(&mut self, bytes: &[u8]);

    /// True, once, after the game has changed it in a way that need not follow from the steps, as
    /// by loading a file. A recording then stores it again.
    fn take_changed(&mut self) -> bool {
        false
    }
}

/// Gives `false` to be removed.
pub(crate) type Observer = Box<dyn FnMut(&Step) -> bool>;

struct Added {
    name: String,
    index: u32,
    /// Recordings have yet to learn its state, or its new index.
    unsaved: bool,
    /// It started from the state after the tick that is being handled.
    aged: bool,
    layer: Weak<RefCell<dyn Layer>>,
}

impl Added {
    fn save(&self) -> Option<Step> {
        let (name, bytes) = (self.name.clone(), self.layer.upgrade()?.borrow().save());
        let saved = SavedLayer { name, index: self.index, bytes };
        (!saved.bytes.is_empty()).then(|| Step::Layer(saved.into()))
    }

    fn announce(&mut self, observers: &mut Vec<Observer>, in_tick: bool) {
        // A replay whose game does not make the same call reads this only after the tick's end.
        self.unsaved = in_tick;
        if let Some(saved) = self.save() {
            observers.retain_mut(|observer| observer(&saved));
        }
    }
}

#[derive(Default)]
pub(crate) struct State {
    pub input: InputState,
    /// The time of the event last taken.
    pub time: Time,
    pub dropped: Dropped,
    secret: bool,
    /// The keyboard's state may hold keys of a password.
    pub holds_secret: bool,
    pad_devices: [Option<u32>; MAX_PADS],
    /// The step that comes once the game is done with the last event.
    pub(super) after: Option<Step>,
    layers: Vec<Added>,
    observers: Vec<Observer>,
}

impl State {
    /// Applies a step. Only `time` changes in any other way, in `Queue::take`.
    #[inline]
    pub fn step(&mut self, step: Step) {
        self.input.step(&step);
        if self.is_followed() {
            self.tell(&step);
        }
        match step {
            Step::Event(time, event) => {
                self.time = time;
                match event {
                    Event::Tick(_) => self.after = Some(Step::TickEnd),
                    Event::PadDisconnected(pad) if pad < MAX_PADS => self.pad_devices[pad] = None,
                    _ => {}
                }
            }
            Step::Dropped(dropped) => self.dropped = *dropped,
            Step::Secret(secret) => (self.secret, self.holds_secret) = (secret, true),
            Step::TickEnd | Step::Age | Step::Clear => self.holds_secret = self.secret,
            Step::PadDevice(pad, device) if pad < MAX_PADS => self.pad_devices[pad] = Some(device),
            Step::Restore(_) => self.pad_devices = [None; MAX_PADS],
            _ => {}
        }
    }

    #[inline]
    pub fn finish_event(&mut self) {
        // Looked at first, since taking would write for each event.
        if self.after.is_some()
            && let Some(step) = self.after.take()
        {
            self.step(step);
        }
    }

    /// Whether the game is handling a tick.
    fn in_tick(&self) -> bool {
        matches!(self.after, Some(Step::TickEnd))
    }

    #[inline]
    pub fn is_followed(&self) -> bool {
        !(self.layers.is_empty() && self.observers.is_empty())
    }

    fn tell(&mut self, step: &Step) {
        self.prune();
        // A replay ends a tick by itself, before it reads on.
        if !self.observers.is_empty() && !matches!(step, Step::TickEnd | Step::Layer(_)) {
            self.tell_changes();
        }
        for added in &mut self.layers {
            let Some(layer) = added.layer.upgrade() else { continue };
            match step {
                Step::Layer(saved) if (&saved.name, saved.index) != (&added.name, added.index) => {}
                Step::Layer(saved) => layer.borrow_mut().load(&saved.bytes),
                Step::TickEnd if std::mem::take(&mut added.aged) => {}
                _ => layer.borrow_mut().step(step),
            }
        }
        self.observers.retain_mut(|observer| observer(step));
    }

    fn tell_changes(&mut self) {
        let in_tick = self.in_tick();
        for added in &mut self.layers {
            let changed = added.layer.upgrade().is_some_and(|it| it.borrow_mut().take_changed());
            if added.unsaved || changed {
                added.announce(&mut self.observers, in_tick);
            }
        }
    }

    /// Forgets the layers that were dropped. One that was made to replace another takes its index.
    fn prune(&mut self) {
        while let Some(at) = self.layers.iter().position(|added| added.layer.strong_count() == 0) {
            let gone = self.layers.remove(at);
            for later in self.layers[at..].iter_mut().filter(|later| later.name == gone.name) {
                (later.index, later.unsaved) = (later.index - 1, true);
            }
        }
    }

    /// The steps that give a layer or a queue `input`, and what goes with it.
    fn start(&self, input: InputState) -> impl Iterator<Item = Step> {
        let secret = self.secret.then_some(Step::Secret(true));
        let pads =
            (0..MAX_PADS).filter_map(|pad| Some(Step::PadDevice(pad, self.pad_devices[pad]?)));
        [Step::Restore(input.into())].into_iter().chain(secret).chain(pads)
    }

    /// The steps that bring a queue to this state.
    pub fn snapshot(&self) -> Vec<Step> {
        self.start(self.input.clone()).chain(self.layers.iter().filter_map(Added::save)).collect()
    }

    pub fn observe(&mut self, mut observer: Observer) {
        if self.snapshot().iter().all(&mut observer) {
            self.observers.push(observer);
        }
    }

    /// Starts a layer from the input state, or from what `recorded` has for its name and index.
    pub fn add_layer(
        &mut self,
        layer: Weak<RefCell<dyn Layer>>,
        playing: bool,
        recorded: impl FnOnce(&str, u32) -> Option<Step>,
    ) {
        let Some(strong) = layer.upgrade() else { return };
        self.prune();
        let name = strong.borrow().name();
        let index = self.layers.iter().filter(|added| added.name == name).count() as u32;
        let mut input = self.input.clone();
        if self.holds_secret {
            input.keyboard = Keyboard::IDLE;
        }
        let recorded = recorded(&name, index);
        // Format 1 stores no layers. Its own knew no order, and started after the current tick.
        let unstored = playing && recorded.is_none();
        if unstored {
            input.forget_order();
        }
        let in_tick = self.in_tick();
        let mut added = Added { name, index, unsaved: false, aged: unstored && in_tick, layer };
        if added.aged {
            input.age(1);
        }
        self.start(input).for_each(|step| strong.borrow_mut().step(&step));
        if recorded.is_none() && !self.observers.is_empty() {
            added.announce(&mut self.observers, in_tick);
        }
        self.layers.push(added);
        if let Some(step) = recorded {
            self.step(step);
        }
    }
}
