//! One fighter: from the history of their input to what they do.

use allegretto::Side;
use allegretto::buffer::{History, Motion};
use serde::Serialize;

use crate::attacks::{Attack, Guard};
use crate::controls::Act;

/// Places and speeds are whole numbers of this part of a pixel. Floats could differ between machines.
pub const UNIT: i32 = 16;
pub const FULL_HEALTH: i32 = 100;
pub const HALF_WIDTH: i32 = 35 * UNIT;
const GRAVITY: i32 = 15;
/// A press counts for this many ticks, so that one that is a little early is not lost.
const LENIENCE: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum State {
    Standing,
    Crouching,
    Jumping,
    Dashing,
    Attacking { attack: Attack, has_hit: bool },
    Guarding { low: bool, ticks: u32 },
    Hurt { ticks: u32 },
    Falling,
    Down,
    Cheering,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fighter {
    pub history: History<Act>,
    pub state: State,
    /// Ticks in this state.
    pub age: u32,
    pub x: i32,
    /// Above the floor.
    pub y: i32,
    pub speed: (i32, i32),
    /// 1 for right, -1 for left.
    pub facing: i32,
    pub health: i32,
    /// The health before the hits that the fighter has yet to recover from, and how many those are.
    pub health_before: i32,
    pub hits_taken: u32,
}

impl Fighter {
    pub fn new(x: i32, facing: i32) -> Fighter {
        let mut fighter = Fighter {
            history: History::new().with_directions(Act::Left, Act::Right, Act::Up, Act::Down),
            state: State::Standing,
            age: 0,
            x,
            y: 0,
            speed: (0, 0),
            facing,
            health: FULL_HEALTH,
            health_before: FULL_HEALTH,
            hits_taken: 0,
        };
        fighter.face(facing);
        fighter
    }

    pub fn face(&mut self, facing: i32) {
        self.facing = facing;
        self.history.set_facing(if facing > 0 { Side::Right } else { Side::Left });
    }

    pub fn is_free(&self) -> bool {
        matches!(self.state, State::Standing | State::Crouching)
    }

    /// True from a hit to the end of its hit-stop.
    pub fn was_just_hit(&self) -> bool {
        self.age == 0 && matches!(self.state, State::Hurt { .. } | State::Falling)
    }

    pub fn enter(&mut self, state: State) {
        if self.state != state {
            (self.state, self.age) = (state, 0);
        }
    }

    /// Starts what the player asks for, if the fighter can.
    pub fn obey(&mut self, may_throw: bool) {
        let attack = match self.state {
            State::Standing | State::Crouching => self.special(may_throw).or_else(|| self.normal()),
            State::Dashing => self.special(may_throw),
            // A plain attack that has hit can be cut short by a special one.
            State::Attacking { attack, has_hit: true } if !attack.is_special() && self.y == 0 => {
                self.special(may_throw)
            }
            State::Jumping => self.normal().map(|_| Attack::FlyingKick),
            _ => None,
        };
        if let Some(attack) = attack {
            self.enter(State::Attacking { attack, has_hit: false });
        } else if self.is_free() {
            self.walk();
        }
    }

    fn special(&mut self, may_throw: bool) -> Option<Attack> {
        // The uppercut is first, as its motion can hold a quarter circle.
        let specials = [
            (Attack::Uppercut, Motion::DRAGON_PUNCH, Act::Punch),
            (Attack::Fireball, Motion::QUARTER_CIRCLE_FORWARD, Act::Punch),
            (Attack::Rush, Motion::CHARGE_BACK_FORWARD, Act::Kick),
        ];
        specials.into_iter().find_map(|(attack, motion, button)| {
            let allowed = may_throw || attack != Attack::Fireball;
            (allowed && self.history.take_motion(motion, button, LENIENCE)).then_some(attack)
        })
    }

    fn normal(&mut self) -> Option<Attack> {
        let low = self.history.direction().y() > 0;
        if self.history.take(Act::Punch, LENIENCE) {
            Some(if low { Attack::LowJab } else { Attack::Jab })
        } else if self.history.take(Act::Kick, LENIENCE) {
            Some(if low { Attack::Sweep } else { Attack::Kick })
        } else {
            None
        }
    }

    fn walk(&mut self) {
        let direction = self.history.direction();
        let forward = direction.x();
        let dashes = [(Motion::DASH_FORWARD, 170), (Motion::DASH_BACK, -150)];
        let dash = dashes.into_iter().find(|dash| self.history.take_motion(dash.0, None, 2));
        // A tap too short to be held at any tick still jumps.
        let (state, speed) = if self.history.take(Act::Up, 2) || direction.y() < 0 {
            (State::Jumping, (forward * 80, 300))
        } else if direction.y() > 0 {
            (State::Crouching, (0, 0))
        } else if let Some((_, speed)) = dash {
            (State::Dashing, (speed, 0))
        } else {
            (State::Standing, (forward * if forward > 0 { 62 } else { 48 }, 0))
        };
        self.enter(state);
        self.speed = (speed.0 * self.facing, speed.1);
    }

    /// Lets a tick pass.
    pub fn advance(&mut self) {
        self.age = self.age.saturating_add(1);
        match self.attack_at_work() {
            Some(Attack::Uppercut) if self.y == 0 => self.speed = (40 * self.facing, 270),
            Some(Attack::Rush) => self.speed.0 = 190 * self.facing,
            _ => {}
        }
        self.x += self.speed.0;
        self.y += self.speed.1;
        let landed = self.y <= 0 && self.speed.1 < 0;
        if self.y > 0 {
            self.speed.1 -= GRAVITY;
        } else {
            (self.y, self.speed) = (0, (self.speed.0 * 7 / 8, 0));
        }

        let is_over = match self.state {
            State::Jumping | State::Attacking { attack: Attack::FlyingKick, .. } => landed,
            State::Dashing => self.age >= 14,
            State::Attacking { attack, .. } => {
                let frames = attack.frames();
                self.age >= frames.startup + frames.active + frames.recovery
            }
            State::Guarding { ticks, .. } | State::Hurt { ticks } => self.age >= ticks,
            State::Down => self.age >= 40 && self.health > 0,
            _ => false,
        };
        if landed && self.state == State::Falling {
            self.enter(State::Down);
            self.health_before = self.health;
        } else if is_over {
            let low = self.history.direction().y() > 0;
            self.enter(if low { State::Crouching } else { State::Standing });
            (self.health_before, self.hits_taken) = (self.health, 0);
        }
    }

    /// The attack that is in its active ticks and has not hit yet.
    pub fn attack_at_work(&self) -> Option<Attack> {
        let State::Attacking { attack, has_hit: false } = self.state else { return None };
        let frames = attack.frames();
        (frames.startup..frames.startup + frames.active).contains(&self.age).then_some(attack)
    }

    /// How tall the fighter is to an attack. `None` while they cannot be hit.
    pub fn height(&self) -> Option<i32> {
        match self.state {
            State::Falling | State::Down => None,
            State::Attacking { attack: Attack::Uppercut, .. } if self.age < 8 => None,
            State::Crouching
            | State::Guarding { low: true, .. }
            | State::Attacking { attack: Attack::LowJab | Attack::Sweep, .. } => Some(115 * UNIT),
            _ => Some(170 * UNIT),
        }
    }

    /// Takes or guards an attack that pushes in the direction `push`. True if it was guarded.
    pub fn suffer(&mut self, attack: Attack, push: i32) -> bool {
        let (frames, direction) = (attack.frames(), self.history.direction());
        let low = direction.y() > 0;
        let guarded = (self.is_free() || matches!(self.state, State::Guarding { .. }))
            && direction.x() < 0
            && frames.guard != if low { Guard::Standing } else { Guard::Crouching };
        let damage = if guarded { i32::from(attack.is_special()) * 2 } else { frames.damage };
        self.health = (self.health - damage).max(0);
        self.hits_taken += u32::from(!guarded);
        (self.state, self.speed) = if self.health == 0 {
            (State::Falling, (push * 70, 210))
        } else if guarded {
            (State::Guarding { low, ticks: frames.stun - 3 }, (push * 90, 0))
        } else if frames.knocks_down || self.y > 0 {
            (State::Falling, (push * 60, if attack == Attack::Uppercut { 260 } else { 140 }))
        } else {
            (State::Hurt { ticks: frames.stun }, (push * 70, 0))
        };
        self.age = 0;
        guarded
    }
}
