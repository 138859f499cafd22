//! Fingers, and standing in for the mouse or the reverse.

use allegretto::FingerPhase::{self, *};
use allegretto::prelude::*;
use allegretto::{MAX_FINGERS, Point, Size};

use crate::{brief, feed, simulated};

fn touch(id: u64, phase: FingerPhase, x: f32) -> Input {
    Input::Touch(id, phase, Point { x, y: 50.0 })
}

fn pointer(x: f32) -> Input {
    Input::PointerMoved(Point { x, y: 50.0 })
}

fn left(down: bool) -> Input {
    Input::Button(Button::Left, down)
}

fn emulating(emulation: TouchEmulation) -> Events {
    let mut events = simulated();
    events.set_touch_emulation(emulation);
    feed(&mut events, [pointer(0.0)]);
    events
}

#[test]
fn a_finger_keeps_its_slot_and_a_new_one_takes_the_lowest() {
    let inputs = [(90, Begin), (7, Begin), (90, End), (3, Begin), (7, Cancel), (3, End)];
    let inputs = inputs.map(|(id, phase)| touch(id, phase, 1.0));
    assert_eq!(brief(&mut simulated(), inputs), "+0 +1 -0 +0 !1 -0");
}

#[test]
fn strays_are_dropped_and_a_missing_end_is_a_cancel() {
    let phases = [Move, End, Cancel, Begin, Move, Begin, End, End];
    assert_eq!(brief(&mut simulated(), phases.map(|phase| touch(1, phase, 1.0))), "+0 !0 +0 -0");
}

#[test]
fn fingers_past_the_limit_are_ignored_to_their_end() {
    let (mut events, extra) = (simulated(), MAX_FINGERS as u64);
    assert_eq!(feed(&mut events, (0..=extra).map(|id| touch(id, Begin, 1.0))).len(), MAX_FINGERS);
    let inputs = [touch(2, End, 1.0), touch(extra, Move, 9.0), touch(extra, End, 9.0)];
    assert_eq!(brief(&mut events, inputs), "-2");
}

#[test]
fn a_swipe_within_one_tick_counts_for_that_tick() {
    let mut events = simulated();
    let swipe = [touch(1, Begin, 10.0), touch(1, Move, 14.0), touch(1, End, 15.0)];
    feed(&mut events, [touch(2, Begin, 90.0), touch(2, Move, 88.0)].into_iter().chain(swipe));
    let fingers = *events.fingers();
    assert!(fingers.pressed(1) && fingers.down(1) && fingers.released(1) && !fingers.held(1));
    assert_eq!((fingers.position(1), fingers.motion(1)), (Some((15.0, 50.0)), (5.0, 0.0)));
    assert_eq!(fingers.total_motion(), (3.0, 0.0));
    events.age_input();
    let fingers = events.fingers();
    assert!(fingers.down(0) && !fingers.pressed(0) && !fingers.down(1));
    assert_eq!((fingers.position(1), fingers.total_motion()), (None, (0.0, 0.0)));
}

#[test]
fn centred_coordinates_have_y_up() {
    assert_eq!(Size { width: 640.0, height: 480.0 }.centred((330.0, 200.0)), (10.0, 40.0));
}

#[test]
fn losing_the_focus_cancels_every_finger() {
    let mut events = emulating(TouchEmulation::FingerAsMouse);
    feed(&mut events, [touch(1, Begin, 0.0), touch(2, Begin, 5.0)]);
    let inputs = [Input::Focus(false), touch(1, Move, 9.0), touch(2, End, 9.0)];
    assert_eq!(brief(&mut events, inputs), "!Left !0 !1 SwitchOut");
}

#[test]
fn by_default_neither_stands_in() {
    let inputs = [left(true), left(false), touch(1, Begin, 1.0), touch(1, End, 1.0)];
    assert_eq!(brief(&mut simulated(), inputs), "+Left -Left +0 -0");
}

#[test]
fn the_mouse_is_a_finger_while_its_left_button_is_held() {
    let mut events = emulating(TouchEmulation::MouseAsFinger);
    let right = Input::Button(Button::Right, true);
    let inputs = [pointer(5.0), right, left(true), pointer(8.0), left(false), pointer(9.0)];
    let expected = "~(5,0) +Right +Left +0 ~(3,0) ~0(3,0) -Left -0 ~(1,0)";
    assert_eq!(brief(&mut events, inputs), expected);
}

#[test]
fn a_click_after_a_lost_release_is_a_new_finger() {
    let mut events = emulating(TouchEmulation::MouseAsFinger);
    assert_eq!(brief(&mut events, [left(true), left(true)]), "+Left +0 !Left +Left !0 +0");
}

#[test]
fn a_warp_is_no_distance_for_the_mouses_finger() {
    let mut events = emulating(TouchEmulation::MouseAsFinger);
    let warp = |x| Input::PointerWarped(Point { x, y: 50.0 });
    feed(&mut events, [left(true), warp(100.0), pointer(102.0), warp(300.0), left(false)]);
    assert_eq!(events.fingers().motion(0), (2.0, 0.0));
}

#[test]
fn the_mouses_finger_shares_no_number_with_a_real_one() {
    let mut events = emulating(TouchEmulation::MouseAsFinger);
    let inputs = [touch(u64::MAX, Begin, 0.0), left(true), left(false)];
    assert_eq!(brief(&mut events, inputs), "+0 +Left +1 -Left -1");
}

#[test]
fn only_the_first_finger_is_the_mouse_and_landing_is_no_distance() {
    let mut events = emulating(TouchEmulation::FingerAsMouse);
    let inputs =
        [(1, Begin, 30.0), (2, Begin, 60.0), (1, Move, 33.0), (1, End, 33.0), (2, Move, 61.0)];
    let inputs = inputs.map(|(id, phase, x)| touch(id, phase, x));
    assert_eq!(brief(&mut events, inputs), "+0 ~(0,0) +Left +1 ~0(3,0) ~(3,0) -0 -Left ~1(1,0)");
    assert_eq!(events.mouse().position(), (33.0, 50.0));
}

#[test]
fn a_cancelled_finger_is_no_click() {
    let mut events = emulating(TouchEmulation::FingerAsMouse);
    let inputs = [touch(1, Begin, 0.0), touch(1, Cancel, 0.0)];
    assert_eq!(brief(&mut events, inputs), "+0 +Left !0 !Left");
}

#[test]
fn a_change_of_emulation_lets_go_of_the_stand_in() {
    let mut events = emulating(TouchEmulation::MouseAsFinger);
    feed(&mut events, [left(true)]);
    events.set_touch_emulation(TouchEmulation::FingerAsMouse);
    assert_eq!(brief(&mut events, [left(false), touch(1, Begin, 0.0)]), "!0 -Left +0 +Left");
    events.set_touch_emulation(TouchEmulation::Off);
    assert_eq!(brief(&mut events, [touch(1, End, 0.0)]), "!Left -0");
}
