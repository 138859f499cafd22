//! A history that fills and ages by itself.

use std::cell::{Ref, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

use super::layer::Tracker;
use super::{Dir, History, MAX_PRESSES, Motion};
use crate::actions::{Action, Actions};
use crate::{Events, Key, Named, Side};

/// The presses that the game has not used, in the order they happened, even inside one tick.
///
/// It fills and ages by itself until it is dropped, and empties when the clock starts. Each question
/// looks back over the last `ticks` ticks, this one included, so 1 is the same as `pressed`.
pub struct Buffer<A>(Rc<RefCell<Tracker<A>>>);

impl<A: Action> Buffer<A> {
    /// Keeps the presses of `actions` from now on.
    pub fn new(actions: &Actions<A>) -> Buffer<A> {
        let buffer = Buffer::empty();
        let follower = Rc::downgrade(&buffer.0);
        actions.tracker().borrow_mut().add_follower(follower);
        buffer
    }
}

impl Buffer<Key> {
    /// Keeps the presses of keys from now on, for a game without actions or for a cheat code.
    pub fn keys<U>(events: &mut Events<U>) -> Buffer<Key> {
        let buffer = Buffer::empty();
        events.add_layer(&buffer.0);
        buffer
    }
}

impl<A: Named> Buffer<A> {
    fn empty() -> Buffer<A> {
        Buffer(Rc::new(RefCell::new(Tracker { history: History::default(), secret: false })))
    }

    fn history(&self) -> Ref<'_, History<A, { 2 * MAX_PRESSES }>> {
        Ref::map(self.0.borrow(), |tracker| &tracker.history)
    }

    fn history_mut(&mut self) -> RefMut<'_, History<A, { 2 * MAX_PRESSES }>> {
        RefMut::map(self.0.borrow_mut(), |tracker| &mut tracker.history)
    }

    /// Says which actions are the directions. Without them there are no motions.
    pub fn with_directions(mut self, left: A, right: A, up: A, down: A) -> Buffer<A> {
        self.history_mut().set_directions(Some([left, right, up, down]));
        self
    }

    /// Whether there is an unused press in the last `ticks` ticks. It stays unused.
    pub fn has(&self, action: A, ticks: u32) -> bool {
        self.history().has(action, ticks)
    }

    /// Uses the oldest unused press in the last `ticks` ticks, if there is one. Ask last, as in
    /// `on_ground && buffer.take(Jump, 6)`, so that a press waits until it can act.
    pub fn take(&mut self, action: A, ticks: u32) -> bool {
        self.history_mut().take(action, ticks)
    }

    /// Uses two presses in the last `ticks` ticks, if there are two. A third starts a new pair.
    pub fn take_double(&mut self, action: A, ticks: u32) -> bool {
        self.history_mut().take_double(action, ticks)
    }

    /// Uses a release, and gives for how long the action was down; see [`History::take_release`].
    pub fn take_release(&mut self, action: A, ticks: u32) -> Option<u32> {
        self.history_mut().take_release(action, ticks)
    }

    /// Whether all of `sequence` was pressed in that order in the last `ticks` ticks, and is unused.
    /// Other presses may lie between. An empty sequence is never pressed.
    pub fn has_sequence(&self, sequence: &[A], ticks: u32) -> bool {
        self.history().has_sequence(sequence, ticks)
    }

    /// As [`has_sequence`](Self::has_sequence), and uses its presses. Ask for long sequences before
    /// the short ones that are part of them.
    pub fn take_sequence(&mut self, sequence: &[A], ticks: u32) -> bool {
        self.history_mut().take_sequence(sequence, ticks)
    }

    /// As [`take_motion`](Self::take_motion), using nothing.
    pub fn has_motion(&self, motion: Motion, button: impl Into<Option<A>>, ticks: u32) -> bool {
        self.history().has_motion(motion, button, ticks)
    }

    /// Uses a press of `button` that came at the end of `motion`; see [`History::take_motion`].
    pub fn take_motion(
        &mut self,
        motion: Motion,
        button: impl Into<Option<A>>,
        ticks: u32,
    ) -> bool {
        self.history_mut().take_motion(motion, button, ticks)
    }

    /// The direction that is held. Of two opposites, the one pressed later wins.
    pub fn direction(&self) -> Dir {
        self.history().direction()
    }

    /// Whether the action is held now.
    pub fn held(&self, action: A) -> bool {
        self.history().held(action)
    }

    /// For how many ticks it has been held, less those that were frozen. It is 0 if it is not held.
    pub fn ticks_held(&self, action: A) -> u32 {
        self.history().ticks_held(action)
    }

    /// Says which way is forward. It is right at first.
    pub fn set_facing(&mut self, facing: Side) {
        self.history_mut().set_facing(facing);
    }

    /// Has time stand still, as in hit-stop; see [`History::set_frozen`].
    pub fn set_frozen(&mut self, frozen: bool) {
        self.history_mut().set_frozen(frozen);
    }

    /// Drops the presses and releases of one action.
    pub fn forget(&mut self, action: A) {
        self.history_mut().forget(action);
    }

    /// Drops every press and motion, as when the player is hit or respawns.
    pub fn clear(&mut self) {
        self.history_mut().clear();
    }

    /// A copy of all that it knows.
    pub fn snapshot(&self) -> History<A, { 2 * MAX_PRESSES }> {
        self.history().clone()
    }

    /// Goes back to a [`snapshot`](Self::snapshot).
    pub fn restore(&mut self, snapshot: &History<A, { 2 * MAX_PRESSES }>) {
        self.history_mut().clone_from(snapshot);
    }
}

impl<A: Named> fmt::Debug for Buffer<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.history().fmt(f)
    }
}
