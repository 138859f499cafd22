//! Joining, pausing and the replay.

use allegretto::prelude::*;

use crate::bout::{Bout, Connection, Local};
use crate::controls::Intent;
use crate::game::{Game, Screen};
use crate::replay::BAR;
use crate::rounds::Round;
use crate::sofa::Sofa;
use crate::world::{Phase, World};

impl Sofa {
    /// The replay's tick, and its world.
    #[track_caller]
    fn shown(&self) -> (u64, World) {
        let Screen::Replay(replay) = &self.game().screen else { panic!("this is no replay") };
        (replay.timeline.tick(), replay.timeline.world().clone())
    }

    fn tap_pad(&mut self, pad: u32, button: PadButton) {
        self.script.inputs([true, false].map(|down| Input::PadButton(pad, button, down)));
    }
}

#[test]
fn the_bot_takes_the_side_that_nobody_joined() {
    let mut sofa = Sofa::new();
    sofa.script.tap(Key::Enter).ticks(1);
    assert!(matches!(sofa.game().screen, Screen::Join));
    sofa.script.tap(Key::K).tap(Key::Enter);
    assert_eq!(sofa.game().bout.names(), ["BOT", "PLAYER 2"]);
    sofa.until(|world| matches!(world.phase, Phase::Over { winner: 0, .. }));
}

#[test]
fn start_on_a_pad_joins_and_then_starts_and_a_lost_pad_pauses() {
    let mut sofa = Sofa::new();
    sofa.script.inputs([Input::Pad(7, true), Input::Pad(8, true)]);
    for pad in [8, 7] {
        sofa.tap_pad(pad, PadButton::Start);
        assert!(matches!(sofa.game().screen, Screen::Join));
    }
    sofa.tap_pad(7, PadButton::Start);
    sofa.until(|world| world.phase == Phase::Fight);
    sofa.tap_pad(7, PadButton::DPadUp);
    sofa.script.ticks(2);
    assert_eq!(sofa.world().fighters.map(|fighter| fighter.y > 0), [false, true]);

    sofa.script.input(Input::Pad(8, false));
    let paused = sofa.world();
    sofa.script.wait_ms(1000);
    assert!(matches!(sofa.game().screen, Screen::Pause) && sofa.world() == paused);
}

#[test]
fn a_punch_in_the_pause_is_not_thrown_after_it() {
    let mut sofa = Sofa::fighting();
    sofa.script.tap(Key::Escape).tap(Key::F).wait_ms(50).tap(Key::Escape).ticks(2);
    assert!(sofa.world().fighters[0].is_free());
}

#[test]
fn in_mid_fight_the_replay_opens_only_from_the_pause_and_goes_back_to_it() {
    let mut sofa = Sofa::new();
    sofa.script.tap(Key::F).tap(Key::Enter);
    sofa.until(|world| (world.round, world.phase) == (2, Phase::Fight));
    sofa.script.tap(Key::R);
    assert!(matches!(sofa.game().screen, Screen::Fight));
    sofa.script.tap(Key::Escape).tap(Key::R).ticks(10);
    assert_eq!(sofa.shown().0, 10);
    sofa.script.tap(Key::Escape);
    assert!(matches!(sofa.game().screen, Screen::Pause));
}

#[test]
fn the_replay_shows_the_last_round_wherever_keys_mouse_and_pad_put_it() {
    let mut sofa = Sofa::new();
    sofa.script.tap(Key::F).tap(Key::Enter).tap(Key::R);
    assert!(matches!(sofa.game().screen, Screen::Fight), "there is no round yet");
    sofa.until(|world| world.round == 2);
    let mut worlds = vec![sofa.world()];
    sofa.script.press(Key::D);
    while sofa.game().bout.last_round().is_none_or(|round| round.start.round == 1) {
        sofa.script.ticks(1);
        worlds.push(sofa.world());
    }
    let hits = sofa.game().bout.last_round().unwrap().hits.clone();
    let (live, end) = (sofa.world(), worlds.len() as u64 - 1);
    let at = |sofa: &Sofa| {
        let (tick, world) = sofa.shown();
        assert_eq!(world, worlds[tick as usize]);
        tick
    };

    sofa.script.release(Key::D).tap(Key::R).ticks(100);
    assert_eq!(at(&sofa), 100);
    sofa.script.tap(Key::Left).tap(Key::Left).tap(Key::Right).scroll(1.0).ticks(10);
    assert_eq!(at(&sofa), 98);
    sofa.script.tap(Key::Down).tap(Key::Down);
    assert_eq!(at(&sofa), hits[1].0);
    sofa.script.tap(Key::Up);
    assert!(at(&sofa) == hits[0].0 && sofa.shown().1.hit_stop > 0);

    sofa.script.move_to(BAR.center().x, BAR.y).input(Input::Button(Button::Left, true));
    assert!(at(&sofa).abs_diff(end / 2) <= 1);
    sofa.script.move_to(950.0, 100.0).input(Input::Button(Button::Left, false)).move_to(0.0, 0.0);
    assert_eq!(at(&sofa), end);

    sofa.script.inputs([Input::Pad(0, true), Input::PadAxis(0, PadAxis::LeftX, -1.0)]).ticks(40);
    assert!((100..150).contains(&(end - at(&sofa))));
    sofa.script.input(Input::PadAxis(0, PadAxis::LeftX, 0.0)).ticks(1);
    let wound = at(&sofa);
    sofa.tap_pad(0, PadButton::South);
    sofa.script.ticks(5);
    assert_eq!(at(&sofa), wound + 5);

    sofa.script.tap(Key::Escape);
    assert!(matches!(sofa.game().screen, Screen::Fight) && sofa.world() == live);
}

/// Looks to the screens like an online match.
struct Connected(Local);

impl Bout for Connected {
    fn tick(&mut self, clock: &Timer, intents: [Intent; 2]) {
        self.0.tick(clock, intents);
    }

    fn world(&self) -> &World {
        self.0.world()
    }

    fn last_round(&self) -> Option<&Round> {
        self.0.last_round()
    }

    fn names(&self) -> [&'static str; 2] {
        self.0.names()
    }

    fn connection(&self) -> Option<&Connection> {
        Some(&Connection::Playing)
    }
}

#[test]
fn online_the_keys_play_at_once_and_the_match_runs_on_behind_the_replay() {
    let bout = Box::new(Connected(Local::new([true, false], 1)));
    let mut sofa = Sofa::at(|events| Game::online(events, bout).unwrap());
    sofa.until(|world| world.phase == Phase::Fight);
    sofa.script.tap(Key::Escape).tap(Key::W).ticks(2);
    assert!(sofa.world().fighters[0].y > 0);

    sofa.until(|world| matches!(world.phase, Phase::Over { .. }));
    let tick = sofa.world().tick;
    sofa.script.tap(Key::R).tap(Key::F).ticks(200);
    assert_eq!((sofa.shown().0, sofa.world().tick), (200, tick + 200));
    assert_eq!(sofa.world().phase, Phase::Over { winner: 1, ready: [false, true] });
    sofa.script.tap(Key::Escape).tap(Key::F).ticks(1);
    assert_eq!(sofa.world().phase, Phase::Intro);
}
