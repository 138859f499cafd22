#[path = "../../examples/cannon.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see, see_at};
use crate::support::Driver;

/// How far to the right each shot lands.
fn landings(steps: impl FnOnce(&mut Script<GameResult>)) -> Vec<f32> {
    let (mut cannon, mut shots) = (vec2(60.0, 400.0), Vec::new());
    let mut script =
        Script::new(async |events| example::play(events, &mut cannon, &mut shots).await);
    steps(&mut script);
    script.ticks(200);
    script.finish().unwrap();
    shots.iter().map(|shot| shot.at.x).collect()
}

#[test]
fn a_longer_hold_fires_further_up_to_a_full_charge() {
    let x = landings(|script| {
        _ = script.tap(Key::X).hold(Key::X, 30).hold(Key::X, 60).hold(Key::X, 99)
    });
    assert!(100.0 < x[0] && x[0] < x[1] && x[1] < x[2] && x[2] == x[3], "{x:?}");
}

#[test]
fn each_release_fires_once_and_nothing_else_does() {
    assert_eq!(landings(|script| _ = script.tap(Key::X).tap(Key::X)).len(), 2);
    assert_eq!(landings(|script| _ = script.press(Key::X)).len(), 0);
    assert_eq!(landings(|script| _ = script.press(Key::X).input(Input::Focus(false))).len(), 0);
}

#[test]
#[ignore = "needs a window"]
fn it_works_in_a_window() {
    let mut session = open("cannon", SKYBLUE);
    session.keys("+Left +Down");
    see_at(&session, SKYBLUE, 30, 410);
    session.keys("-Left -Down X");
    let short = see(&session, GOLD, |shot| shot.y == 434);
    session.key("X", true);
    see(&session, RED, |charge| charge.width == 50);
    assert_eq!(session.screenshot().find(GOLD), Some(short));
    session.key("X", false);
    see(&session, GOLD, |both| both.y == 434 && both.width > 300);
    escape(session);
}
