//! What the screens need of a match, and the match on one machine.

use allegretto::prelude::*;

use crate::bot::Bot;
use crate::controls::Intent;
use crate::rounds::{Round, Rounds};
use crate::world::World;

/// How an online match is connected.
#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, reason = "a build with no netplay makes none")]
pub enum Connection {
    Waiting,
    Playing,
    Silent,
    Ended(String),
}

pub trait Bout {
    /// Plays a tick with the input of the players at this machine.
    fn tick(&mut self, clock: &Timer, intents: [Intent; 2]);
    fn world(&self) -> &World;
    fn last_round(&self) -> Option<&Round>;
    fn names(&self) -> [&'static str; 2];

    /// `None` for a match on one machine.
    fn connection(&self) -> Option<&Connection> {
        None
    }

    /// A line for the corner of the screen.
    fn footnote(&self) -> String {
        String::new()
    }
}

pub struct Local {
    world: World,
    rounds: Rounds,
    bots: [Option<Bot>; 2],
}

impl Local {
    /// A bot takes the place of a player who has not joined.
    pub fn new(joined: [bool; 2], seed: u64) -> Local {
        let bots = [0, 1].map(|player| (!joined[player]).then(|| Bot::new(player, seed)));
        Local { world: World::new(), rounds: Rounds::new(), bots }
    }
}

impl Bout for Local {
    fn tick(&mut self, _: &Timer, intents: [Intent; 2]) {
        let intents = [0, 1].map(|i| self.bots[i].as_mut().map_or(intents[i], Bot::play));
        self.world.tick(intents);
        self.rounds.note(intents, &self.world);
        self.bots.iter_mut().flatten().for_each(|bot| bot.see(&self.world));
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn last_round(&self) -> Option<&Round> {
        self.rounds.last.as_ref()
    }

    fn names(&self) -> [&'static str; 2] {
        [0, 1].map(|i| if self.bots[i].is_some() { "BOT" } else { ["PLAYER 1", "PLAYER 2"][i] })
    }
}
