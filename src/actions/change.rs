//! What can happen to actions.

/// What [`Actions::observe`](super::Actions::observe) reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change<A> {
    /// The action went down.
    Pressed(A),
    /// The action went up.
    Released(A),
    /// The game is done with a tick, or aged the input by hand.
    Aged,
    /// The presses so far are void: the clock or a replay started, or the actions were switched off.
    Cleared,
}

impl<A> Change<A> {
    pub(crate) fn edge(action: A, down: bool) -> Change<A> {
        if down { Change::Pressed(action) } else { Change::Released(action) }
    }

    pub(super) fn map<B>(self, to: impl FnOnce(A) -> B) -> Change<B> {
        match self {
            Change::Pressed(action) => Change::Pressed(to(action)),
            Change::Released(action) => Change::Released(to(action)),
            Change::Aged => Change::Aged,
            Change::Cleared => Change::Cleared,
        }
    }
}
