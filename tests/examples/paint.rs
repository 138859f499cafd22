#[path = "../../examples/paint.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see_at, see_none};
use crate::support::Driver;

#[test]
fn a_release_breaks_the_line_and_a_clear_does_not_end_the_drag() {
    let [down, up] = [true, false].map(|down| Input::Button(Button::Left, down));
    let mut strokes = Vec::new();
    let mut script = Script::new(async |events| example::play(events, &mut strokes).await);
    script.move_to(9.0, 9.0).input(down).move_to(8.0, 8.0).tap(Key::C);
    script.move_to(1.0, 1.0).move_to(2.0, 2.0).input(up);
    script.move_to(3.0, 3.0).click(Button::Right).move_to(4.0, 4.0).click(Button::Left);
    script.finish().unwrap();
    assert_eq!(strokes, [vec![vec2(1.0, 1.0), vec2(2.0, 2.0)], vec![vec2(4.0, 4.0)]]);
}

#[test]
#[ignore = "needs a window"]
fn it_works_in_a_window() {
    let mut session = open("paint", GRAY);
    for y in [100, 300] {
        session.move_to(100, y);
        session.button("Left", true);
        session.move_to(300, y);
        session.button("Left", false);
    }
    assert_eq!(see_at(&session, SKYBLUE, 200, 300).height, 6);
    assert_eq!(see_at(&session, GOLD, 200, 100).height, 6);
    session.tap("C");
    see_none(&session, GOLD);
    escape(session);
}
