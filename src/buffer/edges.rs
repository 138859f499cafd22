//! A ring of presses and releases, which lies inline so that a clone allocates nothing.

use std::hash::{Hash, Hasher};

/// A press or a release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Edge {
    pub tick: u32,
    pub action: u8,
    pub flags: u8,
    /// The direction once this had happened, with right and down positive.
    pub direction: (i8, i8),
}

impl Edge {
    pub const DOWN: u8 = 1;
    pub const USED: u8 = 2;
    /// A motion with a button has ended in the direction that began here.
    pub const SPENT: u8 = 4;
    /// So has a motion with no button.
    pub const SPENT_ALONE: u8 = 8;

    pub fn is_down(self) -> bool {
        self.flags & Edge::DOWN != 0
    }

    pub fn is_unused(self, action: usize, down: bool) -> bool {
        usize::from(self.action) == action && self.flags & (Edge::DOWN | Edge::USED) == down.into()
    }
}

/// Oldest first.
#[derive(Clone)]
pub(super) struct Edges<const N: usize> {
    ring: [Edge; N],
    first: usize,
    len: usize,
}

impl<const N: usize> Edges<N> {
    pub fn new() -> Edges<N> {
        const { assert!(N >= 2, "a history needs room for a press and its release") };
        Edges { ring: [Edge::default(); N], first: 0, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, at: usize) -> Edge {
        self.ring[(self.first + at) % N]
    }

    pub fn get_mut(&mut self, at: usize) -> &mut Edge {
        &mut self.ring[(self.first + at) % N]
    }

    pub fn iter(&self) -> impl Iterator<Item = Edge> {
        (0..self.len).map(|at| self.get(at))
    }

    /// The place just after the newest edge that is `old`. Games ask about the last few, so it
    /// looks from the end.
    pub fn after_last(&self, old: impl Fn(&Edge) -> bool) -> usize {
        (0..self.len).rfind(|&at| old(&self.get(at))).map_or(0, |at| at + 1)
    }

    /// The place of the first edge from `from` on that passes `test`.
    pub fn find(&self, from: usize, test: impl Fn(&Edge) -> bool) -> Option<usize> {
        let (older, newer) = self.slices();
        let newer = &newer[from.saturating_sub(older.len())..];
        Some(from + older[from.min(older.len())..].iter().chain(newer).position(test)?)
    }

    /// The place of the last edge of `action` before `end`.
    pub fn last_of(&self, action: usize, end: usize) -> Option<usize> {
        (0..end).rfind(|&at| usize::from(self.get(at).action) == action)
    }

    fn slices(&self) -> (&[Edge], &[Edge]) {
        let older = self.len.min(N - self.first);
        (&self.ring[self.first..][..older], &self.ring[..self.len - older])
    }

    /// When it is full, the press that ended first goes with its release. So a hold is never lost,
    /// however much is tapped meanwhile.
    pub fn push(&mut self, edge: Edge) {
        if self.len == N {
            let release = self.find(0, |edge| !edge.is_down()).unwrap_or(0);
            let press = self.last_of(self.get(release).action.into(), release);
            self.remove(release);
            press.into_iter().for_each(|press| self.remove(press));
        }
        *self.get_mut(self.len) = edge;
        self.len += 1;
    }

    fn remove(&mut self, at: usize) {
        (0..at).rev().for_each(|older| *self.get_mut(older + 1) = self.get(older));
        (self.first, self.len) = ((self.first + 1) % N, self.len - 1);
    }

    /// Takes out the presses that ended before the edge at `end`, and their releases.
    pub fn drop_ended(&mut self, end: usize) {
        let (mut seen, mut first) = ([false; 256], end);
        for at in (0..end).rev() {
            let edge = self.get(at);
            if !std::mem::replace(&mut seen[usize::from(edge.action)], true) && edge.is_down() {
                first -= 1;
                *self.get_mut(first) = edge;
            }
        }
        (self.first, self.len) = ((self.first + first) % N, self.len - first);
    }
}

impl<const N: usize> PartialEq for Edges<N> {
    fn eq(&self, other: &Edges<N>) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<const N: usize> Eq for Edges<N> {}

impl<const N: usize> Hash for Edges<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.len as u32);
        self.iter().for_each(|edge| edge.hash(state));
    }
}
