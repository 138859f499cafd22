//! A player's input for one tick, and the values that wait while the world stands still.

use std::collections::VecDeque;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Named;
use crate::actions::TickInput;

/// With this many values waiting, the oldest is dropped.
const MAX_BACKLOG: usize = 1024;

/// One player's input for one tick, of at most 64 bytes.
///
/// For a value that only says what is held, an empty `impl` is right. One that changes in every
/// tick, such as an angle, needs a [`merge`](Self::merge), or it stays behind after a stall.
pub trait NetInput: Copy + Default + PartialEq + Serialize + DeserializeOwned + 'static {
    /// The next tick's value if the player changes nothing: the same holds, and no new press.
    fn predict(self) -> Self {
        self
    }

    /// This tick and a `later` one as a single tick, or `None` if that would lose something.
    fn merge(self, later: Self) -> Option<Self> {
        (later == self.predict()).then_some(self)
    }
}

impl<A: Named> NetInput for TickInput<A> {
    fn predict(self) -> Self {
        TickInput::predict(self)
    }

    fn merge(self, later: Self) -> Option<Self> {
        let both = self.then(later);
        (both.edges().count() >= self.edges().count() + later.edges().count()).then_some(both)
    }
}

impl NetInput for bool {}
impl NetInput for u8 {}
impl NetInput for u16 {}
impl NetInput for u32 {}
impl NetInput for u64 {}

/// The types that ggrs works with. It stores no worlds, and there is one address.
pub(super) struct Types<I>(PhantomData<I>);

impl<I: NetInput> ggrs::Config for Types<I> {
    type Input = I;
    type InputPredictor = Self;
    type State = ();
    type Address = ();
}

impl<I: NetInput> ggrs::InputPredictor<I> for Types<I> {
    fn predict(previous: I) -> I {
        previous.predict()
    }
}

/// Input that ggrs has yet to take. It takes one value for each tick of the world, so more pile up
/// in a stall. They merge where they can, which lets the pile shrink again.
pub(super) struct Backlog<I>(VecDeque<I>);

impl<I: NetInput> Backlog<I> {
    pub fn new() -> Self {
        Backlog(VecDeque::with_capacity(MAX_BACKLOG))
    }

    pub fn push(&mut self, input: I) {
        if let Some(last) = self.0.back_mut()
            && let Some(merged) = last.merge(input)
        {
            *last = merged;
            return;
        }
        if self.0.len() == MAX_BACKLOG {
            self.0.pop_front();
        }
        self.0.push_back(input);
    }

    pub fn pop(&mut self) -> I {
        self.0.pop_front().unwrap_or_default()
    }
}
