//! From key to picture, and how evenly ticks show, on a model monitor and the virtual clock.

mod exact;
mod following;
mod model;
mod overlay;
#[path = "../support/mod.rs"]
mod support;

use model::{Game, Monitor, Play, Seen};

/// A 60 Hz clock slides once round a 59.94 Hz display in this many seconds.
const ROUND: f64 = 16.7;
/// A key waits this many milliseconds on average for the next tick of a 60 Hz clock.
const HALF_TICK: f64 = 8.33;

/// Each monitor and game gets a seed of its own.
fn play(monitor: Monitor, game: Game, seconds: f64) -> Seen {
    let seed = format!("{monitor:?}{game:?}").bytes().map(u64::from).sum();
    println!("{monitor:?}\n{game:?}");
    Play::start(monitor, game, seed).run(seconds)
}

#[track_caller]
fn assert_within(seen: &Seen, millis: f64, hitches: usize) {
    let got = (seen.key_to_picture(), seen.hitches);
    assert!(got.0 <= millis && got.1 <= hitches, "{got:?} is over {:?}", (millis, hitches));
}
