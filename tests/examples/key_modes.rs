#[path = "../../examples/key_modes.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open};
use crate::support::{Driver, Picture};

/// For sampling, `KeyDown`, `KeyChar` and the key byte: the steps to the right, and the taps seen.
fn after(steps: impl FnOnce(&mut Script<GameResult>)) -> [(f32, u32); 4] {
    let mut movers = Default::default();
    let mut script = Script::new(async |events| example::play(events, &mut movers).await);
    steps(&mut script);
    script.ticks(2);
    script.finish().unwrap();
    movers.map(|mover| (mover.at.x / 4.0, mover.taps))
}

#[test]
fn only_sampling_misses_a_tap_between_ticks() {
    let seen = after(|script| _ = script.tap(Key::Right).tap(Key::A).ticks(1).tap(Key::Right));
    assert_eq!(seen, [(0.0, 0), (2.0, 2), (2.0, 2), (2.0, 2)]);
}

#[test]
fn only_sampling_and_the_byte_move_on_each_tick_of_a_hold() {
    let seen = after(|script| _ = script.press(Key::Right).ticks(8).hold(Key::Right, 2));
    assert_eq!(seen, [(10.0, 1), (1.0, 1), (2.0, 1), (10.0, 1)]);
}

/// The steps that each box has taken to the right.
fn steps(picture: &Picture) -> Option<[i32; 4]> {
    let pixels = picture.pixels[640 * 62..640 * 210].to_vec();
    let panels = Picture { width: 640, height: 148, pixels };
    let mut steps = [0; 4];
    for (index, colour) in [PINK, SKYBLUE, GOLD, GREEN].into_iter().enumerate() {
        steps[index] = (panels.find(colour)?.x - 76 - 157 * index as i32) / 4;
    }
    Some(steps)
}

#[test]
#[ignore = "needs a window"]
fn it_works_in_a_window() {
    let mut session = open("key_modes", GREEN);
    let mut byte = 0;
    for taps in 1..=5 {
        session.tap("Right");
        let moved = |steps: &[i32; 4]| steps[1] == taps && steps[2] == taps && steps[3] > byte;
        let seen = session.wait_picture("a step", |picture| steps(picture).filter(moved));
        assert!(seen[0] < seen[3], "sampling kept up with instant taps: {seen:?}");
        byte = seen[3];
    }
    session.key("Left", true);
    session.wait_picture("a hold", |picture| {
        steps(picture).filter(|&steps| steps == [-16, 4, -16, -16])
    });
    escape(session);
}
