//! Whole matches between bots, and the command line.

use crate::args::{self, Mode, Peer};
use crate::bot::Bot;
use crate::controls::Intent;
use crate::fighter::HALF_WIDTH;
use crate::world::{Phase, WIDTH, WINS_NEEDED, World};

/// Each tick of a match between two bots, and the world after it.
fn bots_play(seeds: [u64; 2]) -> impl Iterator<Item = ([Intent; 2], World)> {
    let (mut bots, mut world) = ([0, 1].map(|i| Bot::new(i, seeds[i])), World::new());
    std::iter::repeat_with(move || {
        let intents = bots.each_mut().map(Bot::play);
        world.tick(intents);
        bots.iter_mut().for_each(|bot| bot.see(&world));
        (intents, world.clone())
    })
}

#[test]
fn bots_finish_a_match_on_the_stage_with_every_attack_and_start_another() {
    let mut attacks = Vec::new();
    for seed in 0..4 {
        let mut worlds = bots_play([seed, seed + 100]).take(30_000).map(|(_, world)| world);
        let over = worlds.find(|world| {
            for fighter in &world.fighters {
                assert!((HALF_WIDTH..WIDTH - HALF_WIDTH).contains(&fighter.x) && fighter.y >= 0);
                attacks.extend(fighter.attack_at_work().filter(|it| !attacks.contains(it)));
            }
            matches!(world.phase, Phase::Over { .. })
        });
        assert_eq!(over.unwrap().wins.into_iter().max(), Some(WINS_NEEDED));
        let again = worlds.find(|world| world.phase == Phase::Intro).unwrap();
        assert_eq!((again.round, again.wins), (1, [0, 0]));
    }
    assert_eq!(attacks.len(), 8, "{attacks:?}");
}

#[test]
fn a_round_in_which_nobody_moves_is_a_draw_when_time_is_up() {
    let mut world = World::new();
    while !matches!(world.phase, Phase::Finish(_)) {
        world.tick(Default::default());
    }
    assert_eq!((world.phase, world.ticks_left, world.wins), (Phase::Finish(None), 0, [0, 0]));
}

#[cfg(feature = "netplay")]
#[test]
fn the_logic_passes_the_sync_test() {
    let intents = bots_play([1, 2]).take(2000).map(|(intents, _)| intents);
    assert_eq!(allegretto::netplay::sync_test(World::new(), intents, World::tick), Ok(()));
}

#[test]
fn the_command_line_is_read_or_its_fault_named() {
    let parse = |line: &str| args::parse(lexopt::Parser::from_args(line.split_whitespace()));
    let online = "--player 2 --port 7001 --peer 127.0.0.1:7002";
    let peer = Peer { player: 1, port: 7001, address: "127.0.0.1:7002".into() };
    let headless = parse(&format!("{online} --no-window --bot 5 --ticks 600")).unwrap();
    assert_eq!(headless, Mode::Headless { peer, bot: 5, ticks: 600 });
    for (line, cause) in [
        ("--player 3", "1 or 2"),
        ("--player 1 --port 7001", "go together"),
        ("--port 70000", "70000"),
        ("--no-window --bot 1", "needs --peer"),
        ("--ticks 5", "needs --no-window"),
    ] {
        let error = parse(line).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
