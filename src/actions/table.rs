//! The state of each action, from the edges of controls. An action is its index here.

use super::capture::Listener;
use super::devices::Devices;
use super::tick_input::Backlog;
use super::{Binding, Change, Control};
use crate::Key;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Link {
    pub binding: Binding,
    /// It holds its action down.
    pub active: bool,
}

/// One action.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Row {
    pub links: Vec<Link>,
    pub held: bool,
    pub released: bool,
    pub presses: u16,
    /// Ticks that ended while it was held.
    pub aged: u32,
    /// Of two that are down, the one pressed later has the higher number.
    pub order: u32,
    /// The value that game code holds it at.
    pub manual: f32,
    /// The value that it last went down with.
    pub struck: f32,
    /// The event last taken pressed it.
    pub just_pressed: bool,
    pub just_repeated: bool,
}

impl Row {
    pub fn down(&self) -> bool {
        self.held || self.presses > 0
    }
}

/// What the last call changed. It is no part of the state, so any two are equal.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes(pub Vec<Change<usize>>);

impl PartialEq for Changes {
    fn eq(&self, _: &Changes) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Table {
    pub rows: Vec<Row>,
    pub enabled: bool,
    /// Its player has not joined, or one of the players is rebinding.
    pub muted: bool,
    pub listener: Option<Listener>,
    pub captured: Option<(usize, Binding)>,
    /// The key pressed last, while it is held and is in no binding.
    pub unbound: Option<Key>,
    pub backlog: Backlog,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub changes: Changes,
}

impl Table {
    pub fn new(actions: usize) -> Table {
        Table {
            rows: vec![Row::default(); actions],
            enabled: true,
            muted: false,
            listener: None,
            captured: None,
            unbound: None,
            backlog: Backlog::new(),
            changes: Changes(Vec::with_capacity(32)),
        }
    }

    pub fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.rows.iter().flat_map(|row| &row.links).map(|link| link.binding)
    }

    fn heeds_input(&self) -> bool {
        self.enabled && !self.muted && self.listener.is_none()
    }

    /// What is held stays held if its binding stays. New bindings wait for their next press.
    pub fn bind(&mut self, action: usize, bindings: &[Binding], devices: &Devices) {
        let old = &mut self.rows[action].links;
        let link =
            |&binding| Link { binding, active: old.contains(&Link { binding, active: true }) };
        *old = bindings.iter().map(link).collect();
        self.update(action, devices);
    }

    pub fn edge(&mut self, devices: &Devices, control: Control, down: bool) {
        if let Control::Key(key) = control {
            self.unbound.take_if(|unbound| down || *unbound == key);
        }
        if let Some(listener) = &mut self.listener {
            if let Some(binding) = listener.hear(control, down, devices.mods()) {
                (self.captured, self.listener) = (Some((listener.action, binding)), None);
            }
        } else if !down {
            self.release(devices, |binding| binding.has(control));
        } else if self.heeds_input() {
            self.press(devices, control);
        }
    }

    /// Whether a press of `control` completes `binding`, and no longer chord that includes it.
    fn starts(&self, binding: Binding, control: Control, devices: &Devices) -> bool {
        let completed = |binding: Binding| {
            binding.ends_with(control)
                && binding.controls().all(|part| part == control || devices.held(part))
        };
        completed(binding)
            && !self.bindings().any(|longer| completed(longer) && binding.is_part_of(longer))
    }

    fn press(&mut self, devices: &Devices, control: Control) {
        let mut bound = false;
        for action in 0..self.rows.len() {
            for at in 0..self.rows[action].links.len() {
                let binding = self.rows[action].links[at].binding;
                if !binding.has(control) {
                    continue;
                }
                bound = true;
                if self.starts(binding, control, devices) {
                    self.rows[action].links[at].active = true;
                    self.update(action, devices);
                }
            }
        }
        if let (Control::Key(key), false) = (control, bound) {
            self.unbound = Some(key);
        }
    }

    /// Lets up the bindings that pass `test`.
    pub fn release(&mut self, devices: &Devices, test: impl Fn(Binding) -> bool) {
        for action in 0..self.rows.len() {
            let row = &mut self.rows[action];
            if row.held {
                row.links
                    .iter_mut()
                    .for_each(|link| link.active = link.active && !test(link.binding));
                self.update(action, devices);
            }
        }
    }

    pub fn begin_event(&mut self) {
        for row in &mut self.rows {
            (row.just_pressed, row.just_repeated) = (false, false);
        }
    }

    pub fn repeat(&mut self, control: Control) {
        for row in &mut self.rows {
            row.just_repeated |= row.links.iter().any(|it| it.active && it.binding.has(control));
        }
    }

    /// Has a key that is in no binding count for menus as the key that the layout makes of it.
    pub fn type_as(&mut self, key: Key, logical: Key, repeat: bool, devices: &Devices) {
        if self.unbound != Some(key) || !self.heeds_input() {
            return;
        }
        for action in 0..self.rows.len() {
            let starts = |link: &Link| self.starts(link.binding, logical.into(), devices);
            if self.rows[action].links.iter().any(starts) {
                let row = &mut self.rows[action];
                (row.just_pressed, row.just_repeated) = (!repeat, repeat);
            }
        }
    }

    pub fn set_manual(&mut self, action: usize, value: f32, devices: &Devices) {
        self.rows[action].manual = if value > 0.0 && self.enabled { value.min(1.0) } else { 0.0 };
        self.update(action, devices);
    }

    /// Makes an action agree with what holds it.
    pub fn update(&mut self, action: usize, devices: &Devices) {
        let row = &mut self.rows[action];
        let held = row.manual >= 0.5 || row.links.iter().any(|link| link.active);
        if held == std::mem::replace(&mut row.held, held) {
            return;
        }
        if held {
            let latest = self.rows.iter().map(|row| row.order).max().unwrap_or(0);
            let struck = self.level(action, devices);
            let row = &mut self.rows[action];
            (row.presses, row.aged) = (row.presses.saturating_add(1), 0);
            (row.struck, row.order, row.just_pressed) = (struck, latest.saturating_add(1), true);
        } else {
            row.released = true;
        }
        self.backlog.push(action);
        self.changes.0.push(Change::edge(action, held));
    }

    /// How far the action is pushed at this moment.
    fn level(&self, action: usize, devices: &Devices) -> f32 {
        let level = |link: &Link| {
            let travel = link.binding.controls().filter_map(|part| devices.travel(part));
            match travel.reduce(f32::min) {
                travel if link.active => travel.unwrap_or(1.0),
                // A stick has a value before it is far enough to be down.
                Some(travel) if self.heeds_input() && self.leans(link.binding, devices) => travel,
                _ => 0.0,
            }
        };
        let row = &self.rows[action];
        if !row.held && devices.axes_rest() {
            return row.manual;
        }
        row.links.iter().map(level).fold(row.manual, f32::max)
    }

    /// Whether all of `binding` is off its rest, and no longer chord that includes it is.
    fn leans(&self, binding: Binding, devices: &Devices) -> bool {
        let moved = |binding: Binding| {
            binding.controls().all(|part| devices.held(part) || devices.travel(part).is_some())
        };
        moved(binding) && !self.bindings().any(|longer| binding.is_part_of(longer) && moved(longer))
    }

    pub fn value(&self, action: usize, devices: &Devices) -> f32 {
        let row = &self.rows[action];
        self.level(action, devices).max(if row.down() && !row.held { row.struck } else { 0.0 })
    }

    pub fn axis(&self, negative: usize, positive: usize, devices: &Devices) -> f32 {
        // A stick that only drifts is not down, so it loses to any key.
        let claim = |action: usize| {
            let row = &self.rows[action];
            (row.down().then_some(row.order), self.value(action, devices))
        };
        let (negative, positive) = (claim(negative), claim(positive));
        if negative > positive { -negative.1 } else { positive.1 }
    }

    /// Forgets what went down and up, and counts `ticks` more for all that is held.
    pub fn age(&mut self, ticks: u32) {
        for row in &mut self.rows {
            (row.released, row.presses) = (false, 0);
            if row.held {
                row.aged = row.aged.saturating_add(ticks);
            } else {
                (row.aged, row.order, row.struck) = (0, 0, 0.0);
            }
        }
    }

    pub fn end_tick(&mut self) {
        self.age(1);
        self.backlog.end_tick();
        self.changes.0.push(Change::Aged);
    }

    pub fn clear(&mut self) {
        self.age(0);
        self.backlog.clear();
        self.changes.0.push(Change::Cleared);
    }

    /// Numbers the presses from 1 again, so that the numbers do not tell how many there were.
    pub fn renumber(&mut self) {
        let mut orders: Vec<_> = self.rows.iter().map(|row| row.order).chain([0]).collect();
        orders.sort_unstable();
        orders.dedup();
        for row in &mut self.rows {
            row.order = orders.partition_point(|&order| order < row.order) as u32;
        }
    }
}
