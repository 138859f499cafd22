//! The backdrop: a deck over a lake, at sunset.

use macroquad::prelude::*;

use crate::paint::{INK, Paint, SIZE, band, capsule, disc, mix, polygon};

const HORIZON: f32 = 332.0;
const DECK: f32 = 400.0;
const SUN: Vec2 = vec2(480.0, 262.0);
const DUSK: Color = Color::from_hex(0x24174a);
const PLUM: Color = Color::from_hex(0x8a3572);
const PEACH: Color = Color::from_hex(0xff9a62);
const SUNLIGHT: Color = Color::from_hex(0xffe2a0);
const TIMBER: Color = Color::from_hex(0x6e3a48);

/// A number from 0 to 1 that looks random, and is always the same for `n`.
fn scatter(n: u32) -> f32 {
    ((n as f32 * 12.9898).sin() * 437.585).rem_euclid(1.0)
}

/// `time` is in ticks.
pub fn draw(paint: &Paint, time: f32) {
    sky(paint, time);
    ridge(3, 150.0, mix(PLUM, PEACH, 0.25));
    ridge(40, 84.0, mix(PLUM, DUSK, 0.4));
    lake(time);
    gate(vec2(480.0, HORIZON + 22.0), mix(PLUM, DUSK, 0.55));
    deck(paint, time);
    for n in 0..22 {
        let drift = vec2(-0.5 - scatter(n), 0.35 + 0.4 * scatter(n + 30)) * time;
        let at = (vec2(scatter(n + 60), scatter(n + 90)) * SIZE + drift).rem_euclid(SIZE);
        let turn = time * 2.0 + n as f32 * 40.0;
        draw_ellipse(at.x, at.y, 4.0, 1.8, turn, Color::from_hex(0xffb8c8).with_alpha(0.7));
    }
}

fn sky(paint: &Paint, time: f32) {
    band((-20.0, DUSK), (190.0, PLUM));
    band((190.0, PLUM), (HORIZON, PEACH));
    for n in 0..40 {
        let at = vec2(scatter(n) * SIZE.x, scatter(n + 50) * 170.0);
        draw_rectangle(at.x, at.y, 1.5, 1.5, SUNLIGHT.with_alpha(0.7 - at.y / 250.0));
    }
    paint.glow(SUN, vec2(380.0, 260.0), PEACH.with_alpha(0.9));
    disc(SUN, 96.0, SUNLIGHT);
    for n in 0..7 {
        let x = (scatter(n + 7) * 1400.0 + time * 0.06).rem_euclid(1400.0) - 220.0;
        let (y, length) = (128.0 + n as f32 * 17.0, 70.0 + 90.0 * scatter(n));
        draw_ellipse(x, y, length, 4.5, 0.0, PEACH.with_alpha(0.3));
    }
}

/// Mountains that sink towards the sun.
fn ridge(seed: u32, height: f32, colour: Color) {
    let peak = |n: u32| {
        let x = n as f32 * 40.0;
        let rise = ((x - SUN.x).abs() / 400.0).min(1.0).powf(1.3);
        vec2(x, HORIZON - height * rise * (0.6 + 0.4 * scatter(seed + n)))
    };
    for (a, b) in (0..24).map(|n| (peak(n), peak(n + 1))) {
        polygon(&[a, b, b.with_y(HORIZON), a.with_y(HORIZON)], colour);
    }
}

fn lake(time: f32) {
    band((HORIZON, mix(PLUM, PEACH, 0.5)), (DECK, mix(PLUM, DUSK, 0.5)));
    for n in 0..11 {
        let sway = (time / 40.0 + n as f32 * 1.7).sin() * 12.0;
        let (y, length) = (HORIZON + 3.0 + n as f32 * 6.0, 50.0 + 60.0 * scatter(n + 3));
        let light = SUNLIGHT.with_alpha(0.75 - n as f32 * 0.06);
        draw_ellipse(SUN.x + sway, y, length, 1.4, 0.0, light);
    }
}

fn gate(foot: Vec2, colour: Color) {
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| foot + vec2(side * x, -y);
        polygon(&[at(40.0, 0.0), at(51.0, 0.0), at(44.0, 112.0), at(36.0, 112.0)], colour);
        polygon(&[at(0.0, 84.0), at(60.0, 84.0), at(60.0, 91.0), at(0.0, 91.0)], colour);
        polygon(&[at(0.0, 106.0), at(46.0, 108.0), at(46.0, 119.0), at(0.0, 117.0)], colour);
        polygon(&[at(46.0, 108.0), at(70.0, 113.0), at(76.0, 126.0), at(46.0, 119.0)], colour);
        polygon(&[at(0.0, 90.0), at(3.0, 90.0), at(3.0, 108.0), at(0.0, 108.0)], colour);
    }
}

fn deck(paint: &Paint, time: f32) {
    let dark = mix(TIMBER, INK, 0.65);
    band((DECK, mix(TIMBER, PEACH, 0.15)), (SIZE.y + 20.0, dark));
    paint.glow(vec2(SUN.x, DECK + 20.0), vec2(330.0, 70.0), PEACH.with_alpha(0.45));
    for plank in -12..=12 {
        let x = |spacing: f32| SUN.x + plank as f32 * spacing;
        draw_line(x(42.0), DECK, x(92.0), SIZE.y + 20.0, 1.5, INK.with_alpha(0.3));
    }
    draw_rectangle(0.0, DECK - 4.0, SIZE.x, 6.0, dark);
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| vec2(SUN.x + side * x, DECK - y);
        for height in [20.0, 38.0] {
            capsule((at(250.0, height), 2.5), (at(500.0, height), 2.5), dark);
        }
        for (x, height) in [(262.0, 46.0), (342.0, 46.0), (422.0, 190.0)] {
            capsule((at(x, 3.0), 5.0), (at(x, height), 4.5), dark);
        }
        capsule((at(430.0, 180.0), 3.0), (at(378.0, 184.0), 2.5), dark);
        let lantern = at(386.0 + (time / 50.0 + side).sin() * 2.0, 150.0);
        capsule((at(386.0, 183.0), 1.0), (lantern, 1.0), dark);
        paint.glow(lantern, Vec2::splat(75.0), PEACH.with_alpha(0.8));
        draw_rectangle(lantern.x - 7.0, lantern.y - 22.0, 14.0, 44.0, dark);
        draw_ellipse(lantern.x, lantern.y, 15.0, 19.0, 0.0, PEACH);
        draw_ellipse(lantern.x, lantern.y, 9.0, 17.0, 0.0, SUNLIGHT);
    }
}
