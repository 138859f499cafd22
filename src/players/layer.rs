//! The layer behind `Players`: it hands each step to every player's actions, and seats the players.

use std::cell::RefCell;
use std::rc::Rc;

use super::seating::{Pads, Seating};
use crate::actions::{Action, Binding, Control, Tracker, decode, encode, layer_name};
use crate::{Event, Layer, MAX_PADS, Step};

/// The real players' seating, set aside during a replay.
struct Own {
    seating: Seating,
    /// The game has taken an event of the replay, so its calls are the recorded run's.
    playing: bool,
}

pub(super) struct Room<A> {
    pub seating: Seating,
    own: Option<Own>,
    pads: Pads,
    players: Vec<Rc<RefCell<Tracker<A>>>>,
    /// It has had its first step, so any further restore is a replay's.
    started: bool,
    changed: bool,
}

/// Stands in for the system's number, which a recording of format 1 lacks.
fn unnumbered(slot: usize) -> u32 {
    u32::MAX - slot as u32
}

impl<A: Action> Room<A> {
    pub fn new(players: Vec<Rc<RefCell<Tracker<A>>>>) -> Room<A> {
        let (seating, pads) = (Seating::new(players.len()), [None; MAX_PADS]);
        let room = Room { seating, own: None, pads, players, started: false, changed: false };
        room.route();
        room
    }

    /// Makes one of the game's calls to the seating.
    pub fn edit(&mut self, call: impl FnOnce(&mut Seating, &Pads)) {
        let own = self.own.as_mut().filter(|own| !own.playing);
        let seating = own.map_or(&mut self.seating, |own| &mut own.seating);
        let before = (seating.seats.clone(), seating.joining);
        call(seating, &self.pads);
        self.changed |= before.0 != seating.seats || before.1 != seating.joining;
        self.route();
    }

    /// This follows the game's screen, and so outlasts a replay.
    pub fn set_joining(&mut self, joining: bool) {
        self.own.iter_mut().for_each(|own| own.seating.joining = joining);
        if joining != self.seating.joining {
            self.edit(|seating, _| seating.joining = joining);
        }
    }

    fn is_listening(&self) -> bool {
        self.players.iter().any(|player| player.borrow().state.listening().is_some())
    }

    /// Tells each player's actions which devices to heed.
    pub fn route(&self) {
        let listening = self.is_listening();
        for (player, seat) in self.players.iter().zip(&self.seating.seats) {
            let mut player = player.borrow_mut();
            // One who has no pad may show a button on any that is free.
            let borrows = seat.slot.is_none() && player.state.listening().is_some();
            let heeds =
                |slot| seat.slot == Some(slot) || borrows && self.seating.owner(slot).is_none();
            player.edit(|state| state.heed_pads(std::array::from_fn(heeds)));
            player.edit(|state| state.set_muted(listening || !seat.joined));
        }
    }

    fn seat(&mut self, event: &Event) {
        let binds = |player: usize, test: &dyn Fn(Binding) -> bool| {
            self.players[player].borrow().state.binds(test)
        };
        let control = match *event {
            Event::KeyDown(down) => Control::Key(down.key),
            Event::MouseDown(click) => Control::Mouse(click.button),
            Event::PadDown(click) if self.pads.get(click.pad).is_some_and(Option::is_some) => {
                let use_pads = |player| binds(player, &Binding::is_pad);
                return self.seating.pad_pressed(click.pad, &self.pads, use_pads);
            }
            _ => return,
        };
        // The keys of a password are never down, so they join nobody.
        let is_held = |player: usize| self.players[player].borrow().state.has_down(control);
        let uses = |binding: Binding| binding.has(control) || binding.clashes(control.into());
        self.seating.key_pressed(|it| is_held(it) && binds(it, &uses));
    }

    fn follow_pads(&mut self, step: &Step) {
        match *step {
            Step::Restore(ref input) => {
                let number = |slot| input.pad(slot).is_connected().then(|| unnumbered(slot));
                self.pads = std::array::from_fn(number);
            }
            Step::PadDevice(slot, device) if slot < MAX_PADS => {
                self.pads = self.pads.map(|pad| pad.filter(|&pad| pad != device));
                self.pads[slot] = Some(device);
            }
            Step::Event(_, Event::PadConnected(slot)) if slot < MAX_PADS => {
                self.pads[slot].get_or_insert(unnumbered(slot));
            }
            Step::Event(_, Event::PadDisconnected(slot)) if slot < MAX_PADS => {
                self.pads[slot] = None
            }
            _ => {}
        }
    }

    fn set_aside(&mut self) {
        self.own.get_or_insert_with(|| Own { seating: self.seating.clone(), playing: false });
    }

    fn end_replay(&mut self) {
        self.own.take().into_iter().for_each(|own| self.seating = own.seating);
    }
}

impl<A: Action> Layer for Room<A> {
    fn name(&self) -> String {
        layer_name::<A>("Players")
    }

    fn step(&mut self, step: &Step) {
        // The game may have begun or ended listening without going through `Players`.
        self.route();
        let listening = self.is_listening();
        // Before anyone joins, so that the press which joins does nothing else.
        self.players.iter().for_each(|player| player.borrow_mut().step(step));
        self.follow_pads(step);
        match step {
            Step::Restore(_) if std::mem::replace(&mut self.started, true) => {
                self.end_replay();
                self.set_aside();
            }
            Step::Event(_, event) => {
                if let Event::ReplayEnd = event {
                    self.end_replay();
                }
                self.own.iter_mut().for_each(|own| own.playing = true);
                self.seating.find_pads(&self.pads);
                if !listening {
                    self.seat(event);
                }
            }
            _ => {}
        }
        self.route();
    }

    fn save(&self) -> Vec<u8> {
        let players: Vec<_> = self.players.iter().map(|player| player.borrow().save()).collect();
        encode(&(&self.seating, players))
    }

    fn load(&mut self, bytes: &[u8]) {
        let Some((mut seating, stored)) = decode::<(Seating, Vec<Vec<u8>>)>(bytes) else { return };
        self.set_aside();
        seating.fit(self.players.len());
        self.seating = seating;
        self.players.iter().zip(stored).for_each(|(player, it)| player.borrow_mut().load(&it));
        self.route();
    }

    fn take_changed(&mut self) -> bool {
        let own = std::mem::take(&mut self.changed);
        self.players.iter().fold(own, |any, player| player.borrow_mut().take_changed() | any)
    }
}
