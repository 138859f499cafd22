#[path = "../../examples/relative_mouse.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see, see_at};
use crate::support::{Driver, wait_until};

fn after(steps: impl FnOnce(&mut Script<GameResult>)) -> Vec2 {
    let mut centre = Vec2::ZERO;
    let mut script = Script::new(async |events| example::play(events, &mut centre).await);
    steps(script.move_to(600.0, 100.0));
    script.finish().unwrap();
    centre
}

#[test]
fn only_relative_motion_goes_on_past_the_edges() {
    assert_eq!(after(|script| _ = script.move_by(20.0, -150.0)), vec2(620.0, 0.0));
    assert_eq!(after(|script| _ = script.tap(Key::Space).move_by(90.0, -150.0)), vec2(50.0, 430.0));
}

#[test]
fn a_resize_moves_the_square_only_to_keep_it_in_sight() {
    let resize = |width, height| Input::Resize(allegretto::Size { width, height });
    assert_eq!(after(|script| _ = script.input(resize(900.0, 200.0))), vec2(600.0, 100.0));
    assert_eq!(after(|script| _ = script.input(resize(500.0, 200.0))), vec2(499.0, 100.0));
}

#[test]
#[ignore = "needs a window"]
fn it_works_in_a_window() {
    let mut session = open("relative_mouse", SKYBLUE);
    session.move_to(600, 200);
    see_at(&session, SKYBLUE, 600, 200);
    session.tap("Space");
    see_at(&session, GOLD, 600, 200);
    wait_until("the grab", || session.desktop.x.pointer_is_grabbed());
    session.move_by(40, 0);
    see(&session, GOLD, |halves| halves.width == 640);
    session.move_by(100, 0);
    see_at(&session, GOLD, 100, 200);

    // The smaller window pushes the pointer in from the edge, which is no motion of the hand.
    session.resize(400, 300);
    see(&session, GRAY, |help| (270..300).contains(&(help.y + help.height)));
    session.move_by(5, 5);
    see_at(&session, GOLD, 105, 205);

    session.tap("Space");
    wait_until("the grab to end", || !session.desktop.x.pointer_is_grabbed());
    assert!(session.desktop.x.cursor_is_visible());
    session.tap("C");
    wait_until("the cursor to hide", || !session.desktop.x.cursor_is_visible());
    session.tap("C");
    wait_until("the cursor to show", || session.desktop.x.cursor_is_visible());
    escape(session);
}
