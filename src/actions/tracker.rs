//! The layer behind an `Actions`: its state, its buffers, and what a replay must give back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Weak;

use super::bytes::{decode, encode, layer_name};
use super::{Action, ActionState, Bindings, Change};
use crate::{Event, Layer, MAX_PADS, Step};

/// Gives `false` to be removed.
type Observer<A> = Box<dyn FnMut(Change<A>) -> bool>;

/// State that is built from actions, and that recordings carry with them: a buffer's history.
pub(crate) trait Follower<A> {
    fn apply(&mut self, change: Change<A>);
    /// Forgets all but these holds, which are as [`ActionState::holds`] gives them.
    fn restart(&mut self, holds: &[(A, u32)]);
    /// Forgets what could spell a password.
    fn forget_typed(&mut self);
    fn save(&self) -> Vec<u8>;
    /// False if the bytes make no sense.
    fn load(&mut self, bytes: &[u8]) -> bool;
}

/// The player's own settings, set aside while a replay has the recorded ones.
struct Own<A> {
    bindings: Bindings<A>,
    pads: [bool; MAX_PADS],
    enabled: bool,
    /// The game has taken an event of the replay, so its calls are the recorded run's.
    playing: bool,
}

pub(crate) struct Tracker<A> {
    pub state: ActionState<A>,
    own: Option<Own<A>>,
    observers: Vec<Observer<A>>,
    followers: Vec<Weak<RefCell<dyn Follower<A>>>>,
    /// The stored followers that the game has not made yet.
    unclaimed: VecDeque<Vec<u8>>,
    changed: bool,
}

impl<A: Action> Tracker<A> {
    pub fn new(bindings: &Bindings<A>) -> Tracker<A> {
        Tracker {
            state: ActionState::new(bindings),
            own: None,
            observers: Vec::new(),
            followers: Vec::new(),
            unclaimed: VecDeque::new(),
            changed: false,
        }
    }

    /// Makes one call to the state, and tells what it changed.
    pub fn edit(&mut self, call: impl FnOnce(&mut ActionState<A>)) {
        call(&mut self.state);
        for change in self.state.changes() {
            self.each_follower(|follower| follower.apply(change));
            self.observers.retain_mut(|observer| observer(change));
        }
    }

    fn each_follower(&self, mut call: impl FnMut(&mut dyn Follower<A>)) {
        self.followers.iter().filter_map(Weak::upgrade).for_each(|it| call(&mut *it.borrow_mut()));
    }

    pub fn observe(&mut self, observer: Observer<A>) {
        self.observers.push(observer);
    }

    pub fn add_follower(&mut self, follower: Weak<RefCell<dyn Follower<A>>>) {
        self.followers.retain(|follower| follower.strong_count() > 0);
        if let Some(follower) = follower.upgrade() {
            start(&mut *follower.borrow_mut(), self.unclaimed.pop_front(), &self.state);
        }
        self.followers.push(follower);
        self.changed = true;
    }

    /// Whether the game's calls are those of a recorded run, and so change nothing of the player's.
    pub fn is_replaying(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.playing)
    }

    /// The player's own settings, if a replay has begun and the game is still setting up.
    fn set_aside(&mut self) -> Option<&mut Own<A>> {
        self.own.as_mut().filter(|own| !own.playing)
    }

    pub fn set_bindings(&mut self, bindings: &Bindings<A>) {
        self.changed = true;
        match self.set_aside() {
            Some(own) => own.bindings.clone_from(bindings),
            None => self.edit(|state| state.set_bindings(bindings)),
        }
    }

    pub fn set_pads(&mut self, pads: [bool; MAX_PADS]) {
        self.changed |= pads != self.state.devices.pads;
        match self.set_aside() {
            Some(own) => own.pads = pads,
            None => self.edit(|state| state.heed_pads(pads)),
        }
    }

    pub fn set_enabled(&mut self, enabled: bool) {
        self.changed |= enabled != self.state.is_enabled();
        self.own.iter_mut().for_each(|own| own.enabled = enabled);
        if self.set_aside().is_none() {
            self.edit(|state| state.set_enabled(enabled));
        }
    }

    pub fn restore(&mut self, snapshot: ActionState<A>) {
        self.changed = true;
        if let Some(own) = self.set_aside() {
            own.bindings = snapshot.bindings();
        }
        self.edit(|state| state.replace(snapshot));
    }

    /// Gives the player their own settings back, and ends what the recorded run left unfinished.
    fn end_replay(&mut self) {
        let Some(own) = self.own.take() else { return };
        self.edit(|state| state.set_bindings(&own.bindings));
        self.edit(|state| state.heed_pads(own.pads));
        self.edit(|state| state.set_enabled(own.enabled));
        self.edit(ActionState::stop_listening);
        A::ALL.iter().for_each(|&action| self.edit(|state| state.set_value(action, 0.0)));
    }
}

fn start<A: Action>(
    follower: &mut dyn Follower<A>,
    bytes: Option<Vec<u8>>,
    state: &ActionState<A>,
) {
    if !bytes.is_some_and(|bytes| follower.load(&bytes)) {
        follower.restart(&state.holds());
    }
}

impl<A: Action> Layer for Tracker<A> {
    fn name(&self) -> String {
        layer_name::<A>("Actions")
    }

    fn step(&mut self, step: &Step) {
        match step {
            // After a restore comes the recorded state again, if there is one.
            Step::Event(_, Event::ReplayEnd) | Step::Restore(_) => {
                self.unclaimed.clear();
                self.end_replay();
            }
            Step::Event(..) => {
                self.unclaimed.clear();
                self.own.iter_mut().for_each(|own| own.playing = true);
            }
            _ => {}
        }
        self.edit(|state| state.step(step));
        if let Step::RecordingStart = step {
            self.each_follower(|follower| follower.forget_typed());
        }
    }

    fn save(&self) -> Vec<u8> {
        let mut followers = Vec::new();
        self.each_follower(|follower| followers.push(follower.save()));
        encode(&(&self.state, followers))
    }

    fn load(&mut self, bytes: &[u8]) {
        let Some((mut loaded, mut stored)) = decode::<(ActionState<A>, VecDeque<Vec<u8>>)>(bytes)
        else {
            return;
        };
        self.own.get_or_insert_with(|| Own {
            bindings: self.state.bindings(),
            pads: self.state.devices.pads,
            enabled: self.state.is_enabled(),
            playing: false,
        });
        // The queue tells of passwords itself.
        loaded.devices.secret = self.state.devices.secret;
        self.edit(|state| state.replace(loaded));
        self.each_follower(|follower| start(follower, stored.pop_front(), &self.state));
        self.unclaimed = stored;
    }

    fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
