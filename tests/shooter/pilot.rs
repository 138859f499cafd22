//! The program that plays the attract mode's recording, with the keys, on a virtual clock.

use allegretto::prelude::*;
use allegretto::replay::{Recorder, Recording};
use macroquad::math::{Vec2, vec2};

use crate::controls::Controls;
use crate::game::{ATTRACT, TICKS_PER_SECOND};
use crate::playback::result;
use crate::world::{Body, FIELD, World};

const SEED: u64 = 7;
const SECONDS: u32 = 60;
/// It changes keys no more often than a person could.
const REACTION: u32 = 6;

/// How bad it would be to fly `way` for a moment.
fn cost(world: &World, ship: Vec2, way: Vec2) -> f32 {
    let place = |ticks: f32| ship + way.normalize_or_zero() * 4.5 * ticks.min(REACTION as f32);
    let danger = |body: &Body, radius: f32| {
        let gaps = (1..20).map(|t| (body.at + body.velocity * t as f32).distance(place(t as f32)));
        (radius + 22.0 - gaps.fold(f32::MAX, f32::min)).max(0.0) * 100.0
    };
    let enemies = || world.enemies.iter().filter(|enemy| enemy.body.at.y > 0.0);
    let gifts = world.gifts.iter().map(|(_, gift)| vec2(gift.at.x, gift.at.y.max(380.0)));
    let prey = enemies().map(|enemy| enemy.body).filter(|body| body.at.y < ship.y - 40.0);
    let lead = |body: Body| vec2(body.at.x + body.velocity.x * (ship.y - body.at.y) / 15.0, 540.0);
    let goal = gifts.chain(prey.map(lead)).next().unwrap_or(vec2(FIELD.x / 2.0, 540.0));
    world.bullets.iter().map(|bullet| danger(bullet, 0.0)).sum::<f32>()
        + enemies().map(|enemy| danger(&enemy.body, enemy.kind.radius())).sum::<f32>()
        + goal.distance(place(f32::MAX))
}

fn keys(world: &World) -> [(Key, bool); 6] {
    let ship = world.ship.map_or(Vec2::ZERO, |ship| ship.at);
    let ways = [0.0, -1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|y| vec2(x, y)));
    let costs = ways.map(|way| (cost(world, ship, way), way));
    let (cost, way) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    [
        (Key::Left, way.x < 0.0),
        (Key::Right, way.x > 0.0),
        (Key::Up, way.y < 0.0),
        (Key::Down, way.y > 0.0),
        (Key::Space, world.enemies.iter().any(|enemy| enemy.age > 0)),
        (Key::X, world.shield == 0 && (cost > 1500.0 || world.bullets.len() > 70)),
    ]
}

fn record() -> (Recording, World) {
    let mut events: Events = Events::simulated().0;
    let mut controls = Controls::new(&mut events, Default::default());
    let (recorder, mut world) = (Recorder::in_memory(&mut events, SEED), World::new(SEED));
    events.clock().start(Rate::hz(TICKS_PER_SECOND).unwrap());
    for tick in 1..=SECONDS * TICKS_PER_SECOND {
        while !matches!(allegretto::block_on(events.next()), Event::Tick(_)) {}
        world.tick(&controls.intent());
        if tick % REACTION == 0 {
            for (key, down) in keys(&world) {
                if down != events.keyboard().held(key) {
                    events.inject(Input::key(key, down)).unwrap();
                }
            }
        }
    }
    (recorder.finish(), world)
}

#[test]
fn the_recording_is_what_the_pilot_flies() {
    let (fresh, world) = record();
    println!("`RESULT` in playback.rs should be {:?}", result(&world));
    if std::env::var_os("RECORD_ATTRACT").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shooter/attract.rec");
        return std::fs::write(path, fresh.as_bytes()).unwrap();
    }
    let how = "RECORD_ATTRACT=1 cargo test --test shooter pilot -- --nocapture";
    let all = |recording: Recording| {
        let mut events: Events = recording.events();
        let next = || Some(allegretto::block_on(events.next()));
        std::iter::from_fn(next).take_while(|event| *event != Event::Close).collect::<Vec<_>>()
    };
    let stored = Recording::from_bytes(ATTRACT).unwrap();
    assert!(all(fresh) == all(stored), "the game has changed; record it again with `{how}`");
}
