//! Keeps the last round, for the replay.

use crate::controls::Intent;
use crate::world::{Phase, World};

/// The round is kept up to this many ticks after it is decided, by when the loser has fallen.
const AFTERMATH: u32 = 45;

#[derive(Clone)]
pub struct Round {
    pub start: World,
    pub intents: Vec<[Intent; 2]>,
    /// After how many ticks of the round which player was hurt.
    pub hits: Vec<(u64, usize)>,
}

impl Round {
    fn starting(start: World) -> Round {
        Round { start, intents: Vec::new(), hits: Vec::new() }
    }
}

pub struct Rounds {
    current: Option<Round>,
    pub last: Option<Round>,
}

impl Rounds {
    pub fn new() -> Rounds {
        Rounds { current: Some(Round::starting(World::new())), last: None }
    }

    /// Takes a tick that will not be rolled back, and the world after it.
    pub fn note(&mut self, intents: [Intent; 2], world: &World) {
        if (world.phase, world.age) == (Phase::Intro, 0) {
            self.current = Some(Round::starting(world.clone()));
        } else if let Some(round) = &mut self.current {
            round.intents.push(intents);
            if world.spark.is_some_and(|spark| spark.tick == world.tick && !spark.guarded) {
                let hurt = (0..2).filter(|&player| world.fighters[player].was_just_hit());
                round.hits.extend(hurt.map(|player| (round.intents.len() as u64, player)));
            }
            if matches!(world.phase, Phase::Finish(_)) && world.age == AFTERMATH {
                self.last = self.current.take();
            }
        }
    }
}
