//! Long runs in a real window, started by `tests/soak/run`. `SOAK_PERCENT` shortens them.
#![cfg(target_os = "linux")]

#[path = "../faults/player.rs"]
mod player;
#[path = "../support/mod.rs"]
mod support;

mod composing;
mod mixed;
mod neighbours;
mod starts;

use player::{Player, tally};
use std::time::Duration;

/// This run's share of a full-size count.
fn scaled(full: u64) -> u64 {
    let percent = std::env::var("SOAK_PERCENT")
        .map_or(100, |percent| percent.parse().expect("SOAK_PERCENT is a whole number"));
    (full * percent).div_ceil(100)
}

#[test]
#[ignore = "takes minutes: run tests/soak/run"]
fn a_loop_that_stops_reading_for_ten_minutes() {
    let mut player = Player::start(&mut tally());
    let seconds = scaled(600);
    // A gaming mouse reports a thousand times a second.
    let (standing, peak) = player.stall(seconds as u32 * 50, 20, Duration::from_millis(20));
    let steps = player.steps;
    println!("stall: {seconds} s, {steps} inputs; grew {standing} kB standing, {peak} kB at most");
    assert!(peak < 64_000);
}
