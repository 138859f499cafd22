//! Who attacks, when, and how they fly and fire.

use macroquad::math::{Vec2, vec2};
use macroquad::rand::RandGenerator;

use crate::world::{Body, FIELD};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Dives at the ship.
    Dart,
    /// Snakes down in a file.
    Weaver,
    /// Hovers and takes aim.
    Gunner,
    /// Ends every fourth wave.
    Boss,
}

impl Kind {
    pub fn radius(self) -> f32 {
        [12.0, 13.0, 18.0, 44.0][self as usize]
    }

    pub fn points(self) -> u32 {
        [50, 40, 200, 3000][self as usize]
    }
}

pub struct Enemy {
    pub kind: Kind,
    pub body: Body,
    pub health: u32,
    pub full_health: u32,
    /// Ticks left of the flash from a hit.
    pub flash: u32,
    /// Ticks since its entrance. It waits above the field while this is negative.
    pub age: i32,
}

/// Close to the sine of so many `turns`. `f32::sin` rounds differently from system to system.
fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - turns.floor());
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

fn heading(turns: f32) -> Vec2 {
    vec2(sine(turns + 0.25), sine(turns))
}

/// All the enemies of a wave, from 1 up.
pub fn wave(number: u32, random: &RandGenerator) -> Vec<Enemy> {
    let mut enemies = Vec::new();
    let mut add = |kind, x, delay: i32| {
        let health = [1, 2, 8 + number, 120 + 40 * number][kind as usize];
        let body = Body::new(vec2(x, -60.0), Vec2::ZERO);
        enemies.push(Enemy { kind, body, health, full_health: health, flash: 0, age: -delay });
    };
    let boss = number.is_multiple_of(4);
    let squads = if boss { number / 2 } else { 3 + number }.min(16) as i32;
    let gap = if boss { 300 } else { 110 - 5 * number.min(12) as i32 };
    for squad in 0..squads {
        let (x, delay) = (random.gen_range(110, 370) as f32, 60 + squad * gap);
        match (squad + number as i32) % 3 {
            0 => [x - 64.0, x + 64.0].into_iter().for_each(|x| add(Kind::Gunner, x, delay)),
            1 => (0..7).for_each(|place| add(Kind::Weaver, x, delay + 14 * place)),
            _ => (-2..=2)
                .for_each(|i: i32| add(Kind::Dart, x + 42.0 * i as f32, delay + 9 * i.abs())),
        }
    }
    if boss {
        add(Kind::Boss, FIELD.x / 2.0, 90);
    }
    enemies
}

impl Enemy {
    pub fn hurt(&mut self, damage: u32) {
        (self.health, self.flash) = (self.health.saturating_sub(damage), 3);
    }

    pub fn tick(&mut self, ship: Vec2, wave: u32, bullets: &mut Vec<Body>) {
        (self.age, self.flash) = (self.age + 1, self.flash.saturating_sub(1));
        if self.age < 0 {
            return;
        }
        let (age, at, pace) = (self.age, self.body.at, 1.0 + 0.05 * wave.min(20) as f32);
        let aim = (ship - at).normalize_or(Vec2::Y);
        let sway = |period: f32| sine(age as f32 / period + 0.25);
        self.body.velocity = match self.kind {
            Kind::Dart if age < 70 => vec2(0.0, 4.6 - age as f32 * 0.06),
            Kind::Dart if age == 70 => aim * 4.5 * pace,
            Kind::Dart => self.body.velocity,
            Kind::Weaver => vec2(3.4 * sway(150.0), 1.9 * pace),
            Kind::Gunner if age > 540 => vec2(0.0, -2.0),
            Kind::Gunner => vec2(0.6 * sway(240.0), (130.0 - at.y) * 0.03),
            Kind::Boss => vec2(1.8 * sway(480.0), (140.0 - at.y) * 0.02),
        };
        self.body.step();

        let mut fire = |way: Vec2, speed: f32| bullets.push(Body::new(at, way * speed * pace));
        let fan = |wings: i32| (-wings..=wings).map(move |i| aim.rotate(heading(i as f32 * 0.04)));
        match self.kind {
            Kind::Weaver if wave > 1 && age == 80 => fire(aim, 2.4),
            Kind::Gunner if age % 80 == 60 && age < 540 => {
                fan((wave as i32 / 2).min(2)).for_each(|way| fire(way, 2.6));
            }
            Kind::Boss if age < 90 => {}
            Kind::Boss if age % 360 < 200 && age % 8 == 0 => {
                (0..5).for_each(|arm| fire(heading(arm as f32 / 5.0 + age as f32 / 290.0), 2.0));
            }
            Kind::Boss if age % 360 > 230 && age % 40 == 0 => fan(3).for_each(|way| fire(way, 3.0)),
            _ => {}
        }
    }
}
