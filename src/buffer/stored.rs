//! Serialising a history. Actions go by name, so that it outlives a change to the enum.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::History;
use super::edges::Edge;
use crate::{Named, Side};

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Those that are mentioned below, which go by their place in this list.
    actions: Vec<Cow<'static, str>>,
    directions: Option<[u8; 4]>,
    edges: Vec<Edge>,
    tick: u32,
    facing: Side,
    frozen: bool,
}

impl<A: Named, const N: usize> Serialize for History<A, N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut actions, mut places) = (Vec::new(), [None; 256]);
        let mut place = |action: usize| {
            *places[action].get_or_insert_with(|| {
                actions.push(A::ALL[action].name().into());
                (actions.len() - 1) as u8
            })
        };
        let directions = self.directions.map(|all| all.map(|action| place(action.index())));
        let edges = self.edges.iter().map(|it| Edge { action: place(it.action.into()), ..it });
        let (edges, History { tick, facing, frozen, .. }) = (edges.collect(), self);
        Stored { actions, directions, edges, tick: *tick, facing: *facing, frozen: *frozen }
            .serialize(to)
    }
}

/// An action that the game no longer has is left out.
impl<'de, A: Named, const N: usize> Deserialize<'de> for History<A, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(from)?;
        let find = |name: &Cow<str>| A::ALL.iter().copied().find(|action| action.name() == name);
        let actions: Vec<_> = stored.actions.iter().take(256).map(find).collect();
        let action = |place: u8| *actions.get(usize::from(place))?;
        let mut history = History::default();
        (history.tick, history.facing, history.frozen) =
            (stored.tick, stored.facing, stored.frozen);
        history.directions = stored.directions.and_then(|[left, right, up, down]| {
            Some([action(left)?, action(right)?, action(up)?, action(down)?])
        });
        for edge in stored.edges {
            if let Some(action) = action(edge.action) {
                history.set_held(action.index(), edge.is_down());
                history.edges.push(Edge { action: action.index() as u8, ..edge });
            }
        }
        Ok(history)
    }
}
