//! Listening for the input that a player wants an action on.

use super::{Binding, Control, Modifier};
use crate::{Key, Mods, Named};

/// What the player pressed for an action, from [`Actions::captured`](super::Actions::captured).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captured<A> {
    /// The action that was listened for.
    pub action: A,
    /// The input, with the modifiers that were held.
    pub binding: Binding,
    /// The other actions that have this input now.
    pub conflicts: Vec<A>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Listener {
    pub action: usize,
    /// A modifier's key that went down, and may yet turn out to start a chord.
    pub pending: Option<Control>,
}

impl Listener {
    /// The binding that this edge of `control` settles, if it does.
    pub fn hear(&mut self, control: Control, down: bool, mods: Mods) -> Option<Binding> {
        match control {
            Control::Modifier(_) | Control::Key(Key::Unknown) => None,
            _ if !down => self.pending.filter(|&key| key == control).map(Binding::from),
            _ if !control.mods().is_empty() => {
                self.pending = Some(control);
                None
            }
            // Many keyboards have Caps Lock as a Ctrl, which is no chord with itself.
            _ if control.is_pad() || control == Key::CapsLock.into() => Some(control.into()),
            _ => {
                let held = Modifier::ALL.iter().filter(|modifier| mods.contains(modifier.flag()));
                Some(held.fold(control.into(), |chord: Binding, &modifier| chord + modifier))
            }
        }
    }
}
