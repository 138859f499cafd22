//! All that follows the steps: the input state, layers and observers.

use std::cell::RefCell;
use std::rc::Weak;

use crate::event::{Dropped, Time};
use crate::input::{InputState, SavedLayer, Step};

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
}

/// Gives `false` to be removed.
pub(crate) type Observer = Box<dyn FnMut(&Step) -> bool>;

struct Added {
    name: String,
    index: u32,
    layer: Weak<RefCell<dyn Layer>>,
}

impl Added {
    fn save(&self) -> Option<Step> {
        let (name, bytes) = (self.name.clone(), self.layer.upgrade()?.borrow().save());
        let saved = SavedLayer { name, index: self.index, bytes };
        (!saved.bytes.is_empty()).then(|| Step::Layer(saved.into()))
    }
}

#[derive(Default)]
pub(crate) struct State {
    pub input: InputState,
    /// The time of the event last taken.
    pub time: Time,
    pub dropped: Dropped,
    secret: bool,
    layers: Vec<Added>,
    observers: Vec<Observer>,
}

impl State {
    /// The one way in which state changes.
    #[inline]
    pub fn step(&mut self, step: Step) {
        self.input.step(&step);
        if self.is_followed() {
            self.tell(&step);
        }
        match step {
            Step::Event(time, _) => self.time = time,
            Step::Dropped(dropped) => self.dropped = *dropped,
            Step::Secret(secret) => self.secret = secret,
            _ => {}
        }
    }

    #[inline]
    pub fn is_followed(&self) -> bool {
        !(self.layers.is_empty() && self.observers.is_empty())
    }

    fn tell(&mut self, step: &Step) {
        self.layers.retain(|added| {
            let Some(layer) = added.layer.upgrade() else {
                return false;
            };
            match step {
                Step::Layer(saved) if (&saved.name, saved.index) != (&added.name, added.index) => {}
                Step::Layer(saved) => layer.borrow_mut().load(&saved.bytes),
                _ => layer.borrow_mut().step(step),
            }
            true
        });
        self.observers.retain_mut(|observer| observer(step));
    }

    /// The steps that bring a queue to this state.
    pub fn snapshot(&self) -> Vec<Step> {
        let secret = self.secret.then_some(Step::Secret(true));
        let input = Step::Restore(self.input.clone().into());
        [input]
            .into_iter()
            .chain(secret)
            .chain(self.layers.iter().filter_map(Added::save))
            .collect()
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
        recorded: impl FnOnce(&str, u32) -> Option<Step>,
    ) {
        let Some(strong) = layer.upgrade() else { return };
        self.layers.retain(|added| added.layer.strong_count() > 0);
        let name = strong.borrow().name();
        let twins = self.layers.iter().filter(|added| added.name == name);
        let mut taken: Vec<u32> = twins.map(|added| added.index).collect();
        taken.sort_unstable();
        let index = (0..).zip(taken).take_while(|(free, taken)| free == taken).count() as u32;
        strong.borrow_mut().step(&Step::Restore(self.input.clone().into()));
        let added = Added { name, index, layer };
        let recorded = recorded(&added.name, index);
        if recorded.is_none()
            && !self.observers.is_empty()
            && let Some(saved) = added.save()
        {
            self.observers.retain_mut(|observer| observer(&saved));
        }
        self.layers.push(added);
        recorded.into_iter().for_each(|step| self.step(step));
    }
}
