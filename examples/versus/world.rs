//! The match: rounds, and what the fighters do to each other. It is a plain value that only
//! [`World::tick`] changes, which is all that rollback and seeking need.

use serde::Serialize;

use crate::attacks::Attack;
use crate::controls::{Act, Intent};
use crate::fighter::{Fighter, HALF_WIDTH, State, UNIT};

pub const HZ: u32 = 60;
pub const WIDTH: i32 = 960 * UNIT;
pub const WINS_NEEDED: u32 = 2;
pub const INTRO_TICKS: u32 = 90;
pub const FINISH_TICKS: u32 = 200;
pub const FIREBALL_HEIGHT: i32 = 108 * UNIT;
const FIREBALL_RADIUS: i32 = 20 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Intro,
    Fight,
    /// The round is decided. `None` is a draw.
    Finish(Option<usize>),
    /// The match is decided, and starts again when both have pressed punch.
    Over {
        winner: usize,
        ready: [bool; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fireball {
    pub x: i32,
    pub facing: i32,
}

/// Where the last hit landed, for the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spark {
    pub x: i32,
    pub y: i32,
    pub tick: u64,
    pub guarded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct World {
    pub tick: u64,
    pub phase: Phase,
    /// Ticks in this phase.
    pub age: u32,
    pub round: u32,
    pub wins: [u32; 2],
    pub ticks_left: u32,
    pub fighters: [Fighter; 2],
    pub fireballs: [Option<Fireball>; 2],
    pub spark: Option<Spark>,
    /// For how many more ticks all stands still after a hit.
    pub hit_stop: u32,
}

impl World {
    pub fn new() -> World {
        World {
            tick: 0,
            phase: Phase::Intro,
            age: 0,
            round: 1,
            wins: [0; 2],
            ticks_left: 60 * HZ,
            fighters: [Fighter::new(300 * UNIT, 1), Fighter::new(WIDTH - 300 * UNIT, -1)],
            fireballs: [None; 2],
            spark: None,
            hit_stop: 0,
        }
    }

    pub fn tick(&mut self, intents: [Intent; 2]) {
        self.tick += 1;
        for (fighter, intent) in self.fighters.iter_mut().zip(intents) {
            // What is pressed during hit-stop is still fresh when it ends.
            fighter.history.set_frozen(self.hit_stop > 0);
            fighter.history.push(intent);
        }
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
            return;
        }
        self.age = self.age.saturating_add(1);
        self.move_fighters();
        self.move_fireballs();
        if self.phase == Phase::Fight {
            self.ticks_left -= 1;
            self.land_hits();
        }
        self.referee(intents);
    }

    fn move_fighters(&mut self) {
        let places = self.fighters.each_ref().map(|fighter| fighter.x);
        for (player, fighter) in self.fighters.iter_mut().enumerate() {
            let towards = (places[1 - player] - fighter.x).signum();
            if fighter.is_free() && towards != 0 {
                fighter.face(towards);
            }
            match self.phase {
                Phase::Fight => fighter.obey(self.fireballs[player].is_none()),
                Phase::Finish(Some(winner))
                    if winner == player && self.age > 50 && fighter.is_free() =>
                {
                    fighter.enter(State::Cheering);
                }
                _ => {}
            }
            fighter.advance();
            fighter.x = fighter.x.clamp(2 * HALF_WIDTH, WIDTH - 2 * HALF_WIDTH);
        }

        // Two bodies push each other apart, unless one jumps over.
        let [a, b] = &mut self.fighters;
        if (a.x - b.x).abs() < 2 * HALF_WIDTH && (a.y - b.y).abs() < 100 * UNIT {
            let side = if a.x == b.x { a.facing } else { (b.x - a.x).signum() };
            let middle = WIDTH / 2 + (a.x + b.x - WIDTH) / 2;
            let middle = middle.clamp(3 * HALF_WIDTH, WIDTH - 3 * HALF_WIDTH);
            (a.x, b.x) = (middle - side * HALF_WIDTH, middle + side * HALF_WIDTH);
        }
    }

    fn move_fireballs(&mut self) {
        for (fighter, slot) in self.fighters.iter().zip(&mut self.fireballs) {
            if let Some(ball) = slot {
                ball.x += ball.facing * 8 * UNIT;
            } else if fighter.attack_at_work() == Some(Attack::Fireball) {
                let Fighter { x, facing, .. } = *fighter;
                *slot = Some(Fireball { x: x + facing * 80 * UNIT, facing });
            }
            slot.take_if(|ball| (ball.x - WIDTH / 2).abs() > WIDTH / 2 + 4 * FIREBALL_RADIUS);
        }
        if let [Some(a), Some(b)] = self.fireballs
            && (a.x - b.x).abs() < 2 * FIREBALL_RADIUS
        {
            let (x, y) = ((a.x + b.x) / 2, FIREBALL_HEIGHT);
            self.spark = Some(Spark { x, y, tick: self.tick, guarded: true });
            self.fireballs = [None; 2];
        }
    }

    /// The attack of `player` that touches the other fighter, which way it pushes, and how high.
    fn contact(&self, player: usize) -> Option<(Attack, i32, i32)> {
        let (me, foe) = (&self.fighters[player], &self.fighters[1 - player]);
        let top = foe.y + foe.height()?;
        if let Some(ball) = self.fireballs[player]
            && (ball.x - foe.x).abs() < FIREBALL_RADIUS + HALF_WIDTH
            && (foe.y..top).contains(&FIREBALL_HEIGHT)
        {
            return Some((Attack::Fireball, ball.facing, FIREBALL_HEIGHT));
        }
        let attack = me.attack_at_work().filter(|&attack| attack != Attack::Fireball)?;
        let frames = attack.frames();
        let ahead = (foe.x - me.x) * me.facing;
        let low = foe.y.max(me.y + frames.heights.0 * UNIT);
        let high = top.min(me.y + frames.heights.1 * UNIT);
        let touches =
            (-HALF_WIDTH..frames.reach * UNIT + HALF_WIDTH).contains(&ahead) && low < high;
        touches.then_some((attack, me.facing, (low + high) / 2))
    }

    fn land_hits(&mut self) {
        // Both are found before either lands, so that player 1 does not win every trade.
        let contacts = [0, 1].map(|player| self.contact(player));
        for (player, contact) in contacts.into_iter().enumerate() {
            let Some((attack, push, y)) = contact else { continue };
            let me = &mut self.fighters[player];
            if attack == Attack::Fireball {
                self.fireballs[player] = None;
            } else if let State::Attacking { has_hit, .. } = &mut me.state {
                *has_hit = true;
                // The recoil keeps a fighter in the corner from being hit for ever.
                if me.y == 0 {
                    me.speed.0 = -push * 40;
                }
            }
            let foe = &mut self.fighters[1 - player];
            let guarded = foe.suffer(attack, push);
            self.spark = Some(Spark { x: foe.x - push * HALF_WIDTH, y, tick: self.tick, guarded });
            let stop = if foe.health == 0 { 30 } else { 6 + attack.frames().damage as u32 / 2 };
            self.hit_stop = self.hit_stop.max(stop);
        }
    }

    fn referee(&mut self, intents: [Intent; 2]) {
        let [a, b] = self.fighters.each_ref().map(|fighter| fighter.health);
        let next = match &mut self.phase {
            Phase::Intro if self.age >= INTRO_TICKS => Phase::Fight,
            Phase::Fight if a == 0 || b == 0 || self.ticks_left == 0 => {
                let winner = (a != b).then_some(usize::from(b > a));
                winner.inspect(|&winner| self.wins[winner] += 1);
                Phase::Finish(winner)
            }
            Phase::Finish(winner) if self.age >= FINISH_TICKS => {
                match winner.filter(|&winner| self.wins[winner] == WINS_NEEDED) {
                    Some(winner) => Phase::Over { winner, ready: [false; 2] },
                    None => {
                        let World { tick, wins, round, .. } = *self;
                        return *self = World { tick, wins, round: round + 1, ..World::new() };
                    }
                }
            }
            Phase::Over { ready, .. } => {
                *ready = [0, 1].map(|player| ready[player] || intents[player].pressed(Act::Punch));
                if *ready == [true; 2] {
                    *self = World { tick: self.tick, ..World::new() };
                }
                return;
            }
            _ => return,
        };
        (self.phase, self.age) = (next, 0);
    }
}
