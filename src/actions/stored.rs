//! Serialising the state of actions. They go by name, so that it outlives a change to the enum.

use std::borrow::Cow;
use std::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::capture::Listener;
use super::devices::Devices;
use super::table::Table;
use super::{Action, ActionState, Binding, Control, MAX_ACTIONS};

/// More bindings than a bindings file can give.
const MAX_LINKS: usize = 32 * MAX_ACTIONS;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// The name of each row of the table.
    actions: Vec<Cow<'a, str>>,
    devices: Cow<'a, Devices>,
    table: Cow<'a, Table>,
}

impl<A: Action> Serialize for ActionState<A> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let actions = A::ALL.iter().map(|action| action.name().into()).collect();
        let (devices, table) = (Cow::Borrowed(&self.devices), Cow::Borrowed(&self.table));
        Stored { actions, devices, table }.serialize(to)
    }
}

/// An action that the game no longer has is left out, and a new one has its default bindings.
impl<'de, A: Action> Deserialize<'de> for ActionState<A> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Stored { actions, devices, table } = Stored::deserialize(from)?;
        let (devices, old) = (devices.into_owned(), table.into_owned());
        if actions.len() != old.rows.len() || !devices.is_valid() || !is_valid(&old) {
            return Err(D::Error::custom("the state of the actions is damaged"));
        }
        let find = |name: &Cow<str>| A::ALL.iter().position(|action| action.name() == name);
        let places: Vec<_> = actions.iter().map(find).collect();
        let place = |old: usize| *places.get(old)?;
        if places.iter().all(Option::is_none) {
            return Err(D::Error::custom("the state is of other actions"));
        }
        let mut table = ActionState::<A>::default().table;
        for (at, row) in old.rows.into_iter().enumerate() {
            place(at).into_iter().zip([row]).for_each(|(at, row)| table.rows[at] = row);
        }
        old.backlog
            .0
            .iter()
            .filter_map(|&at| place(at.into()))
            .for_each(|at| table.backlog.push(at));
        table.listener =
            old.listener.and_then(|it| Some(Listener { action: place(it.action)?, ..it }));
        table.captured = old.captured.and_then(|(action, binding)| Some((place(action)?, binding)));
        (table.enabled, table.muted, table.unbound) = (old.enabled, old.muted, old.unbound);
        Ok(ActionState { devices, table, of: PhantomData })
    }
}

fn is_valid(table: &Table) -> bool {
    table.rows.iter().map(|row| row.links.len()).sum::<usize>() <= MAX_LINKS
        && table.rows.iter().all(|row| {
            (0.0..=1.0).contains(&row.manual)
                && row.struck.is_finite()
                && row.held == (row.manual >= 0.5 || row.links.iter().any(|link| link.active))
        })
}

impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.controls().collect::<Vec<_>>().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Binding, D::Error> {
        let mut controls = Vec::<Control>::deserialize(from)?.into_iter();
        let chord = controls.next().and_then(|first| controls.try_fold(first.into(), Binding::and));
        chord.ok_or_else(|| D::Error::custom("a binding has no controls, or too many"))
    }
}
