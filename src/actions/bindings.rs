//! Which bindings each action has: plain data, apart from any state.

use std::fmt;
use std::marker::PhantomData;

use super::{Action, Binding};

/// The bindings of every action. `Default` gives those that the game declared.
#[derive(Clone, PartialEq, Eq)]
pub struct Bindings<A> {
    by_action: Vec<Vec<Binding>>,
    of: PhantomData<A>,
}

impl<A: Action> Default for Bindings<A> {
    fn default() -> Bindings<A> {
        let mut bindings = Bindings::empty();
        A::ALL.iter().for_each(|&action| bindings.set(action, action.defaults()));
        bindings
    }
}

impl<A: Action> Bindings<A> {
    /// No action has any binding.
    pub fn empty() -> Bindings<A> {
        Bindings { by_action: vec![Vec::new(); A::ALL.len()], of: PhantomData }
    }

    /// The same gamepad bindings, with these in place of all that are on the keyboard and mouse: for
    /// a second player.
    ///
    /// ```
    /// use allegretto::{actions::Bindings, prelude::*};
    /// allegretto::actions! { enum Act { Jump = [Key::W, PadButton::South] } }
    ///
    /// let second = Bindings::default().with_keys([(Act::Jump, Key::Up)]);
    /// assert_eq!(second.get(Act::Jump), [Key::Up.into(), PadButton::South.into()]);
    /// ```
    pub fn with_keys(self, keys: impl IntoIterator<Item = (A, impl Into<Binding>)>) -> Bindings<A> {
        let mut bindings = Bindings::empty();
        keys.into_iter().for_each(|(action, key)| bindings.add(action, key));
        self.pad_only().iter().for_each(|(action, binding)| bindings.add(action, binding));
        bindings
    }

    /// The same gamepad bindings, and none on the keyboard or mouse.
    pub fn pad_only(mut self) -> Bindings<A> {
        self.by_action.iter_mut().for_each(|own| own.retain(|binding| binding.is_pad()));
        self
    }

    /// The bindings of one action.
    pub fn get(&self, action: A) -> &[Binding] {
        &self.by_action[action.index()]
    }

    /// Every binding with its action, in the order of the enum.
    pub fn iter(&self) -> impl Iterator<Item = (A, Binding)> {
        A::ALL.iter().flat_map(|&action| self.get(action).iter().map(move |&one| (action, one)))
    }

    /// Gives an action one more binding, unless it has it. Several actions may share one.
    pub fn add(&mut self, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        if !self.get(action).contains(&binding) {
            self.by_action[action.index()].push(binding);
        }
    }

    /// Takes a binding from an action.
    pub fn remove(&mut self, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        self.by_action[action.index()].retain(|&own| own != binding);
    }

    /// Gives an action these bindings and no others.
    pub fn set(&mut self, action: A, bindings: impl IntoIterator<Item = impl Into<Binding>>) {
        self.by_action[action.index()].clear();
        bindings.into_iter().for_each(|binding| self.add(action, binding));
    }

    /// The other actions that `binding` would also do, if `action` had it.
    pub fn conflicts(&self, action: A, binding: impl Into<Binding>) -> Vec<A> {
        self.done_by(binding.into()).filter(|&other| other != action).collect()
    }

    /// The actions that the input of `binding` does.
    pub(crate) fn done_by(&self, binding: Binding) -> impl Iterator<Item = A> {
        let clashes = move |action: &A| self.get(*action).iter().any(|own| own.clashes(binding));
        A::ALL.iter().copied().filter(clashes)
    }

    /// Makes `binding` the action's only one on its device: the gamepad, or keyboard and mouse.
    /// Other actions lose it. One that is left with nothing on that device gets the first binding
    /// that `action` had there, so the two swap.
    pub fn rebind(&mut self, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        let same_device = |other: &Binding| other.is_pad() == binding.is_pad();
        let spare = self.spare(action, binding);
        self.conflicts(action, binding).into_iter().for_each(|it| self.give_up(it, binding, spare));
        let own = &mut self.by_action[action.index()];
        let at = own.iter().position(same_device).unwrap_or(own.len());
        own.retain(|old| !same_device(old));
        own.insert(at, binding);
    }

    /// What `action` no longer needs once it is rebound to `binding`.
    pub(crate) fn spare(&self, action: A, binding: Binding) -> Option<Binding> {
        let mut old = self.get(action).iter().copied();
        old.find(|old| old.is_pad() == binding.is_pad() && !old.clashes(binding))
    }

    /// Takes the input of `binding` from `action`, which gets `spare` if that was its last on the
    /// device.
    pub(crate) fn give_up(&mut self, action: A, binding: Binding, spare: Option<Binding>) {
        let own = &mut self.by_action[action.index()];
        own.retain(|own| !own.clashes(binding));
        if !own.iter().any(|own| own.is_pad() == binding.is_pad()) {
            own.splice(..0, spare);
        }
    }
}

impl<A: Action> fmt::Debug for Bindings<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(A::ALL.iter().map(|&action| (action, self.get(action)))).finish()
    }
}
