//! The state of a game's actions, as a plain value.

use std::fmt;
use std::marker::PhantomData;

use super::capture::Listener;
use super::devices::{Devices, stick_control};
use super::table::{Row, Table};
use super::{Action, Binding, Bindings, Captured, Change, Control, MAX_ACTIONS, TickInput};
use crate::{Event, InputState, Key, KeyChar, KeyEvent, MAX_PADS, Step};

/// All that the answers of an [`Actions`](super::Actions) depend on, its bindings too.
///
/// It clones, compares and, with the feature `serde`, serialises. A copy that is given the same
/// [`Step`]s and calls gives the same answers. The calls mean what they do for `Actions`.
///
/// ```
/// use allegretto::{KeyEvent, Step, Time, prelude::*};
/// allegretto::actions! { enum Act { Jump = [Key::Space] } }
///
/// let mut events: Events = Events::headless();
/// let mut state = Actions::<Act>::new(&mut events).snapshot();
/// let down = Event::KeyDown(KeyEvent::new(Key::Space, Mods::empty()));
/// state.step(&Step::Event(Time::ZERO, down));
/// assert!(state.pressed(Act::Jump));
/// state.step(&Step::TickEnd);
/// assert!(state.held(Act::Jump) && !state.pressed(Act::Jump));
/// ```
#[derive(Clone, PartialEq)]
pub struct ActionState<A> {
    pub(super) devices: Devices,
    pub(super) table: Table,
    pub(super) of: PhantomData<A>,
}

impl<A: Action> Default for ActionState<A> {
    fn default() -> ActionState<A> {
        ActionState::new(&Bindings::default())
    }
}

impl<A: Action> ActionState<A> {
    /// Nothing is held, and every gamepad counts.
    pub fn new(bindings: &Bindings<A>) -> ActionState<A> {
        const { assert!(A::ALL.len() <= MAX_ACTIONS, "an enum has at most 128 actions") };
        let devices = Devices::new(&InputState::default(), [true; MAX_PADS]);
        let mut state = ActionState { devices, table: Table::new(A::ALL.len()), of: PhantomData };
        state.set_bindings(bindings);
        state
    }

    /// Begins a call that may change something.
    fn edit(&mut self) -> (&mut Table, &mut Devices) {
        self.table.changes.0.clear();
        (&mut self.table, &mut self.devices)
    }

    /// Follows one step of a queue.
    pub fn step(&mut self, step: &Step) {
        let (table, devices) = self.edit();
        match step {
            Step::Event(_, event) => self.event(event),
            Step::TickEnd | Step::Age => table.end_tick(),
            Step::Clear => table.clear(),
            Step::Restore(input) => {
                *devices = Devices::new(input, devices.pads);
                table.start_from(input, devices);
            }
            Step::Secret(secret) => devices.secret = *secret,
            Step::RecordingStart => {
                // Such a recording has no keys, nor the ups of those that are held now.
                if devices.secret {
                    devices.drop_keys();
                    table
                        .release(devices, |binding| !binding.controls().all(|it| devices.held(it)));
                    table.unbound = None;
                }
                table.renumber();
            }
            _ => {}
        }
    }

    fn event(&mut self, event: &Event) {
        let ActionState { devices, table, .. } = self;
        table.begin_event();
        match *event {
            Event::KeyChar(KeyChar { key, logical, repeat, .. }) => {
                if repeat {
                    table.repeat(key.into());
                }
                // The keypad is often a second player's, whose keys must not be the first's arrows.
                if logical != key && !(Key::Kp0..=Key::KpEqual).contains(&key) {
                    table.type_as(key, logical, repeat, devices);
                }
            }
            Event::PadRepeat(click) if devices.counts_pad(click.pad) => {
                table.repeat(click.button.into());
            }
            Event::PadStickRepeat(at) if devices.counts_pad(at.pad) => {
                // A thumb is seldom straight, and a menu should move one way.
                let (first, lean) = if at.x.abs() > at.y.abs() { (0, at.x) } else { (2, at.y) };
                table.repeat(stick_control(at.side, first + usize::from(lean > 0.0)));
            }
            // The Alt of an Alt+Tab is not the player's choice.
            Event::KeyUp(KeyEvent { forced: true, .. }) => {
                table.listener.iter_mut().for_each(|listener| listener.pending = None);
            }
            _ => {}
        }
        devices.apply(event, &mut |devices, control, down| table.edge(devices, control, down));
    }

    /// What the last step or call changed, in order, as for
    /// [`History::apply`](crate::buffer::History::apply).
    pub fn changes(&self) -> impl Iterator<Item = Change<A>> {
        self.table.changes.0.iter().map(|change| change.map(|action| A::ALL[action]))
    }

    fn row(&self, action: A) -> &Row {
        &self.table.rows[action.index()]
    }

    /// Held now, or tapped since the last tick.
    pub fn down(&self, action: A) -> bool {
        self.row(action).down()
    }

    /// Held now.
    pub fn held(&self, action: A) -> bool {
        self.row(action).held
    }

    /// Went down since the last tick.
    pub fn pressed(&self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// Went up since the last tick.
    pub fn released(&self, action: A) -> bool {
        self.row(action).released
    }

    /// How many times it went down since the last tick.
    pub fn presses(&self, action: A) -> u32 {
        self.row(action).presses.into()
    }

    /// For how many ticks the latest press has been down, this one included.
    pub fn ticks_held(&self, action: A) -> u32 {
        self.row(action).aged.saturating_add(self.down(action).into())
    }

    /// From 0 to 1.
    pub fn value(&self, action: A) -> f32 {
        self.table.value(action.index(), &self.devices)
    }

    /// From -1 to 1. If both are down, the one pressed later wins.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        self.table.axis(negative.index(), positive.index(), &self.devices)
    }

    /// Two [axes](Self::axis), never longer than 1.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> (f32, f32) {
        let (x, y) = (self.axis(left, right), self.axis(up, down));
        // Unlike `hypot`, `sqrt` gives the same bits on every machine.
        let length = (x * x + y * y).sqrt().max(1.0);
        (x / length, y / length)
    }

    /// Whether `event`, the one just stepped, pressed the action.
    pub fn pressed_by<U>(&self, action: A, event: &Event<U>) -> bool {
        // A redraw is no step, so the state is still that of the event before.
        self.row(action).just_pressed && !matches!(event, Event::Redraw(_))
    }

    /// As [`pressed_by`](Self::pressed_by), and again at each repeat.
    pub fn repeated_by<U>(&self, action: A, event: &Event<U>) -> bool {
        let row = self.row(action);
        (row.just_pressed || row.just_repeated) && !matches!(event, Event::Redraw(_))
    }

    /// This tick's input as a small value.
    pub fn tick_input(&self) -> TickInput<A> {
        let held =
            self.table.rows.iter().rev().fold(0, |held, row| held << 1 | u32::from(row.held));
        let mut input = self.table.backlog.input(held);
        for &action in A::ALL.iter().filter(|action| !self.table.backlog.delays(action.index())) {
            let value = self.value(action);
            if value > 0.0 && value < 1.0 {
                input.set_value_alone(action, value);
            }
        }
        input
    }

    /// The actions that are held, oldest press first, each with the ticks that ended meanwhile.
    pub(crate) fn holds(&self) -> Vec<(A, u32)> {
        let mut held: Vec<_> = A::ALL.iter().copied().filter(|&it| self.held(it)).collect();
        held.sort_by_key(|&action| self.row(action).order);
        held.into_iter().map(|action| (action, self.row(action).aged)).collect()
    }

    /// Holds an action from game code, with a value from 0 to 1. It is down from 0.5.
    pub fn set_value(&mut self, action: A, value: f32) {
        let (table, devices) = self.edit();
        table.set_manual(action.index(), value, devices);
    }

    /// Presses and releases an action from game code.
    pub fn tap(&mut self, action: A) {
        let before = self.row(action).manual;
        self.set_value(action, 1.0);
        self.table.set_manual(action.index(), before, &self.devices);
    }

    /// Heeds only the gamepads in these slots.
    pub fn set_pads(&mut self, slots: &[usize]) {
        self.heed_pads(pad_mask(slots));
    }

    pub(crate) fn heed_pads(&mut self, pads: [bool; MAX_PADS]) {
        let (table, devices) = self.edit();
        if std::mem::replace(&mut devices.pads, pads) != pads {
            devices.sense_sticks(&mut |_, _, _| {});
            table.release(devices, |binding| !binding.controls().all(|part| devices.held(part)));
        }
    }

    /// Whether the actions are switched on.
    pub fn is_enabled(&self) -> bool {
        self.table.enabled
    }

    /// Switches all the actions on or off.
    pub fn set_enabled(&mut self, enabled: bool) {
        let (table, devices) = self.edit();
        if std::mem::replace(&mut table.enabled, enabled) && !enabled {
            table.begin_event();
            table.clear();
            table.rows.iter_mut().for_each(|row| row.manual = 0.0);
            table.release(devices, |_| true);
        }
    }

    /// Keeps devices from doing any action, though not from being listened to.
    pub(crate) fn set_muted(&mut self, muted: bool) {
        let (table, devices) = self.edit();
        if !std::mem::replace(&mut table.muted, muted) && muted {
            table.release(devices, |_| true);
        }
    }

    /// A copy of its bindings.
    pub fn bindings(&self) -> Bindings<A> {
        let mut bindings = Bindings::empty();
        for &action in A::ALL {
            bindings.set(action, self.row(action).links.iter().map(|link| link.binding));
        }
        bindings
    }

    /// Whether any binding passes `test`.
    pub(crate) fn binds(&self, test: impl Fn(Binding) -> bool) -> bool {
        self.table.bindings().any(test)
    }

    pub(crate) fn has_down(&self, control: Control) -> bool {
        self.devices.held(control)
    }

    /// Changes the bindings.
    pub fn set_bindings(&mut self, bindings: &Bindings<A>) {
        let (table, devices) = self.edit();
        A::ALL.iter().for_each(|&action| table.bind(action.index(), bindings.get(action), devices));
    }

    /// Waits for the input that the player wants `action` on.
    pub fn listen(&mut self, action: A) {
        let (table, devices) = self.edit();
        table.release(devices, |_| true);
        let listener = Listener { action: action.index(), pending: None };
        (table.listener, table.captured) = (Some(listener), None);
    }

    /// The action that is being listened for.
    pub fn listening(&self) -> Option<A> {
        self.table.listener.as_ref().map(|listener| A::ALL[listener.action])
    }

    /// Gives up listening.
    pub fn stop_listening(&mut self) {
        let (table, _) = self.edit();
        (table.listener, table.captured) = (None, None);
    }

    /// What [`listen`](Self::listen) heard, once.
    pub fn captured(&mut self) -> Option<Captured<A>> {
        let (action, binding) = self.table.captured.take()?;
        let action = A::ALL[action];
        Some(Captured { action, binding, conflicts: self.bindings().conflicts(action, binding) })
    }

    /// Becomes `other`. Its changes are then what that did to the holds.
    pub(super) fn replace(&mut self, mut other: ActionState<A>) {
        let rows = self.table.rows.iter().zip(&other.table.rows).enumerate();
        let changed = rows.filter(|(_, (old, new))| old.held != new.held);
        other.table.changes.0 = changed.map(|(at, (_, new))| Change::edge(at, new.held)).collect();
        *self = other;
    }
}

pub(super) fn pad_mask(slots: &[usize]) -> [bool; MAX_PADS] {
    std::array::from_fn(|slot| slots.contains(&slot))
}

/// Shows the actions that are down or have just gone up.
impl<A: Action> fmt::Debug for ActionState<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for &action in A::ALL.iter().filter(|&&action| self.down(action) || self.released(action)) {
            let Row { held, released, presses, aged, .. } = self.row(action);
            map.entry(
                &action,
                &format_args!(
                    "held: {held}, released: {released}, presses: {presses}, aged: {aged}"
                ),
            );
        }
        map.finish()
    }
}
