//! Two real processes, through the relay.

use std::process::Command;
use std::time::Instant;

use allegretto::netplay::checksum;
use serde_json::Value;

use crate::bot::Bot;
use crate::relay::Relay;
use crate::support::{Program, example, sleep_ms, wait_until};
use crate::world::World;

const SEEDS: [u64; 2] = [11, 22];

fn start(relay: &Relay, side: usize, player: usize, ticks: usize) -> Program {
    let ((port, peer), seed) = (relay.sides[side], SEEDS[side]);
    let line = format!("--player {player} --port {port} --peer {peer} --no-window --bot {seed}");
    let mut command = Command::new(example("versus", &["netplay"]));
    Program::start(command.args(line.split(' ')).args(["--ticks", &ticks.to_string()]))
}

fn wait_for_match(sides: &[Program; 2]) {
    wait_until("the match", || sides.iter().all(|side| side.stderr().contains("is here")));
}

/// The checksum of the same match with no network, so with no tap lost or moved.
fn expected(ticks: usize) -> u32 {
    // Each input is played 2 ticks after the bot made it, and the bot sees the result.
    let mut bots = [0, 1].map(|i| Bot::new(i, SEEDS[i]));
    let (mut world, mut delayed) = (World::new(), vec![Default::default(); 2]);
    for tick in 0..ticks {
        delayed.push(bots.each_mut().map(Bot::play));
        world.tick(delayed[tick]);
        bots.iter_mut().for_each(|bot| bot.see(&world));
    }
    checksum(&world)
}

/// Waits for a side's end, checks its line, and gives its count of rollbacks.
fn finish(side: &mut Program, ticks: usize) -> u64 {
    assert!(side.wait_exit().success());
    let line: Value = side.log.wait("the last line", |_| true);
    assert_eq!((&line["ticks"], &line["checksum"]), (&ticks.into(), &expected(ticks).into()));
    line["rollbacks"].as_u64().unwrap()
}

#[test]
#[ignore = "takes 12 s of real time: run tests/run"]
fn a_bad_network_changes_nothing_of_the_match() {
    let (relay, ticks) = (Relay::start(1), 600);
    let mut sides = [0, 1].map(|side| start(&relay, side, side + 1, ticks));
    wait_for_match(&sides);
    let started = Instant::now();
    let rollbacks = sides.each_mut().map(|side| finish(side, ticks));
    assert!(rollbacks.iter().all(|&count| count > 0), "{rollbacks:?}");
    println!("{ticks} ticks took {:?}, with {rollbacks:?} rollbacks", started.elapsed());
}

#[test]
#[ignore = "takes 5 s of real time: run tests/run"]
fn both_sides_exit_well_whichever_starts_or_finishes_first() {
    let matches = [(0, 1), (1, 2), (0, 100), (1, 130)].map(|(first, ticks)| {
        let relay = Relay::start(ticks as u64);
        let early = start(&relay, first, first + 1, ticks);
        sleep_ms(330);
        ([early, start(&relay, 1 - first, 2 - first, ticks)], ticks, relay)
    });
    for (mut sides, ticks, _relay) in matches {
        sides.iter_mut().for_each(|side| _ = finish(side, ticks));
    }
}

#[test]
#[ignore = "takes 7 s of real time: run tests/run"]
fn a_peer_that_is_killed_or_has_the_same_number_is_an_error_with_its_cause() {
    let relays = [2, 3].map(Relay::start);
    let mut twins = [0, 1].map(|side| start(&relays[0], side, 1, 100_000));
    let sides = [0, 1].map(|side| start(&relays[1], side, side + 1, 100_000));
    wait_for_match(&sides);
    let [mut alone, killed] = sides;
    drop(killed);
    let failure = |side: &mut Program| {
        assert_eq!(side.wait_exit().code(), Some(1));
        assert!(side.log.history().is_empty());
        side.stderr()
    };
    assert!(failure(&mut alone).contains("timed out"));
    // The first to notice leaves, which may be all that the other learns.
    assert!(twins.each_mut().map(failure).concat().contains("same player number"));
}
