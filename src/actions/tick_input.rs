//! One tick's actions as a small value.

use std::fmt;
use std::marker::PhantomData;

use crate::Named;

/// The most actions that a [`TickInput`] can tell of. More is an error at compile time.
pub const MAX_TICK_ACTIONS: usize = 32;

const MAX_EDGES: usize = 8;
const MAX_LEVELS: usize = 4;
/// The level of an action that is pushed all the way.
const FULL: u8 = u8::MAX;

/// Edges that wait for a tick with room. It is more than one for each action.
const MAX_BACKLOG: usize = 5 * MAX_EDGES;

/// Some bits of a [`TickInput`]: the lowest, and how many.
#[derive(Clone, Copy)]
struct Field(usize, usize);

const HELD: Field = Field(0, 32);
const EDGE_COUNT: Field = Field(32, 4);

/// The action that changed. Which way follows from what is held in the end.
fn edge(at: usize) -> Field {
    Field(36 + 5 * at, 5)
}

/// An action in the low five bits and its level above them, or zero.
fn level(at: usize) -> Field {
    Field(76 + 13 * at, 13)
}

/// What one player did in one tick, in 16 bytes: to send, store, or make up in a bot.
///
/// It has what is held at the tick's end, up to eight presses and releases in their order, and the
/// values of up to four actions that are pushed part of the way, in steps of 1/255. It comes from
/// [`Actions::tick_input`](super::Actions::tick_input), and goes into a
/// [`History`](crate::buffer::History). The default is no input at all.
///
/// ```
/// use allegretto::actions::TickInput;
/// allegretto::actions! { enum Act { Right = [], Punch = [] } }
///
/// let mut input = TickInput::default();
/// input.hold(Act::Right, true);
/// input.tap(Act::Punch);
/// assert!(input.down(Act::Punch) && !input.held(Act::Punch));
///
/// let next = input.predict();
/// assert!(next.held(Act::Right) && !next.pressed(Act::Right) && !next.down(Act::Punch));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TickInput<A> {
    /// Not a `u128`, which has the alignment of 16 bytes and which some formats lack.
    words: [u32; 4],
    of: PhantomData<A>,
}

impl<A: Named> Default for TickInput<A> {
    fn default() -> TickInput<A> {
        const { assert!(A::ALL.len() <= MAX_TICK_ACTIONS, "a `TickInput` has at most 32 actions") };
        TickInput { words: [0; 4], of: PhantomData }
    }
}

impl<A: Named> TickInput<A> {
    fn bits(self) -> u128 {
        self.words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word))
    }

    fn get(self, Field(lowest, width): Field) -> u32 {
        (self.bits() >> lowest & ((1 << width) - 1)) as u32
    }

    fn set(&mut self, field: Field, value: u32) {
        let bits = self.bits() ^ u128::from(self.get(field) ^ value) << field.0;
        self.words = std::array::from_fn(|word| (bits >> (32 * word)) as u32);
    }

    fn toggles(self) -> impl Iterator<Item = u32> {
        (0..self.get(EDGE_COUNT) as usize).map(move |at| self.get(edge(at)))
    }

    /// Each action that is pushed part of the way, with its level.
    fn levels(self) -> impl Iterator<Item = (u32, u8)> {
        let slots = (0..MAX_LEVELS).map(move |at| self.get(level(at)));
        slots.filter(|&slot| slot != 0).map(|slot| (slot & 31, (slot >> 5) as u8))
    }

    /// Held at the end of the tick.
    pub fn held(self, action: A) -> bool {
        self.get(HELD) >> action.index() & 1 == 1
    }

    /// Held, or tapped in the tick. This is the one to move by.
    pub fn down(self, action: A) -> bool {
        self.held(action) || self.pressed(action)
    }

    /// Went down in the tick.
    pub fn pressed(self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// Went up in the tick.
    pub fn released(self, action: A) -> bool {
        self.edges().any(|edge| edge == (action, false))
    }

    /// How many times it went down in the tick.
    pub fn presses(self, action: A) -> u32 {
        self.edges().filter(|&edge| edge == (action, true)).count() as u32
    }

    /// From 0 to 1: how far its stick or trigger is pushed, or 1 while its key is down.
    pub fn value(self, action: A) -> f32 {
        match self.levels().find(|level| level.0 as usize == action.index()) {
            Some((_, level)) => f32::from(level) / f32::from(FULL),
            None => f32::from(self.down(action)),
        }
    }

    /// From -1 to 1. Two that are down cancel, as one tick does not tell which came later;
    /// [`History::direction`](crate::buffer::History::direction) does.
    pub fn axis(self, negative: A, positive: A) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// Each press (`true`) and release, in the order they happened.
    pub fn edges(self) -> impl Iterator<Item = (A, bool)> {
        let mut held = self.held_before();
        self.toggles().map(move |action| {
            held ^= 1 << action;
            (A::ALL[action as usize], held >> action & 1 == 1)
        })
    }

    /// A bit for each action that was held when the tick began.
    pub(crate) fn held_before(self) -> u32 {
        self.toggles().fold(self.get(HELD), |held, action| held ^ 1 << action)
    }

    /// The next tick, if the player changes nothing: the same holds and values, and no taps. A
    /// rollback should guess this, since a repeat of the whole value would press again.
    pub fn predict(self) -> TickInput<A> {
        let mut next = TickInput::holding(self.get(HELD));
        for (action, level) in self.levels() {
            let action = A::ALL[action as usize];
            if self.held(action) || !self.pressed(action) {
                next.set_level(action, level);
            }
        }
        next
    }

    /// This tick and a `later` one as a single tick, as when the game could not use this one.
    pub fn then(mut self, later: TickInput<A>) -> TickInput<A> {
        for &action in A::ALL {
            self.hold(action, later.held_before() >> action.index() & 1 == 1);
        }
        later.edges().for_each(|(action, down)| self.hold(action, down));
        for &action in A::ALL {
            if later.value(action) > 0.0 || !self.pressed(action) {
                self.set_value_alone(action, later.value(action));
            }
        }
        self
    }

    /// Presses or releases an action, unless it is so already. A ninth edge takes the place of a
    /// tap of the action that has the most; if there is no tap, it changes only what is held.
    pub fn hold(&mut self, action: A, held: bool) {
        if held == self.held(action) {
            return;
        }
        let index = action.index() as u32;
        self.set(HELD, self.get(HELD) ^ 1 << index);
        let (mut toggles, mut count) = ([0; MAX_EDGES + 1], 0);
        for toggle in self.toggles().chain([index]) {
            (toggles[count], count) = (toggle as u8, count + 1);
        }
        if count > MAX_EDGES {
            count = drop_a_tap(&mut toggles).min(MAX_EDGES);
        }
        self.set(EDGE_COUNT, count as u32);
        (0..MAX_EDGES)
            .for_each(|at| self.set(edge(at), if at < count { toggles[at].into() } else { 0 }));
        if held || !self.pressed(action) {
            self.set_level(action, 0);
        }
    }

    /// Presses and releases an action that is not held.
    pub fn tap(&mut self, action: A) {
        let held = self.held(action);
        self.hold(action, true);
        self.hold(action, held);
    }

    /// As [`hold`](Self::hold), with a value from 0 to 1. The action is down from 0.5.
    pub fn set_value(&mut self, action: A, value: f32) {
        self.hold(action, value >= 0.5);
        if value > 0.0 || !self.pressed(action) {
            self.set_value_alone(action, value);
        }
    }

    pub(super) fn set_value_alone(&mut self, action: A, value: f32) {
        // The cast saturates, and makes 0 of a NaN.
        self.set_level(action, (value * f32::from(FULL)).round() as u8);
    }

    /// With no room, the level that is nearest to a key's 0 or 1 is left out.
    fn set_level(&mut self, action: A, to: u8) {
        let index = action.index() as u32;
        let new = (to != 0 && to != FULL).then_some((index, to));
        let mut levels = [None; MAX_LEVELS + 1];
        let kept = self.levels().filter(|level| level.0 != index).chain(new);
        levels.iter_mut().zip(kept).for_each(|(slot, level)| *slot = Some(level));
        if levels[MAX_LEVELS].is_some() {
            let error = |(action, level): (u32, u8)| match self.down(A::ALL[action as usize]) {
                true => FULL - level,
                false => level,
            };
            levels.iter_mut().min_by_key(|level| level.map(error)).map(Option::take);
        }
        // In one order, so that equal inputs have equal bits.
        levels.sort_unstable_by_key(|level| (level.is_none(), *level));
        for (at, slot) in levels.into_iter().take(MAX_LEVELS).enumerate() {
            self.set(level(at), slot.map_or(0, |(action, level)| action | u32::from(level) << 5));
        }
    }

    fn holding(held: u32) -> TickInput<A> {
        let mut input = TickInput::default();
        input.set(HELD, held);
        input
    }
}

impl<A: Named> fmt::Debug for TickInput<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held: Vec<_> = A::ALL.iter().filter(|&&action| self.held(action)).collect();
        let levels = self.levels().map(|(action, level)| (A::ALL[action as usize], level));
        f.debug_struct("TickInput")
            .field("held", &held)
            .field("edges", &self.edges().collect::<Vec<_>>())
            .field("levels", &levels.collect::<Vec<_>>())
            .finish()
    }
}

/// Four 32-bit numbers. Actions go by their place in the enum, so add new ones at its end.
#[cfg(feature = "serde")]
impl<A: Named> serde::Serialize for TickInput<A> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.words.serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de, A: Named> serde::Deserialize<'de> for TickInput<A> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let input = TickInput { words: <_>::deserialize(from)?, ..TickInput::default() };
        let known = |action: u32| (action as usize) < A::ALL.len();
        let valid = input.get(EDGE_COUNT) as usize <= MAX_EDGES
            && input.get(HELD).checked_ilog2().is_none_or(known)
            && input.toggles().chain(input.levels().map(|level| level.0)).all(known);
        let error = "this is not a tick's input for these actions";
        valid.then_some(input).ok_or_else(|| serde::de::Error::custom(error))
    }
}

/// Takes out the last two edges of the action that has the most, and gives the length that is left.
fn drop_a_tap(toggles: &mut [u8]) -> usize {
    let count = |action: u8| toggles.iter().filter(|&&other| other == action).count();
    let busiest = toggles.iter().copied().filter(|&it| count(it) > 1).max_by_key(|&it| count(it));
    let mut len = toggles.len();
    for _ in 0..2 {
        if let Some(at) = toggles[..len].iter().rposition(|&action| Some(action) == busiest) {
            toggles.copy_within(at + 1..len, at);
            len -= 1;
        }
    }
    len
}

/// The edges that no tick has had yet.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Backlog(pub Vec<u8>);

impl Backlog {
    pub fn new() -> Backlog {
        Backlog(Vec::with_capacity(MAX_BACKLOG + 1))
    }

    pub fn push(&mut self, action: usize) {
        if action < MAX_TICK_ACTIONS {
            self.0.push(action as u8);
        }
        if self.0.len() > MAX_BACKLOG {
            let len = drop_a_tap(&mut self.0);
            self.0.truncate(len);
        }
    }

    pub fn end_tick(&mut self) {
        self.0.drain(..self.0.len().min(MAX_EDGES));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// This tick's share, if all the edges lead to the actions in `held`.
    pub fn input<A: Named>(&self, held: u32) -> TickInput<A> {
        let (now, later) = self.0.split_at(self.0.len().min(MAX_EDGES));
        let mut input = TickInput::holding(later.iter().fold(held, |held, it| held ^ 1 << it));
        input.set(EDGE_COUNT, now.len() as u32);
        now.iter().enumerate().for_each(|(at, &action)| input.set(edge(at), action.into()));
        input
    }

    /// Whether an edge of `action` has to wait for a later tick.
    pub fn delays(&self, action: usize) -> bool {
        self.0.iter().skip(MAX_EDGES).any(|&other| usize::from(other) == action)
    }
}
