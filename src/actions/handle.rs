//! What a game asks about its actions.

use std::cell::{Ref, RefCell};
use std::fmt;
use std::rc::Rc;

use super::state::pad_mask;
use super::tracker::Tracker;
use super::{Action, ActionState, Binding, Bindings, Captured, Change, TickInput};
use crate::{Event, Events};

/// The state of a game's actions, as of the event last taken.
///
/// It follows its queue by itself, until it is dropped, and ages with the keys: the questions mean
/// what they do for [`Buttons`](crate::Buttons).
pub struct Actions<A> {
    tracker: Rc<RefCell<Tracker<A>>>,
    bindings: Bindings<A>,
}

impl<A: Action> Actions<A> {
    /// Follows `events`, with the bindings that the game declared.
    pub fn new<U>(events: &mut Events<U>) -> Actions<A> {
        Actions::with_bindings(events, Bindings::default())
    }

    /// Follows `events`, with other bindings. What is held already counts.
    pub fn with_bindings<U>(events: &mut Events<U>, bindings: Bindings<A>) -> Actions<A> {
        let actions = Actions::unattached(bindings);
        events.add_layer(&actions.tracker);
        actions
    }

    /// Actions whose tracker the caller steps.
    pub(crate) fn unattached(bindings: Bindings<A>) -> Actions<A> {
        Actions { tracker: Rc::new(RefCell::new(Tracker::new(&bindings))), bindings }
    }

    pub(crate) fn tracker(&self) -> &Rc<RefCell<Tracker<A>>> {
        &self.tracker
    }

    fn state(&self) -> Ref<'_, ActionState<A>> {
        Ref::map(self.tracker.borrow(), |tracker| &tracker.state)
    }

    /// Held now, or tapped since the last tick. This is the one to move by.
    pub fn down(&self, action: A) -> bool {
        self.state().down(action)
    }

    /// Held now, by at least one of its bindings or by game code.
    pub fn held(&self, action: A) -> bool {
        self.state().held(action)
    }

    /// Went down since the last tick. A second key for an action that is held is no new press.
    pub fn pressed(&self, action: A) -> bool {
        self.state().pressed(action)
    }

    /// The last thing that held it let go since the last tick.
    pub fn released(&self, action: A) -> bool {
        self.state().released(action)
    }

    /// How many times it went down since the last tick.
    pub fn presses(&self, action: A) -> u32 {
        self.state().presses(action)
    }

    /// For how many ticks the latest press has been down, this one included.
    pub fn ticks_held(&self, action: A) -> u32 {
        self.state().ticks_held(action)
    }

    /// From 0 to 1: how far its stick or trigger is pushed, or 1 while its key is down.
    pub fn value(&self, action: A) -> f32 {
        self.state().value(action)
    }

    /// From -1 to 1. If both are down, the one pressed later wins.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        self.state().axis(negative, positive)
    }

    /// Two [axes](Self::axis), with right and down positive as on the screen. It is never longer
    /// than 1, so a diagonal is no faster.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> (f32, f32) {
        self.state().vector(left, right, up, down)
    }

    /// Whether `event`, the one just taken, pressed the action. It needs no clock, so it suits
    /// menus and pausing. A key that has no binding counts here as what the layout makes of it, so
    /// a Caps Lock that is set up as Escape goes back.
    pub fn pressed_by<U>(&self, action: A, event: &Event<U>) -> bool {
        self.state().pressed_by(action, event)
    }

    /// As [`pressed_by`](Self::pressed_by), and again at each repeat of a held key, d-pad button or
    /// stick. The last two need [`Events::set_pad_repeat`].
    pub fn repeated_by<U>(&self, action: A, event: &Event<U>) -> bool {
        self.state().repeated_by(action, event)
    }

    /// This tick's input as a small value, for a [`History`](crate::buffer::History) or the network.
    /// Ask in the tick's handler. If more than eight things went down or up, the rest come in the
    /// next tick. The enum may have up to 32 actions.
    pub fn tick_input(&self) -> TickInput<A> {
        self.state().tick_input()
    }

    /// Holds or lets go of an action from game code, as one more key would: for a button on a touch
    /// screen, say. Saying the same again changes nothing.
    pub fn hold(&mut self, action: A, held: bool) {
        self.set_value(action, f32::from(held));
    }

    /// As [`hold`](Self::hold), with a value from 0 to 1, for a stick on a touch screen. The action
    /// is down from 0.5.
    pub fn set_value(&mut self, action: A, value: f32) {
        self.tracker.borrow_mut().edit(|state| state.set_value(action, value));
    }

    /// Presses and releases an action from game code.
    pub fn tap(&mut self, action: A) {
        self.tracker.borrow_mut().edit(|state| state.tap(action));
    }

    /// Heeds only the gamepads in these slots, for one player of several. At first all count.
    pub fn set_pads(&mut self, slots: &[usize]) {
        self.tracker.borrow_mut().set_pads(pad_mask(slots));
    }

    /// Switches all the actions off or on again, so that a menu's keys do not reach the game. Going
    /// off forgets their presses and lets go of them. Once they are on, each waits for its next press.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.tracker.borrow_mut().set_enabled(enabled);
    }

    /// Whether the actions are switched on, as they are at first.
    pub fn is_enabled(&self) -> bool {
        self.state().is_enabled()
    }

    /// The player's bindings. A replay runs on those of its recording and never changes these, so
    /// they are always safe to save.
    pub fn bindings(&self) -> &Bindings<A> {
        &self.bindings
    }

    /// Changes the bindings. What only a lost binding held is released, and a new binding waits
    /// for its next press. After a replay's first event, the change lasts only until its end.
    pub fn set_bindings(&mut self, bindings: Bindings<A>) {
        let mut tracker = self.tracker.borrow_mut();
        tracker.set_bindings(&bindings);
        if !tracker.is_replaying() {
            self.bindings = bindings;
        }
    }

    /// Does [`Bindings::rebind`] to the bindings in force.
    pub fn rebind(&mut self, action: A, binding: impl Into<Binding>) {
        let mut bindings = self.bindings_to_change();
        bindings.rebind(action, binding);
        self.set_bindings(bindings);
    }

    /// Those that [`set_bindings`](Self::set_bindings) would replace.
    pub(crate) fn bindings_to_change(&self) -> Bindings<A> {
        let tracker = self.tracker.borrow();
        if tracker.is_replaying() { tracker.state.bindings() } else { self.bindings.clone() }
    }

    /// The action's first binding as the player's layout has it, for a hint such as "Press Z".
    /// It is empty if there is none.
    pub fn label<U>(&self, action: A, events: &Events<U>) -> String {
        self.bindings.get(action).first().map(|first| first.label(events)).unwrap_or_default()
    }

    /// Waits for the input that the player wants `action` on; see [`captured`](Self::captured).
    /// Meanwhile no input does any action. A modifier alone counts when it is let go.
    pub fn listen(&mut self, action: A) {
        self.tracker.borrow_mut().edit(|state| state.listen(action));
    }

    /// The action that is being listened for.
    pub fn listening(&self) -> Option<A> {
        self.state().listening()
    }

    /// Gives up listening.
    pub fn stop_listening(&mut self) {
        self.tracker.borrow_mut().edit(ActionState::stop_listening);
    }

    /// What [`listen`](Self::listen) heard, once. Nothing is bound until the game calls
    /// [`rebind`](Self::rebind), so it can first ask about conflicts, or take Escape as "cancel".
    pub fn captured(&mut self) -> Option<Captured<A>> {
        self.tracker.borrow_mut().state.captured()
    }

    /// Calls `observer` with each [`Change`] in its true order, until it returns `false`. It must
    /// not call this `Actions`.
    pub fn observe(&self, observer: impl FnMut(Change<A>) -> bool + 'static) {
        self.tracker.borrow_mut().observe(Box::new(observer));
    }

    /// A copy of all that its answers depend on.
    pub fn snapshot(&self) -> ActionState<A> {
        self.state().clone()
    }

    /// Goes back to a [`snapshot`](Self::snapshot), with its bindings. What was held then is held
    /// until its key next goes up.
    pub fn restore(&mut self, snapshot: &ActionState<A>) {
        let mut tracker = self.tracker.borrow_mut();
        tracker.restore(snapshot.clone());
        if !tracker.is_replaying() {
            self.bindings = snapshot.bindings();
        }
    }
}

impl<A: Action> fmt::Debug for Actions<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tracker.borrow().state.fmt(f)
    }
}
