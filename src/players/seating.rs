//! Who has joined, and with which gamepad: plain data.

use std::collections::VecDeque;

use crate::MAX_PADS;

/// How many events wait for the game. Past that, the oldest goes.
const MAX_EVENTS: usize = 64;

/// The system's number for the gamepad in each slot.
pub(super) type Pads = [Option<u32>; MAX_PADS];

/// Something that happened to the player of this number, from [`Players::poll`](super::Players::poll).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PlayerEvent {
    /// They pressed a key or a button to join.
    Joined(usize),
    /// Their gamepad is gone. Most games pause.
    PadLost(usize),
    /// Their gamepad is back, or they took up another.
    PadFound(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Seat {
    pub joined: bool,
    /// The system's number for their gamepad, which is kept while it is away.
    pub device: Option<u32>,
    pub slot: Option<usize>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Seating {
    pub seats: Vec<Seat>,
    pub joining: bool,
    pub events: VecDeque<PlayerEvent>,
}

impl Seating {
    pub fn new(players: usize) -> Seating {
        let (seats, events) = (vec![Seat::default(); players], VecDeque::with_capacity(MAX_EVENTS));
        Seating { seats, joining: true, events }
    }

    /// Has a loaded seating speak of this many players and no others.
    pub fn fit(&mut self, players: usize) {
        use PlayerEvent::{Joined, PadFound, PadLost};
        self.seats.resize(players, Seat::default());
        self.events
            .retain(|&(Joined(player) | PadLost(player) | PadFound(player))| player < players);
    }

    fn tell(&mut self, event: PlayerEvent) {
        if self.events.len() >= MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }

    pub fn owner(&self, slot: usize) -> Option<usize> {
        self.seats.iter().position(|seat| seat.slot == Some(slot))
    }

    /// Finds each player's gamepad again.
    pub fn find_pads(&mut self, pads: &Pads) {
        for player in 0..self.seats.len() {
            let seat = &mut self.seats[player];
            let slot = seat.device.and_then(|_| pads.iter().position(|&pad| pad == seat.device));
            match (std::mem::replace(&mut seat.slot, slot), slot) {
                (Some(_), None) => self.tell(PlayerEvent::PadLost(player)),
                (None, Some(_)) => self.tell(PlayerEvent::PadFound(player)),
                _ => {}
            }
        }
    }

    /// Gives a player the gamepad in `slot`, or none. Whoever had it gets theirs.
    pub fn set_pad(&mut self, player: usize, slot: Option<usize>, pads: &Pads) {
        let device = slot.and_then(|slot| *pads.get(slot)?);
        let (old, slot) = (self.seats[player], slot.filter(|_| device.is_some()));
        if let Some(other) = slot.and_then(|slot| self.owner(slot)) {
            self.seats[other] = Seat { joined: self.seats[other].joined, ..old };
        }
        self.seats[player] = Seat { device, slot, ..old };
    }

    /// A key or mouse button went down, which is among the bindings of the players that `use_it`.
    pub fn key_pressed(&mut self, use_it: impl Fn(usize) -> bool) {
        let users = (0..self.seats.len()).filter(|&player| self.joining && use_it(player));
        // A key that several share, as for the pause, is that of one who plays already.
        if let Some(player) = users.min_by_key(|&player| !self.seats[player].joined) {
            self.join(player);
        }
    }

    /// A button of the gamepad in `slot` went down. Only the players that `use_pads` can get it.
    pub fn pad_pressed(&mut self, slot: usize, pads: &Pads, use_pads: impl Fn(usize) -> bool) {
        if self.owner(slot).is_some() {
            return;
        }
        let claim = |player: usize| match self.seats[player] {
            Seat { slot: Some(_), .. } => None,
            Seat { joined: false, .. } => self.joining.then_some(0),
            Seat { device: Some(_), .. } => Some(1),
            Seat { device: None, .. } => self.joining.then_some(2),
        };
        let players = (0..self.seats.len()).filter(|&player| use_pads(player));
        if let Some((_, player)) = players.filter_map(|it| Some((claim(it)?, it))).min() {
            self.set_pad(player, Some(slot), pads);
            if !self.join(player) {
                self.tell(PlayerEvent::PadFound(player));
            }
        }
    }

    /// False if they had joined already.
    fn join(&mut self, player: usize) -> bool {
        let new = !std::mem::replace(&mut self.seats[player].joined, true);
        if new {
            self.tell(PlayerEvent::Joined(player));
        }
        new
    }
}
