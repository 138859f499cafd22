//! Draws the fighters, and what flies between them.

use macroquad::prelude::*;

use crate::fighter::{Fighter, UNIT};
use crate::paint::{FLOOR, GOLD, INK, PAPER, Paint, TEAM, capsule, mix, polygon};
use crate::poses::Pose;
use crate::world::{FIREBALL_HEIGHT, Spark, World};

const SKIN: [Color; 2] = [Color::from_hex(0xf4c096), Color::from_hex(0xb87850)];
const HAIR: [Color; 2] = [Color::from_hex(0x30284c), Color::from_hex(0xf0e8f0)];
const OUTLINE: f32 = 2.5;
const SPARK_TICKS: f32 = 16.0;

fn place(x: i32, y: i32) -> Vec2 {
    vec2(x as f32 / UNIT as f32, FLOOR - y as f32 / UNIT as f32)
}

pub fn draw_all(world: &World, paint: &Paint) {
    let time = world.tick as f32;
    for fighter in &world.fighters {
        let shadow = 60.0 - (fighter.y / UNIT) as f32 / 8.0;
        draw_ellipse(place(fighter.x, 0).x, FLOOR, shadow, shadow / 7.0, 0.0, INK.with_alpha(0.4));
    }
    // Whoever has just struck is in front.
    let front = usize::from(world.fighters[0].hits_taken > 0);
    for player in [1 - front, front] {
        let fighter = &world.fighters[player];
        let struck = world.hit_stop > 0 && fighter.was_just_hit();
        let shiver = if struck { (time * 2.4).sin() * 4.0 } else { 0.0 };
        let feet = place(fighter.x, fighter.y) + Vec2::X * shiver;
        let flash = if struck { 0.45 } else { 0.0 };
        Figure { player, feet, scale: 1.0, tint: (PAPER, flash) }.draw(fighter, time);
    }
    for (ball, colour) in world.fireballs.iter().zip(TEAM) {
        let Some(ball) = ball else { continue };
        let centre = place(ball.x, FIREBALL_HEIGHT);
        paint.glow(centre, Vec2::splat(85.0), colour);
        for (radius, colour) in [(20.0, colour), (13.0, PAPER)] {
            for flame in [-1.0, 0.0, 1.0] {
                let length = radius * (2.8 + (time * 0.9 + flame * 2.0).sin() * 0.7);
                let tail = centre + vec2(-ball.facing as f32 * length, flame * radius * 0.7);
                capsule((centre, radius), (tail, 1.0), colour);
            }
        }
    }
    if let Some(spark) = world.spark {
        draw_spark(spark, (world.tick - spark.tick) as f32 / SPARK_TICKS, paint);
    }
}

fn draw_spark(spark: Spark, age: f32, paint: &Paint) {
    if age >= 1.0 {
        return;
    }
    let centre = place(spark.x, spark.y);
    let (colour, size) = if spark.guarded { (SKYBLUE, 40.0) } else { (GOLD, 72.0) };
    paint.glow(centre, Vec2::splat(size * 1.3), PAPER.with_alpha(1.0 - age));
    for ray in 0..9 {
        let along = Vec2::from_angle(ray as f32 * 0.7 + (spark.tick % 7) as f32);
        let tip = along * size * (0.5 + age.sqrt() * 0.7) * (1.0 - (ray % 3) as f32 * 0.2);
        let (waist, width) = (tip * (0.4 + age * 0.5), along.perp() * 5.0 * (1.0 - age));
        let corners = [tip * age, waist + width, tip, waist - width].map(|corner| centre + corner);
        polygon(&corners, if ray % 2 == 0 { colour } else { PAPER });
    }
}

/// The knee or elbow between two joints, for bones of this length. The sign of `bend` picks the side.
fn hinge(root: Vec2, end: Vec2, bone: f32, bend: f32) -> Vec2 {
    let half = (end - root) / 2.0;
    let out = (bone * bone - half.length_squared()).max(0.0).sqrt();
    let joint = root + half + half.normalize_or_zero().perp() * out * bend;
    // It rests on the floor, and does not sink in.
    joint.with_y(joint.y.max(13.0))
}

/// From a place and a radius to another, in a colour.
type Stroke = ((Vec2, f32), (Vec2, f32), Color);

pub struct Figure {
    pub player: usize,
    pub feet: Vec2,
    pub scale: f32,
    /// A colour, and how much of it to mix in.
    pub tint: (Color, f32),
}

impl Figure {
    pub fn draw(&self, fighter: &Fighter, time: f32) {
        let [hip, neck, near_hand, far_hand, near_foot, far_foot] = Pose::of(fighter, time).0;
        let (suit, skin, hair) = (TEAM[self.player], SKIN[self.player], HAIR[self.player]);
        let up = (neck - hip).normalize();
        let (ahead, shoulder) = (-up.perp(), neck - up * 8.0);
        let head = |x: f32, y: f32| neck + ahead * (x + 3.0) + up * (y + 20.0);

        // Each part gets one outline around all its strokes.
        let part = |strokes: &[Stroke], shade: f32| {
            let to_screen = |(at, radius): (Vec2, f32), grow: f32| {
                let at = self.feet + at * vec2(fighter.facing as f32, -1.0) * self.scale;
                (at, (radius + grow) * self.scale)
            };
            for &(a, b, _) in strokes {
                capsule(to_screen(a, OUTLINE), to_screen(b, OUTLINE), INK);
            }
            for &(a, b, colour) in strokes {
                let colour = mix(mix(colour, INK, shade), self.tint.0, self.tint.1);
                capsule(to_screen(a, 0.0), to_screen(b, 0.0), colour);
            }
        };
        let arm = |hand: Vec2, shade| {
            let elbow = hinge(shoulder, hand, 29.0, -1.0);
            let sleeve = shoulder.lerp(elbow, 0.35);
            let strokes = [
                ((shoulder, 9.0), (elbow, 7.0), skin),
                ((elbow, 7.5), (hand, 5.5), skin),
                ((shoulder, 10.5), (sleeve, 10.0), suit),
                ((elbow.lerp(hand, 0.75), 6.5), (hand, 9.5), PAPER),
            ];
            part(&strokes, shade);
        };
        let leg = |foot: Vec2, shade| {
            let knee = hinge(hip, foot, 41.0, 1.0);
            let toes = if foot.y < 12.0 {
                Vec2::X
            } else {
                (foot - knee).normalize().rotate(Vec2::ONE) * 0.7
            };
            let strokes = [
                ((knee, 7.0), (foot, 5.5), skin),
                ((foot, 6.0), (foot + toes * 13.0, 4.5), skin),
                ((hip, 14.0), (knee, 11.5), suit),
                ((knee, 11.5), (knee.lerp(foot, 0.6), 10.0), suit),
            ];
            part(&strokes, shade);
        };
        let ribbon = |root: Vec2, towards: Vec2, colour| {
            let wave = |n: f32| {
                root + towards * n + towards.perp() * (time / 5.0 - n * 1.5).sin() * n * 0.16
            };
            part(&[0.0, 1.0, 2.0].map(|n| ((wave(n), 2.2), (wave(n + 1.0), 2.0), colour)), 0.0);
        };

        arm(far_hand, 0.22);
        leg(far_foot, 0.25);
        ribbon(head(-14.0, 5.0), vec2(-11.0, -2.0), suit);
        ribbon(head(-14.0, 4.0), vec2(-8.0, -6.0), suit);
        leg(near_foot, 0.0);
        let waist = hip + up * 8.0;
        part(
            &[
                ((neck, 7.0), (head(0.0, -8.0), 6.5), skin),
                ((waist, 14.5), (neck - up * 16.0, 19.0), suit),
                (
                    (neck + ahead * 5.0 - up * 4.0, 6.5),
                    (neck + ahead * 11.0 - up * 26.0, 1.0),
                    skin,
                ),
                ((waist - ahead * 12.0, 4.0), (waist + ahead * 12.0, 4.0), INK),
                ((waist + ahead * 11.0, 3.0), (waist + ahead * 17.0 - up * 18.0, 1.5), INK),
            ],
            0.0,
        );
        let tuft = |x, y| ((head(-1.0, 7.0), 10.0), (head(x, y), 1.0), hair);
        let eye = if fighter.hits_taken > 0 { 0.9 } else { 2.0 };
        part(
            &[
                tuft(-21.0, 15.0),
                tuft(-11.0, 25.0),
                tuft(2.0, 25.0),
                tuft(14.0, 18.0),
                ((head(-3.0, 2.0), 13.0), (head(0.0, 4.0), 13.0), hair),
                ((head(3.0, -1.0), 11.5), (head(5.0, -7.0), 8.5), skin),
                ((head(-13.0, 5.0), 3.0), (head(12.0, 6.5), 3.0), PAPER),
                ((head(6.5, 0.0), eye), (head(10.5, -1.5), eye * 0.7), INK),
                ((head(7.0, -9.5), 0.8), (head(11.5, -9.0), 0.8), INK),
            ],
            0.0,
        );
        arm(near_hand, 0.0);
    }
}
