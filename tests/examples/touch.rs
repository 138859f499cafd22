#[path = "../../examples/touch.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see, see_at, see_none};
use crate::support::Driver;
use allegretto::FingerPhase::{self, Begin, End, Move};
use example::World;

fn after(steps: impl FnOnce(&mut Script<GameResult>)) -> World {
    let mut world = World::default();
    let mut script = Script::new(async |events| example::play(events, &mut world).await);
    steps(&mut script);
    script.ticks(100);
    script.finish().unwrap();
    world
}

fn finger(id: u64, phase: FingerPhase, x: f32, y: f32) -> Input {
    Input::Touch(id, phase, allegretto::Point { x, y })
}

#[test]
fn all_fingers_steer_the_ship_and_landing_does_not() {
    let world = after(|script| {
        script.inputs([finger(7, Begin, 10.0, 10.0), finger(9, Begin, 500.0, 300.0)]).ticks(1);
        script.inputs([finger(7, Move, 40.0, 10.0), finger(9, End, 510.0, 250.0)]);
    });
    assert_eq!(world.ship, vec2(40.0, -50.0));
}

#[test]
fn a_longer_touch_jumps_higher_up_to_a_limit() {
    let peaks = [0, 5, 20, 90].map(|ticks| {
        let [down, up] = [Begin, End].map(|phase| finger(1, phase, 9.0, 9.0));
        let world = after(|script| _ = script.input(down).ticks(ticks).input(up));
        assert_eq!(world.height, 0.0);
        world.peak
    });
    assert!(0.0 < peaks[0] && peaks[0] < peaks[1] && peaks[1] < peaks[2], "{peaks:?}");
    assert_eq!(peaks[2], peaks[3]);
}

#[test]
#[ignore = "needs a window"]
fn the_mouse_stands_in_for_a_finger_in_a_window() {
    let mut session = open("touch", SKYBLUE);
    session.move_to(450, 350);
    session.button("Left", true);
    see_at(&session, PINK, 450, 350);
    see(&session, ORANGE, |peak| peak.y < 220);
    session.move_to(500, 300);
    see_at(&session, PINK, 500, 300);
    see_at(&session, SKYBLUE, 370, 170);
    session.button("Left", false);
    see_none(&session, PINK);
    see_at(&session, GOLD, 80, 424);
    session.click("Left");
    see(&session, ORANGE, |peak| (300..380).contains(&peak.y));
    escape(session);
}
