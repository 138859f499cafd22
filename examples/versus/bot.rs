//! A seeded opponent. It makes the same values as a player's keys do, motions and all.

use std::collections::VecDeque;

use crate::controls::{Act, Intent};
use crate::fighter::UNIT;
use crate::world::{Phase, World};

/// It acts on what it saw this many ticks ago. Online, a tick that old is always confirmed, so the
/// bot plays the same match however the packets travel.
const REACTION: usize = 14;

/// A direction as on a number pad (6 is forward, 2 down), how long to hold it, and a button to tap.
type Step = (u8, u32, Option<Act>);

const PUNCH: Option<Act> = Some(Act::Punch);
const KICK: Option<Act> = Some(Act::Kick);
const WAIT: &[Step] = &[(5, 12, None)];
const WALK: &[Step] = &[(6, 20, None)];
const DASH: &[Step] = &[(6, 2, None), (5, 2, None), (6, 2, None), (5, 10, None)];
const GUARD: &[Step] = &[(1, 24, None)];
const JAB: &[Step] = &[(5, 16, PUNCH)];
const HIGH_KICK: &[Step] = &[(5, 28, KICK)];
const SWEEP: &[Step] = &[(2, 2, None), (2, 34, KICK)];
const JUMP_IN: &[Step] = &[(9, 3, None), (5, 22, None), (5, 18, KICK)];
const FIREBALL: &[Step] = &[(2, 3, None), (3, 3, None), (6, 3, PUNCH), (5, 34, None)];
const UPPERCUT: &[Step] = &[(6, 2, None), (2, 2, None), (3, 2, PUNCH), (5, 40, None)];
const RUSH: &[Step] = &[(1, 60, None), (6, 3, KICK), (5, 30, None)];
const COMBO: &[Step] = &[(2, 6, PUNCH), (3, 3, None), (6, 3, PUNCH), (5, 30, None)];

#[derive(Clone, Copy)]
struct Sight {
    phase: Phase,
    /// From the bot to the other fighter, in pixels.
    gap: i32,
    foe_in_air: bool,
    fireball_comes: bool,
}

pub struct Bot {
    player: usize,
    random: fastrand::Rng,
    sights: VecDeque<Sight>,
    plan: &'static [Step],
    /// Ticks spent on the plan's first step.
    age: u32,
    intent: Intent,
}

impl Bot {
    /// A bot for a match that starts now.
    pub fn new(player: usize, seed: u64) -> Bot {
        let start = Sight { phase: Phase::Intro, gap: 0, foe_in_air: false, fireball_comes: false };
        let (random, sights) = (fastrand::Rng::with_seed(seed), [start; REACTION].into());
        Bot { player, random, sights, plan: &[], age: 0, intent: Intent::default() }
    }

    /// Shows it the world after a tick.
    pub fn see(&mut self, world: &World) {
        let (me, foe) = (&world.fighters[self.player], &world.fighters[1 - self.player]);
        self.sights.push_back(Sight {
            phase: world.phase,
            gap: (foe.x - me.x) / UNIT,
            foe_in_air: foe.y > 0 && foe.height().is_some(),
            fireball_comes: world.fireballs[1 - self.player].is_some(),
        });
    }

    /// What it does in the next tick.
    pub fn play(&mut self) -> Intent {
        let sight = self.sights.pop_front().expect("the bot is shown every tick");
        if self.plan.is_empty() {
            self.plan = self.choose(sight);
        }
        let (direction, ticks, button) = self.plan[0];
        let (column, row) = (i32::from(direction - 1) % 3 - 1, i32::from(direction - 1) / 3 - 1);
        let right = if sight.gap < 0 { -column } else { column };
        self.intent = self.intent.predict();
        self.intent.hold(Act::Left, right < 0);
        self.intent.hold(Act::Right, right > 0);
        self.intent.hold(Act::Down, row < 0);
        self.intent.hold(Act::Up, row > 0);
        if let (0, Some(button)) = (self.age, button) {
            self.intent.tap(button);
        }
        self.age += 1;
        if self.age == ticks {
            (self.plan, self.age) = (&self.plan[1..], 0);
        }
        self.intent
    }

    fn choose(&mut self, sight: Sight) -> &'static [Step] {
        let plans: &[_] = match sight.gap.abs() {
            _ if matches!(sight.phase, Phase::Over { .. }) => &[JAB],
            _ if sight.phase != Phase::Fight => &[WAIT],
            _ if sight.fireball_comes => &[GUARD, JUMP_IN, FIREBALL],
            ..220 if sight.foe_in_air => &[UPPERCUT, UPPERCUT, WAIT],
            ..115 => &[JAB, COMBO, COMBO, HIGH_KICK, SWEEP, GUARD, UPPERCUT],
            115..160 => &[HIGH_KICK, SWEEP, WALK, GUARD],
            160..300 => &[WALK, WALK, DASH, JUMP_IN, JUMP_IN, RUSH, FIREBALL],
            _ => &[WALK, WALK, DASH, FIREBALL, WAIT],
        };
        // Not `usize`, whose random numbers differ between 32 and 64 bits.
        plans[self.random.u32(..plans.len() as u32) as usize]
    }
}
