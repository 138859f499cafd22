//! One way to do an action: a control, or a chord of them.

use std::fmt;
use std::ops::Add;

use super::Control;
use crate::Events;

/// The most controls that a chord can have.
pub const MAX_CHORD: usize = 6;

/// A control, or a chord made with `+`, such as `Modifier::Ctrl + Key::S`.
///
/// A chord is down while all its controls are. Its modifiers must go down first, and the rest in
/// any order. It prints as in a bindings file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binding {
    /// Modifiers first and sorted, so that equal chords compare equal.
    controls: [Option<Control>; MAX_CHORD],
}

impl Binding {
    /// Its controls, modifiers first.
    pub fn controls(self) -> impl Iterator<Item = Control> {
        self.controls.into_iter().map_while(|control| control)
    }

    /// Whether it needs a gamepad.
    pub fn is_pad(self) -> bool {
        self.controls().any(Control::is_pad)
    }

    /// What to call it on screen, by the player's layout.
    pub fn label<U>(self, events: &Events<U>) -> String {
        self.controls().map(|control| control.label(events)).collect::<Vec<_>>().join("+")
    }

    /// Whether one and the same input does both, as it does `Shift` and `LeftShift`.
    pub(crate) fn clashes(self, other: Binding) -> bool {
        self.len() == other.len() && self.is_in(other)
    }

    /// Whether `other` is this and more, as `Ctrl+S` is to `S`.
    pub(super) fn is_part_of(self, other: Binding) -> bool {
        self.len() < other.len() && self.is_in(other)
    }

    fn is_in(self, other: Binding) -> bool {
        let same = |a: Control, b: Control| match (a, b) {
            (Control::Modifier(_), _) | (_, Control::Modifier(_)) => a.mods() == b.mods(),
            _ => a == b,
        };
        self.controls().all(|ours| other.controls().any(|theirs| same(ours, theirs)))
    }

    pub(super) fn len(self) -> usize {
        self.controls().count()
    }

    pub(crate) fn has(self, control: Control) -> bool {
        self.controls.contains(&Some(control))
    }

    /// Whether it can be `control` that completes it: S and then Ctrl is not Ctrl+S.
    pub(super) fn ends_with(self, control: Control) -> bool {
        let is_modifier = |control: Control| !control.mods().is_empty();
        self.has(control) && (!is_modifier(control) || self.controls().all(is_modifier))
    }

    /// This and `control` too, or `None` if it is full.
    pub(super) fn and(mut self, control: Control) -> Option<Binding> {
        if !self.has(control) {
            let len = self.len();
            *self.controls.get_mut(len)? = Some(control);
            let order = |control: Control| (control.mods().is_empty(), control);
            self.controls[..=len].sort_unstable_by_key(|control| control.map(order));
        }
        Some(self)
    }
}

impl<C: Into<Control>> From<C> for Binding {
    fn from(control: C) -> Binding {
        let mut controls = [None; MAX_CHORD];
        controls[0] = Some(control.into());
        Binding { controls }
    }
}

impl<C: Into<Control>> Add<C> for Binding {
    type Output = Binding;

    /// # Panics
    ///
    /// Past [`MAX_CHORD`] controls.
    fn add(self, control: C) -> Binding {
        self.and(control.into()).expect("a chord has at most `MAX_CHORD` controls")
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.controls().map(|control| control.to_string()).collect::<Vec<_>>().join("+"))
    }
}

impl fmt::Debug for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
