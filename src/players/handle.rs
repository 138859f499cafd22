//! What a game asks about its players.

use std::cell::RefCell;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::layer::Room;
use super::seating::Seat;
use super::{PlayerBindings, PlayerEvent};
use crate::Events;
use crate::actions::{Action, Actions, Binding};

/// What a player pressed for an action, from [`Players::captured`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerCaptured<A> {
    /// The player that was listened to.
    pub player: usize,
    /// The action that was listened for.
    pub action: A,
    /// The input, with the modifiers that were held.
    pub binding: Binding,
    /// The other actions that have this input now, each with its player.
    pub conflicts: Vec<(usize, A)>,
}

/// The players on this machine, numbered from 0. `players[n]` is one's [`Actions`].
///
/// A player has the keys and mouse buttons of their bindings, and at most one gamepad. Devices do
/// nothing for them until they have joined. It follows its queue by itself, until it is dropped.
///
/// A call that takes a player's number panics if there is no such player, as indexing does.
pub struct Players<A> {
    room: Rc<RefCell<Room<A>>>,
    actions: Vec<Actions<A>>,
}

impl<A: Action> Players<A> {
    /// Follows `events`, for as many players as there are `bindings`. Joining is open.
    pub fn new<U>(events: &mut Events<U>, bindings: impl Into<PlayerBindings<A>>) -> Players<A> {
        let actions: Vec<_> = bindings.into().iter().cloned().map(Actions::unattached).collect();
        let room = Room::new(actions.iter().map(|actions| actions.tracker().clone()).collect());
        let room = Rc::new(RefCell::new(room));
        events.add_layer(&room);
        Players { room, actions }
    }

    /// How many players there can be.
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    /// Whether there can be none.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// Those who have joined, each with their number.
    pub fn joined(&self) -> impl Iterator<Item = (usize, &Actions<A>)> {
        self.actions.iter().enumerate().filter(|&(player, _)| self.has_joined(player))
    }

    /// Whether a player has joined.
    pub fn has_joined(&self, player: usize) -> bool {
        self.room.borrow().seating.seats[player].joined
    }

    /// The slot of a player's gamepad, if they have one and it is connected.
    pub fn pad(&self, player: usize) -> Option<usize> {
        self.room.borrow().seating.seats[player].slot
    }

    /// The next thing that happened to a player. The last 64 wait here.
    pub fn poll(&mut self) -> Option<PlayerEvent> {
        self.room.borrow_mut().seating.events.pop_front()
    }

    /// Opens or closes joining. While it is open, one of a player's keys joins that player, and a
    /// button of a free gamepad joins the first who has not joined, or else goes to the first who
    /// has no pad. That press does no action.
    ///
    /// Even while it is closed, a button of a free gamepad replaces one that is lost.
    pub fn set_joining(&mut self, open: bool) {
        self.room.borrow_mut().set_joining(open);
    }

    /// Has a player join with no press, and no [`PlayerEvent`].
    pub fn join(&mut self, player: usize) {
        self.room.borrow_mut().edit(|seating, _| seating.seats[player].joined = true);
    }

    /// Has a player leave, which frees their gamepad.
    pub fn leave(&mut self, player: usize) {
        self.room.borrow_mut().edit(|seating, _| seating.seats[player] = Seat::default());
    }

    /// Gives a player the gamepad in a slot, or none. If it is another player's, the two swap.
    pub fn set_pad(&mut self, player: usize, slot: Option<usize>) {
        self.room.borrow_mut().edit(|seating, pads| seating.set_pad(player, slot, pads));
    }

    /// Does [`Actions::set_enabled`] for every player.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.actions.iter_mut().for_each(|actions| actions.set_enabled(enabled));
    }

    /// A copy of everyone's [bindings](Actions::bindings), to save or change.
    pub fn bindings(&self) -> PlayerBindings<A> {
        self.actions.iter().map(|actions| actions.bindings().clone()).collect()
    }

    /// Does [`Actions::set_bindings`] for each player that `bindings` has.
    pub fn set_bindings(&mut self, bindings: impl Into<PlayerBindings<A>>) {
        for (actions, bindings) in self.actions.iter_mut().zip(bindings.into().iter()) {
            actions.set_bindings(bindings.clone());
        }
    }

    fn bindings_to_change(&self) -> PlayerBindings<A> {
        self.actions.iter().map(Actions::bindings_to_change).collect()
    }

    /// Does [`PlayerBindings::rebind`] to the bindings in force.
    pub fn rebind(&mut self, player: usize, action: A, binding: impl Into<Binding>) {
        let mut bindings = self.bindings_to_change();
        bindings.rebind(player, action, binding);
        self.set_bindings(bindings);
    }

    /// Waits for the input that a player wants `action` on, from the keyboard, the mouse or their
    /// own gamepad. Meanwhile no input does any action for anyone, and nobody joins.
    pub fn listen(&mut self, player: usize, action: A) {
        self.actions.iter_mut().for_each(Actions::stop_listening);
        self.actions[player].listen(action);
        self.room.borrow().route();
    }

    /// The player and the action that are being listened for.
    pub fn listening(&self) -> Option<(usize, A)> {
        self.actions.iter().enumerate().find_map(|(player, it)| Some((player, it.listening()?)))
    }

    /// Gives up listening.
    pub fn stop_listening(&mut self) {
        self.actions.iter_mut().for_each(Actions::stop_listening);
        self.room.borrow().route();
    }

    /// What [`listen`](Self::listen) heard, once. Nothing is bound until the game calls
    /// [`rebind`](Self::rebind).
    pub fn captured(&mut self) -> Option<PlayerCaptured<A>> {
        let mut players = self.actions.iter_mut().enumerate();
        let (player, heard) = players.find_map(|(player, it)| Some((player, it.captured()?)))?;
        let (action, binding) = (heard.action, heard.binding);
        let conflicts = self.bindings_to_change().conflicts(player, action, binding);
        Some(PlayerCaptured { player, action, binding, conflicts })
    }
}

impl<A> Index<usize> for Players<A> {
    type Output = Actions<A>;

    fn index(&self, player: usize) -> &Actions<A> {
        &self.actions[player]
    }
}

impl<A> IndexMut<usize> for Players<A> {
    fn index_mut(&mut self, player: usize) -> &mut Actions<A> {
        &mut self.actions[player]
    }
}

/// Shows those who have joined.
impl<A: Action> fmt::Debug for Players<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.joined()).finish()
    }
}
