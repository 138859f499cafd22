//! A loop that stops reading.

use crate::player::{Player, status, tally};
use crate::support::wait_until;
use serde_json::json;
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn minutes_of_input_wait_in_little_memory() {
    let mut player = Player::start(&mut tally());
    // As much as a gaming mouse sends in two minutes.
    let (_, peak) = player.stall(120, 1000, Duration::from_millis(10));
    assert!(peak < 16_000, "it grew by {peak} kB");
    let at = json!([player.at.0, player.at.1].map(f64::from));
    wait_until("macroquad to know the pointer", || player.check()["macroquad_pointer"] == at);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn ticks_do_not_pile_up_behind_an_event_that_is_only_peeked_at() {
    let mut player = Player::start(&mut tally());
    let before = status(&player.session.program, "VmHWM");
    player.tell("stall peeking");
    player.wait("peeked");
    let growth = status(&player.session.program, "VmHWM") - before;
    assert!(growth < 6000, "it grew by {growth} kB");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn input_that_the_server_had_to_keep_comes_whole() {
    let mut player = Player::start(&mut tally());
    player.tell("stall now");
    player.wait("stalled");
    // More presses than the reader lets into Xlib's queue.
    player.burst(150_000, 1);
    player.look_away(|_| {});
    player.burst(1000, 1);
    player.tell("go");
    player.check();
}
