//! The rules. A run depends on its seed and each tick's [`Intent`] alone, and uses only arithmetic
//! that rounds alike on every machine.

use macroquad::math::{Vec2, vec2};
use macroquad::rand::RandGenerator;

use crate::enemies::{self, Enemy, Kind};

pub const FIELD: Vec2 = vec2(480.0, 640.0);
/// A kill within this many ticks of the last one keeps the chain going.
pub const CHAIN_TICKS: u32 = 150;
const START: Vec2 = vec2(240.0, 560.0);
const SHIP_SPEED: f32 = 4.5;
/// Far smaller than the ship looks, so that near misses are misses.
const SHIP_RADIUS: f32 = 4.0;

/// What the player wants in one tick.
pub struct Intent {
    /// At most 1 long.
    pub stick: Vec2,
    /// How far a finger pulled the ship.
    pub drag: Vec2,
    pub fire: bool,
    pub bomb: bool,
}

/// What there is to see and hear of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Shot,
    Hit(Vec2),
    Kill(Vec2, Kind, u32),
    Pickup(Vec2),
    Bomb(Vec2),
    Death(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gift {
    Power,
    Bomb,
    Life,
}

/// A thing that moves, and where it was a tick ago.
#[derive(Clone, Copy)]
pub struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
    before: Vec2,
}

impl Body {
    pub fn new(at: Vec2, velocity: Vec2) -> Body {
        Body { at, velocity, before: at }
    }

    pub fn step(&mut self) {
        (self.before, self.at) = (self.at, self.at + self.velocity);
    }

    /// Where to draw it, `fraction` of a tick on.
    pub fn blend(&self, fraction: f32) -> Vec2 {
        self.before.lerp(self.at, fraction)
    }

    fn touches(&self, other: &Body, reach: f32) -> bool {
        self.at.distance_squared(other.at) < reach * reach
    }

    fn is_within(&self, margin: f32) -> bool {
        self.at.clamp(Vec2::splat(-margin), FIELD + margin) == self.at
    }
}

#[derive(Default)]
pub struct World {
    pub ship: Option<Body>,
    pub shots: Vec<Body>,
    pub enemies: Vec<Enemy>,
    pub bullets: Vec<Body>,
    pub gifts: Vec<(Gift, Body)>,
    pub score: u32,
    pub lives: u32,
    pub bombs: u32,
    pub wave: u32,
    pub wave_ticks: u32,
    /// Ticks left in which the ship cannot be hit.
    pub shield: u32,
    pub chain_left: u32,
    chain: u32,
    kills: u32,
    power: u32,
    reload: u32,
    respawn: u32,
    cues: Vec<Cue>,
    seed: u64,
}

impl World {
    pub fn new(seed: u64) -> World {
        let ship = Some(Body::new(START, Vec2::ZERO));
        World { ship, lives: 3, bombs: 2, seed, ..World::default() }
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.chain / 6).min(9)
    }

    /// The last ship is lost, and its wreck has faded.
    pub fn is_over(&self) -> bool {
        self.lives == 0 && self.respawn == 0
    }

    pub fn tick(&mut self, intent: &Intent) -> Vec<Cue> {
        for count in [&mut self.shield, &mut self.chain_left, &mut self.reload, &mut self.respawn] {
            *count = count.saturating_sub(1);
        }
        if self.chain_left == 0 {
            self.chain = 0;
        }
        self.wave_ticks += 1;
        if self.enemies.is_empty() {
            (self.wave, self.wave_ticks) = (self.wave + 1, 0);
            let random = RandGenerator::new();
            random.srand(self.seed ^ (u64::from(self.wave) << 32));
            self.enemies = enemies::wave(self.wave, &random);
        }
        self.fly(intent);
        self.move_the_rest();
        self.land_shots();
        self.touch_ship();
        std::mem::take(&mut self.cues)
    }

    fn fly(&mut self, intent: &Intent) {
        if self.ship.is_none() && self.respawn == 0 && self.lives > 0 {
            (self.ship, self.shield) = (Some(Body::new(START, Vec2::ZERO)), 180);
        }
        let Some(ship) = &mut self.ship else { return };
        let to = ship.at + intent.stick * SHIP_SPEED + intent.drag;
        ship.velocity = to.clamp(vec2(16.0, 60.0), FIELD - 20.0) - ship.at;
        ship.step();
        if intent.fire && self.reload == 0 {
            let guns = 2 + self.power;
            for gun in 0..guns {
                let side = gun as f32 - (guns - 1) as f32 / 2.0;
                let muzzle = ship.at + vec2(side * 10.0, side.abs() * 6.0 - 16.0);
                self.shots.push(Body::new(muzzle, vec2(side.trunc() * 0.9, -13.0)));
            }
            self.reload = 8;
            self.cues.push(Cue::Shot);
        }
        if intent.bomb && self.bombs > 0 {
            (self.bombs, self.shield) = (self.bombs - 1, self.shield.max(60));
            self.bullets.clear();
            for enemy in self.enemies.iter_mut().filter(|enemy| enemy.body.is_within(0.0)) {
                enemy.hurt(30);
            }
            self.cues.push(Cue::Bomb(ship.at));
        }
    }

    fn move_the_rest(&mut self) {
        let target = self.ship.map_or(START, |ship| ship.at);
        for enemy in &mut self.enemies {
            enemy.tick(target, self.wave, &mut self.bullets);
        }
        self.enemies.retain(|enemy| enemy.body.is_within(80.0));
        let flies_on = |body: &mut Body| {
            body.step();
            body.is_within(16.0)
        };
        self.shots.retain_mut(flies_on);
        self.bullets.retain_mut(flies_on);
        self.gifts.retain_mut(|(_, body)| flies_on(body));
    }

    fn land_shots(&mut self) {
        self.shots.retain(|shot| {
            let struck = self.enemies.iter_mut().find(|enemy| {
                enemy.health > 0 && enemy.body.touches(shot, enemy.kind.radius() + 4.0)
            });
            let Some(enemy) = struck else { return true };
            enemy.hurt(1);
            self.cues.push(Cue::Hit(shot.at));
            // A long fight does not break the chain.
            self.chain_left = CHAIN_TICKS;
            false
        });
        let dead: Vec<_> = self.enemies.extract_if(.., |enemy| enemy.health == 0).collect();
        for Enemy { body, kind, .. } in dead {
            let points = kind.points() * self.multiplier();
            self.score = self.score.saturating_add(points);
            (self.chain, self.chain_left) = (self.chain + 1, CHAIN_TICKS);
            self.kills += 1;
            self.cues.push(Cue::Kill(body.at, kind, points));
            if kind == Kind::Boss {
                self.bullets.clear();
            }
            let gift = match self.kills % 48 {
                _ if kind == Kind::Boss => Gift::Life,
                8 | 32 => Gift::Power,
                44 => Gift::Bomb,
                _ => continue,
            };
            let at = body.at.clamp(Vec2::splat(16.0), FIELD - 16.0);
            self.gifts.push((gift, Body::new(at, vec2(0.0, 2.0))));
        }
    }

    fn touch_ship(&mut self) {
        let Some(ship) = self.ship else { return };
        for (gift, body) in self.gifts.extract_if(.., |(_, body)| body.touches(&ship, 30.0)) {
            match gift {
                Gift::Power if self.power < 3 => self.power += 1,
                Gift::Bomb if self.bombs < 5 => self.bombs += 1,
                Gift::Life if self.lives < 5 => self.lives += 1,
                _ => self.score = self.score.saturating_add(1000),
            }
            self.cues.push(Cue::Pickup(body.at));
        }
        let shot = self.bullets.iter().any(|bullet| bullet.touches(&ship, SHIP_RADIUS + 4.0));
        let rams = |enemy: &Enemy| enemy.body.touches(&ship, SHIP_RADIUS + enemy.kind.radius());
        if self.shield == 0 && (shot || self.enemies.iter().any(rams)) {
            (self.ship, self.lives, self.chain) = (None, self.lives - 1, 0);
            (self.power, self.bombs) = (self.power.saturating_sub(1), self.bombs.max(2));
            self.respawn = if self.lives == 0 { 150 } else { 75 };
            self.bullets.clear();
            self.cues.push(Cue::Death(ship.at));
        }
    }
}
