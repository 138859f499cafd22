//! A game with no clock, where no tick makes up for a lost wake-up.

use crate::player::{Player, tally};
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_sleeping_loop_answers_every_sender_timer_and_key() {
    let mut player = Player::start(tally().arg("--idle"));
    for round in 0..300 {
        // Before, during and after the frames that follow the last answer.
        let longest = [100, 2000, 40_000][player.random.usize(..3)];
        std::thread::sleep(Duration::from_micros(player.random.u64(..longest)));
        if round % 100 == 0 {
            player.tell("work 10");
            player.wait("worked");
            player.check();
        } else if player.random.bool() {
            player.tell("say awake");
            player.wait("awake");
        } else {
            player.check();
        }
    }
}
