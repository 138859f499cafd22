//! Stars, sparks and shaking: what moves but has no say in the rules.

use std::f32::consts::TAU;

use macroquad::prelude::*;
use macroquad::rand::{RandGenerator, gen_range};

use crate::art::{self, Align, Art};
use crate::enemies::Kind;
use crate::world::{Body, Cue, FIELD};

enum Shape {
    Spark,
    /// A flash and a ring that grow to this radius.
    Blast(f32),
    Points(u32),
}

struct Particle {
    shape: Shape,
    body: Body,
    colour: Color,
    age: u32,
    life: u32,
}

#[derive(Default)]
pub struct Scenery {
    pub ticks: u32,
    particles: Vec<Particle>,
    shake: f32,
}

impl Scenery {
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    pub fn tick(&mut self) {
        // It wraps while an `f32` can still hold a fraction beside it.
        self.ticks = (self.ticks + 1) % (1 << 20);
        self.shake *= 0.88;
        self.particles.retain_mut(|particle| {
            particle.body.step();
            particle.body.velocity *= 0.94;
            particle.age += 1;
            particle.age < particle.life
        });
    }

    pub fn show(&mut self, cue: Cue) {
        match cue {
            Cue::Shot => {}
            Cue::Hit(at) => self.sparks(at, art::CYAN, 2, 3.0),
            Cue::Pickup(at) => self.blast(at, art::LIME, 40.0),
            Cue::Bomb(at) => self.blast(at, art::CYAN, 600.0),
            Cue::Death(at) => self.blast(at, art::AMBER, 200.0),
            Cue::Kill(at, kind, points) => {
                let size = if kind == Kind::Boss { 400.0 } else { kind.radius() * 3.0 };
                self.blast(at, art::colour_of(kind), size);
                self.add(Shape::Points(points), Body::new(at, vec2(0.0, -1.5)), WHITE, 40);
            }
        }
    }

    fn add(&mut self, shape: Shape, body: Body, colour: Color, life: u32) {
        self.particles.push(Particle { shape, body, colour, age: 0, life });
    }

    fn blast(&mut self, at: Vec2, colour: Color, size: f32) {
        self.add(Shape::Blast(size), Body::new(at, Vec2::ZERO), colour, 18 + size as u32 / 20);
        self.sparks(at, colour, size.min(240.0) as u32 / 2, size.sqrt());
        self.shake = self.shake.max((size / 25.0).min(10.0));
    }

    fn sparks(&mut self, at: Vec2, colour: Color, count: u32, speed: f32) {
        for _ in 0..count {
            let velocity = Vec2::from_angle(gen_range(0.0, TAU)) * gen_range(0.2, 1.0) * speed;
            self.add(Shape::Spark, Body::new(at, velocity), colour, gen_range(16, 44));
        }
    }

    /// How far the field is off its place.
    pub fn shake(&self) -> Vec2 {
        Vec2::from_angle(self.ticks as f32 * 2.4) * self.shake
    }

    pub fn draw_sky(&self, art: &Art, fraction: f32) {
        let (time, random) = (self.ticks as f32 + fraction, RandGenerator::new());
        let drift = |speed: f32, margin: f32| {
            let (x, y) = (random.gen_range(0.0, FIELD.x), random.gen_range(0.0, 4000.0));
            vec2(x, (y + time * speed) % (FIELD.y + 2.0 * margin) - margin)
        };
        random.srand(5);
        draw_rectangle(0.0, 0.0, FIELD.x, FIELD.y, art::NIGHT);
        for cloud in [0x5a2ca0, 0x14609a, 0x8a2468, 0x243ca0] {
            art.glow(drift(0.25, 280.0), 280.0, Color::from_hex(cloud).with_alpha(0.45));
        }
        for star in 0..120 {
            let near = (star as f32 / 120.0).powi(3);
            let (at, colour) =
                (drift(0.4 + 3.0 * near, 10.0), art::PALE.with_alpha(0.25 + near / 2.0));
            draw_rectangle(at.x, at.y, 1.5, 1.5 + 6.0 * near, colour);
        }
    }

    pub fn draw_particles(&self, art: &Art, fraction: f32) {
        for Particle { shape, body, colour, age, life } in &self.particles {
            let (at, left) = (body.blend(fraction), 1.0 - (*age as f32 + fraction) / *life as f32);
            let colour = colour.with_alpha(left);
            match *shape {
                Shape::Spark => {
                    let tail = at - body.velocity * 2.0 - 1.0;
                    draw_line(at.x, at.y, tail.x, tail.y, 1.0 + 2.0 * left, colour);
                }
                Shape::Blast(size) => {
                    let radius = size * (1.0 - left.powi(3));
                    art.glow(at, size * 1.4, colour);
                    art.glow(at, size.min(90.0) * left, WHITE);
                    draw_poly_lines(at.x, at.y, 48, radius, 0.0, 4.0 * left, colour);
                }
                Shape::Points(points) => {
                    art.text(&points.to_string(), at, 2.0, Align::Centre, colour)
                }
            }
        }
    }
}
