//! The example `platformer`.

use allegretto::prelude::*;
use allegretto::testing::Script;
use allegretto::{FingerPhase, Point, Storage};

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/platformer.rs"]
mod example;

use example::Game;

type Player<'a> = Script<'a, GameResult>;

const STANDING: f32 = 416.0;

fn play(mut game: Game, script: impl FnOnce(&mut Player)) -> Game {
    let mut player = Script::new(async |events| example::play(events, &mut game).await);
    script(&mut player);
    player.finish().unwrap();
    game
}

fn after(script: impl FnOnce(&mut Player)) -> Game {
    play(Game::default(), script)
}

/// How high a jump gets if its key is held for so many ticks.
fn height(held: u64) -> f32 {
    let at = |ticks| after(|player| _ = player.hold(Key::Space, held).ticks(ticks)).player.y;
    STANDING - (1..30).map(at).fold(STANDING, f32::min)
}

#[test]
fn a_longer_press_jumps_higher() {
    let (tap, short, full) = (height(0), height(8), height(20));
    assert!(20.0 < tap && tap < short && short < full && full > 110.0, "{tap} {short} {full}");
}

#[test]
fn a_jump_just_before_the_landing_waits_for_it() {
    let at = |ticks| after(|player| _ = player.tap(Key::Space).ticks(ticks)).player.y;
    let flight = (1..60).find(|&ticks| at(ticks) == STANDING).unwrap();
    let jumps_again = |early: u64| {
        let again = |player: &mut Player| {
            player.tap(Key::Space).ticks(flight - early).tap(Key::Space).ticks(early + 2);
        };
        after(again).player.y < STANDING
    };
    assert!(jumps_again(5));
    assert!(!jumps_again(6));
}

/// Waits at the start for so many ticks, and then runs to the flag.
fn to_the_flag(player: &mut Player, wait: u64) {
    player.ticks(wait).hold(Key::D, 45);
    for (way, ticks) in [(Key::D, 50), (Key::D, 22), (Key::A, 28), (Key::D, 50)] {
        player.press(Key::Space).hold(way, ticks).release(Key::Space).ticks(30);
    }
}

fn kept_in(folder: &tempfile::TempDir) -> Game {
    let mut game = Game::default();
    game.storage = Some(Storage::in_folder(folder.path()));
    game
}

#[test]
fn the_best_run_and_the_controls_are_kept_for_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    for (wait, best) in [(40, true), (10, true), (20, false)] {
        let game = play(kept_in(&folder), |player| to_the_flag(player, wait));
        assert_eq!(game.message.contains("your best"), best, "{}", game.message);
    }
    // D, which the ghost runs right with, becomes Left.
    play(kept_in(&folder), |player| _ = player.tap(Key::Tab).tap(Key::Enter).tap(Key::D));
    let game = play(kept_in(&folder), |player| _ = player.hold(Key::D, 15));
    assert_eq!((game.player.x, game.ghost.unwrap().x), (0.0, 40.0 + 5.0 * 4.0));
}

#[test]
fn damaged_files_are_named_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let [best, controls] = ["best.rec", "controls.toml"].map(|name| folder.path().join(name));
    play(kept_in(&folder), |player| to_the_flag(player, 0));
    let whole = std::fs::read(&best).unwrap();
    std::fs::write(&best, &whole[..whole.len() - 9]).unwrap();
    let game = play(kept_in(&folder), |player| _ = player.ticks(1));
    assert!(game.message.starts_with("best.rec is damaged") && game.ghost.is_none());
    assert!(play(kept_in(&folder), |player| to_the_flag(player, 9)).message.contains("your best"));

    std::fs::write(&controls, "Left = ['Lfet']").unwrap();
    assert!(play(kept_in(&folder), |_| {}).message.contains("Lfet"));
    play(kept_in(&folder), |player| _ = player.tap(Key::Tab).tap(Key::Enter).tap(Key::J));
    assert_eq!(std::fs::read_to_string(&controls).unwrap(), "Left = ['Lfet']");
}

#[test]
fn the_flag_can_be_reached_and_the_ghost_gets_there_too() {
    let game = after(|player| {
        to_the_flag(player, 0);
        player.ticks(600);
    });
    assert!(
        game.message.starts_with("You reached the flag"),
        "{:?} {:?}",
        game.message,
        game.player
    );
    assert!(game.ghost.unwrap().x > 560.0 && game.ghost.unwrap().y < 240.0);
}

#[test]
fn the_ghost_repeats_a_run_exactly_whatever_the_controls_are_now() {
    let wander = |player: &mut Player, seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        // The run starts with a key held.
        player.press(Key::D).ticks(3).tap(Key::R);
        for _ in 0..20 {
            let key = random.choice([Key::A, Key::D, Key::Right, Key::Space]).unwrap();
            let phase = random.choice([FingerPhase::Begin, FingerPhase::End]).unwrap();
            let finger = Input::Touch(0, phase, Point { x: 640.0 * random.f32(), y: 0.0 });
            player.input(Input::key(key, random.bool())).input(finger).ticks(random.u64(..3));
        }
        player.ticks(1);
    };
    for seed in 0..20 {
        let live = after(|player| wander(player, seed)).player;
        let game = after(|player| {
            wander(player, seed);
            player.tap(Key::R).input(Input::Focus(false)).input(Input::Focus(true));
            player.tap(Key::Tab).tap(Key::Enter).tap(Key::D).tap(Key::Tab).ticks(100);
        });
        assert_eq!(game.ghost, Some(live), "seed {seed}");
    }
}

#[test]
fn a_touch_of_no_length_jumps() {
    assert!(after(|player| _ = player.touch(500.0, 400.0).ticks(2)).player.y < STANDING);
}

#[test]
fn new_controls_work_at_once_and_in_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    let game = || {
        let mut game = Game::default();
        game.file = Some(folder.path().join("controls.toml"));
        game
    };
    play(game(), |player| _ = player.tap(Key::Tab).tap(Key::Enter).tap(Key::Escape).tap(Key::J));
    assert!(!game().file.unwrap().exists(), "Escape cancels");

    let first = play(game(), |player| {
        player.tap(Key::Tab).tap(Key::Down).tap(Key::Enter).tap(Key::Up).tap(Key::Escape);
        player.hold(Key::D, 5).hold(Key::Up, 10);
    });
    assert_eq!(first.message, "Right is now Up. It was taken from Jump.");
    assert_eq!((first.player.x, first.player.y), (80.0, STANDING));
    assert_eq!(play(game(), |player| _ = player.hold(Key::Up, 10)).player, first.player);

    play(game(), |player| _ = player.tap(Key::Tab).tap(Key::Up).tap(Key::Enter));
    assert_eq!(play(game(), |player| _ = player.hold(Key::D, 10)).player, first.player);
}
