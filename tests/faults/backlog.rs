//! A loop that stops reading.

use crate::player::{Player, status, tally};
use crate::support::cases::take_frames;
use crate::support::{Driver, Input, Session, wait_until};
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

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn relative_motion_waits_in_little_memory() {
    let mut user = Session::event_log(&["--mouse", "relative", "--draw-ms", "2000"]);
    // The first frames make the graphics driver grow.
    take_frames(&user, 1);
    let before = status(&user.program, "VmHWM");
    for _ in 0..30 {
        user.send([Input::MoveBy(3, 0), Input::MoveBy(-2, 0)].repeat(500));
        // No mouse outruns the reader, but a test on a busy machine could.
        user.program.wait_all_threads("sleeping");
    }
    assert_eq!(user.settle().moved("dx"), 15_000.0);
    let growth = status(&user.program, "VmHWM") - before;
    assert!(growth < 12_000, "it grew by {growth} kB");
}
