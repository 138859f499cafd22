#[path = "../../examples/polling.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see, see_at, see_none};
use crate::support::Driver;

/// The square, which starts at (100, 100), and the number of circles.
fn after(steps: impl FnOnce(&mut Script<GameResult>)) -> (Vec2, usize) {
    let (mut square, mut circles) = (vec2(100.0, 100.0), Vec::new());
    let mut script =
        Script::new(async |events| example::play(events, &mut square, &mut circles).await);
    steps(&mut script);
    script.finish().unwrap();
    (square, circles.len())
}

#[test]
fn the_square_moves_five_pixels_a_tick_and_stays_inside() {
    assert_eq!(after(|script| _ = script.tap(Key::Up).hold(Key::Right, 4)).0, vec2(120.0, 95.0));
    assert_eq!(after(|script| _ = script.press(Key::Up).hold(Key::Right, 200)).0, vec2(615.0, 0.0));
    assert_eq!(
        after(|script| _ = script.press(Key::Down).hold(Key::Left, 200)).0,
        vec2(0.0, 455.0)
    );
}

#[test]
fn each_press_adds_one_circle_and_c_clears_them() {
    assert_eq!(after(|script| _ = script.press(Key::Space).ticks(9).hold(Key::Space, 9)).1, 1);
    assert_eq!(after(|script| _ = script.type_text("   ").ticks(9)).1, 3);
    assert_eq!(after(|script| _ = script.hold(Key::Space, 1).hold(Key::C, 1)).1, 0);
}

#[test]
#[ignore = "needs a window"]
fn it_works_in_a_window() {
    let mut session = open("polling", GOLD);
    session.tap("Space");
    see_at(&session, SKYBLUE, 312, 232);
    session.keys("+Right +Up");
    see(&session, GOLD, |square| {
        (square.x, square.y, square.width, square.height) == (615, 0, 25, 25)
    });
    session.keys("-Right -Up C");
    see_none(&session, SKYBLUE);
    escape(session);
}
