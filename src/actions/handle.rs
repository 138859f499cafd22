//! What a game asks about its actions.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::capture::Listener;
use super::tracker::Tracker;
use super::{Action, Binding, Bindings, Captured, Change, MAX_ACTIONS};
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
        const { assert!(A::ALL.len() <= MAX_ACTIONS, "an enum has at most 128 actions") };
        Actions { tracker: Tracker::follow(events, &bindings), bindings }
    }

    /// Held now, or tapped since the last tick. This is the one to move by.
    pub fn down(&self, action: A) -> bool {
        self.tracker.borrow().state.buttons.down(action)
    }

    /// Held now, by at least one of its bindings or by game code.
    pub fn held(&self, action: A) -> bool {
        self.tracker.borrow().state.buttons.held(action)
    }

    /// Went down since the last tick. A second key for an action that is held is no new press.
    pub fn pressed(&self, action: A) -> bool {
        self.tracker.borrow().state.buttons.pressed(action)
    }

    /// The last thing that held it let go since the last tick.
    pub fn released(&self, action: A) -> bool {
        self.tracker.borrow().state.buttons.released(action)
    }

    /// How many times it went down since the last tick.
    pub fn presses(&self, action: A) -> u32 {
        self.tracker.borrow().state.buttons.presses(action)
    }

    /// For how many ticks the latest press has been down, this one included.
    pub fn ticks_held(&self, action: A) -> u32 {
        self.tracker.borrow().state.buttons.ticks_held(action)
    }

    /// From 0 to 1: how far its stick or trigger is pushed, or 1 while its key is down.
    pub fn value(&self, action: A) -> f32 {
        let tracker = self.tracker.borrow();
        tracker.state.value(action, &tracker.devices)
    }

    /// From -1 to 1. If both are down, the one pressed later wins.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        let tracker = self.tracker.borrow();
        tracker.state.axis(negative, positive, &tracker.devices)
    }

    /// Two [axes](Self::axis), with right and down positive as on the screen. It is never longer
    /// than 1, so a diagonal is no faster.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> (f32, f32) {
        let (x, y) = (self.axis(left, right), self.axis(up, down));
        // Unlike `hypot`, `sqrt` gives the same bits on every machine.
        let length = (x * x + y * y).sqrt().max(1.0);
        (x / length, y / length)
    }

    /// Whether `event`, the one just taken, pressed the action. It needs no clock, so it suits
    /// menus and pausing.
    pub fn pressed_by<U>(&self, action: A, event: &Event<U>) -> bool {
        self.fresh(event).0 >> action.index() & 1 == 1
    }

    /// As [`pressed_by`](Self::pressed_by), and again at each repeat of a held key or d-pad button.
    pub fn repeated_by<U>(&self, action: A, event: &Event<U>) -> bool {
        let (pressed, repeated) = self.fresh(event);
        (pressed | repeated) >> action.index() & 1 == 1
    }

    fn fresh<U>(&self, event: &Event<U>) -> (u128, u128) {
        // The tracker never hears of a redraw, so it still has the event before.
        if matches!(event, Event::Redraw(_)) { (0, 0) } else { self.tracker.borrow().state.fresh }
    }

    /// Holds or lets go of an action from game code, as one more key would: for a button on a touch
    /// screen, say. Saying the same again changes nothing.
    pub fn hold(&mut self, action: A, held: bool) {
        self.set_value(action, f32::from(held));
    }

    /// As [`hold`](Self::hold), with a value from 0 to 1, for a stick on a touch screen. The action
    /// is down from 0.5.
    pub fn set_value(&mut self, action: A, value: f32) {
        let Tracker { state, devices, .. } = &mut *self.tracker.borrow_mut();
        state.set_manual(action, value, devices);
    }

    /// Presses and releases an action from game code.
    pub fn tap(&mut self, action: A) {
        let before = self.tracker.borrow().state.manual(action);
        self.set_value(action, 1.0);
        self.set_value(action, before);
    }

    /// Heeds only the gamepads in these slots, for one player of several. At first all count.
    pub fn set_pads(&mut self, slots: &[usize]) {
        let Tracker { state, devices, .. } = &mut *self.tracker.borrow_mut();
        devices.pads = std::array::from_fn(|slot| slots.contains(&slot));
        devices.sense_sticks(&mut |_, _, _| {});
        state.release(devices, |binding| !binding.controls().all(|part| devices.held(part)));
    }

    /// The bindings in force.
    pub fn bindings(&self) -> &Bindings<A> {
        &self.bindings
    }

    /// Changes the bindings. What only a lost binding held is released, and a new binding waits
    /// for its next press.
    pub fn set_bindings(&mut self, bindings: Bindings<A>) {
        let Tracker { state, devices, .. } = &mut *self.tracker.borrow_mut();
        state.bind(&bindings, devices);
        self.bindings = bindings;
    }

    /// Does [`Bindings::rebind`] to the bindings in force.
    pub fn rebind(&mut self, action: A, binding: impl Into<Binding>) {
        let mut bindings = self.bindings.clone();
        bindings.rebind(action, binding);
        self.set_bindings(bindings);
    }

    /// The action's first binding as the player's layout has it, for a hint such as "Press Z".
    /// It is empty if there is none.
    pub fn label<U>(&self, action: A, events: &Events<U>) -> String {
        self.bindings.get(action).first().map(|first| first.label(events)).unwrap_or_default()
    }

    /// Waits for the input that the player wants `action` on; see [`captured`](Self::captured).
    /// Meanwhile no input does any action. A modifier alone counts when it is let go.
    pub fn listen(&mut self, action: A) {
        let Tracker { state, devices, .. } = &mut *self.tracker.borrow_mut();
        state.release(devices, |_| true);
        (state.listener, state.captured) = (Some(Listener { action, pending: None }), None);
    }

    /// The action that is being listened for.
    pub fn listening(&self) -> Option<A> {
        self.tracker.borrow().state.listener.as_ref().map(|listener| listener.action)
    }

    /// Gives up listening.
    pub fn stop_listening(&mut self) {
        let state = &mut self.tracker.borrow_mut().state;
        (state.listener, state.captured) = (None, None);
    }

    /// What [`listen`](Self::listen) heard, once. Nothing is bound until the game calls
    /// [`rebind`](Self::rebind), so it can first ask about conflicts, or take Escape as "cancel".
    pub fn captured(&mut self) -> Option<Captured<A>> {
        let (action, binding) = self.tracker.borrow_mut().state.captured.take()?;
        Some(Captured { action, binding, conflicts: self.bindings.conflicts(action, binding) })
    }

    /// Calls `observer` with each [`Change`] in its true order, until it returns `false`. It must
    /// not call this `Actions`.
    pub fn observe(&self, observer: impl FnMut(Change<A>) -> bool + 'static) {
        self.tracker.borrow_mut().state.observers.push(Box::new(observer));
    }
}

impl<A: Action> fmt::Debug for Actions<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tracker.borrow().state.buttons.fmt(f)
    }
}
