//! Presses that wait a few ticks to be used: buffered jumps, double taps and sequences.
//!
//! ```
//! use allegretto::prelude::*;
//! allegretto::actions! { enum Act { Jump = [Key::Space] } }
//!
//! let mut events: Events = Events::headless();
//! let mut actions = Actions::new(&mut events);
//! let mut buffer = Buffer::new(&actions);
//!
//! actions.tap(Act::Jump);
//! events.age_input();
//! assert!(!actions.pressed(Act::Jump));
//! assert!(buffer.take(Act::Jump, 6));
//! assert!(!buffer.take(Act::Jump, 6));
//! ```

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::actions::{Action, Actions, Change};
use crate::{Event, Events, Key, Step};

/// How many unused presses a [`Buffer`] keeps. Past that, the oldest goes.
pub const MAX_PRESSES: usize = 1024;

/// The presses that the game has not used, in the order they happened, even inside one tick.
///
/// It fills and ages by itself until it is dropped, and empties when the clock starts. Each question
/// looks back over the last `ticks` ticks, this one included, so 1 is the same as `pressed`.
#[derive(Debug)]
pub struct Buffer<A>(Rc<RefCell<History<A>>>);

#[derive(Debug)]
struct History<A> {
    /// Each with the tick that it counts for, oldest first.
    presses: VecDeque<(u64, A)>,
    tick: u64,
}

impl<A: Action> Buffer<A> {
    /// Keeps the presses of `actions` from now on.
    pub fn new(actions: &Actions<A>) -> Buffer<A> {
        let buffer = Buffer::empty();
        actions.observe(buffer.inlet());
        buffer
    }
}

impl Buffer<Key> {
    /// Keeps the presses of keys from now on, for a game without actions or for a cheat code.
    pub fn keys<U>(events: &mut Events<U>) -> Buffer<Key> {
        let buffer = Buffer::empty();
        let on_step = buffer.inlet();
        events.observe(move |step| match step {
            Step::Event(_, Event::KeyDown(down)) => on_step(Change::Pressed(down.key)),
            Step::TickEnd | Step::Age => on_step(Change::Aged),
            Step::Clear | Step::Restore(_) => on_step(Change::Cleared),
            _ => true,
        });
        buffer
    }
}

impl<A: Copy + Eq + 'static> Buffer<A> {
    fn empty() -> Buffer<A> {
        let presses = VecDeque::with_capacity(MAX_PRESSES);
        Buffer(Rc::new(RefCell::new(History { presses, tick: 0 })))
    }

    /// An observer that ends with the buffer.
    fn inlet(&self) -> impl Fn(Change<A>) -> bool + use<A> {
        let history = Rc::downgrade(&self.0);
        move |change| history.upgrade().map(|history| history.borrow_mut().note(change)).is_some()
    }

    /// Whether there is an unused press in the last `ticks` ticks. It stays unused.
    pub fn has(&self, action: A, ticks: u32) -> bool {
        self.has_sequence(&[action], ticks)
    }

    /// Uses the oldest unused press in the last `ticks` ticks, if there is one. Ask last, as in
    /// `on_ground && buffer.take(Jump, 6)`, so that a press waits until it can act.
    pub fn take(&mut self, action: A, ticks: u32) -> bool {
        self.take_sequence(&[action], ticks)
    }

    /// Uses two presses in the last `ticks` ticks, if there are two. A third starts a new pair.
    pub fn take_double(&mut self, action: A, ticks: u32) -> bool {
        self.take_sequence(&[action, action], ticks)
    }

    /// Whether all of `sequence` was pressed in that order in the last `ticks` ticks, and is unused.
    /// Other presses may lie between. An empty sequence is never pressed.
    pub fn has_sequence(&self, sequence: &[A], ticks: u32) -> bool {
        let history = self.0.borrow();
        let mut recent = history.presses.range(history.start(ticks)..);
        !sequence.is_empty() && sequence.iter().all(|&next| recent.any(|press| press.1 == next))
    }

    /// As [`has_sequence`](Self::has_sequence), and uses its presses. Ask for long sequences before
    /// the short ones that are part of them.
    pub fn take_sequence(&mut self, sequence: &[A], ticks: u32) -> bool {
        if !self.has_sequence(sequence, ticks) {
            return false;
        }
        let history = &mut *self.0.borrow_mut();
        let mut at = history.start(ticks);
        for &next in sequence {
            at += history.presses.range(at..).take_while(|press| press.1 != next).count();
            history.presses.remove(at);
        }
        true
    }

    /// Drops the presses of one action.
    pub fn forget(&mut self, action: A) {
        self.0.borrow_mut().presses.retain(|press| press.1 != action);
    }

    /// Drops every press, as when the player is hit or respawns.
    pub fn clear(&mut self) {
        self.0.borrow_mut().presses.clear();
    }
}

impl<A> History<A> {
    fn note(&mut self, change: Change<A>) {
        match change {
            Change::Pressed(action) => {
                if self.presses.len() == MAX_PRESSES {
                    self.presses.pop_front();
                }
                self.presses.push_back((self.tick, action));
            }
            Change::Released(_) => {}
            Change::Aged => self.tick += 1,
            Change::Cleared => self.presses.clear(),
        }
    }

    /// Where the presses of the last `ticks` ticks begin.
    fn start(&self, ticks: u32) -> usize {
        self.presses.partition_point(|press| self.tick - press.0 >= ticks.into())
    }
}
