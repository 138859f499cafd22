//! The bindings of every player.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::actions::{Action, Binding, Bindings};

/// The [`Bindings`] of each player, as a slice. Make it from an array or an iterator of them.
///
/// The players share the keyboard and the mouse, but each has a gamepad to themselves.
#[derive(Clone, PartialEq, Eq)]
pub struct PlayerBindings<A>(Vec<Bindings<A>>);

impl<A: Action> PlayerBindings<A> {
    /// What else `binding` would do, and for which player, if this player's `action` had it.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    pub fn conflicts(
        &self,
        player: usize,
        action: A,
        binding: impl Into<Binding>,
    ) -> Vec<(usize, A)> {
        let binding = binding.into();
        let own = self[player].conflicts(action, binding).into_iter().map(|it| (player, it));
        let others = self.iter().enumerate().filter(|&(at, _)| at != player && !binding.is_pad());
        let theirs = others.flat_map(|(at, all)| all.done_by(binding).map(move |it| (at, it)));
        own.chain(theirs).collect()
    }

    /// As [`Bindings::rebind`], and a key is taken from the other players too. An action of theirs
    /// that is left with none gets the one that `action` had.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    pub fn rebind(&mut self, player: usize, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        let spare = self[player].spare(action, binding);
        for (other, theirs) in self.conflicts(player, action, binding) {
            let free = |it: &Binding| other == player || self[other].done_by(*it).next().is_none();
            let spare = spare.filter(free);
            self[other].give_up(theirs, binding, spare);
        }
        self[player].rebind(action, binding);
    }
}

impl<A> FromIterator<Bindings<A>> for PlayerBindings<A> {
    fn from_iter<I: IntoIterator<Item = Bindings<A>>>(players: I) -> PlayerBindings<A> {
        PlayerBindings(players.into_iter().collect())
    }
}

impl<A, const N: usize> From<[Bindings<A>; N]> for PlayerBindings<A> {
    fn from(players: [Bindings<A>; N]) -> PlayerBindings<A> {
        PlayerBindings(players.into())
    }
}

impl<A> From<Vec<Bindings<A>>> for PlayerBindings<A> {
    fn from(players: Vec<Bindings<A>>) -> PlayerBindings<A> {
        PlayerBindings(players)
    }
}

impl<A> Deref for PlayerBindings<A> {
    type Target = [Bindings<A>];

    fn deref(&self) -> &[Bindings<A>] {
        &self.0
    }
}

impl<A> DerefMut for PlayerBindings<A> {
    fn deref_mut(&mut self) -> &mut [Bindings<A>] {
        &mut self.0
    }
}

impl<A: Action> fmt::Debug for PlayerBindings<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
