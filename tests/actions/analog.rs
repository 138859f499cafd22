//! Values, axes and vectors.

use super::*;

fn across(rig: &mut Rig) -> f32 {
    rig.tick().axis(Act::Left, Act::Right)
}

fn vector(rig: &mut Rig) -> (f32, f32) {
    rig.tick().vector(Act::Left, Act::Right, Act::Up, Act::Down)
}

#[test]
fn of_two_opposite_keys_the_later_wins() {
    let mut rig = Rig::new();
    assert_eq!(across(&mut rig), 0.0);
    assert_eq!(across(rig.press(Key::D).press(Key::A)), -1.0);
    assert_eq!(across(rig.release(Key::A)), 1.0);
    assert_eq!(across(rig.tap(Key::A)), -1.0);
    assert_eq!(across(&mut rig), 1.0);
    assert_eq!(across(rig.release(Key::D).press(Key::A).press(Key::D)), 1.0);
}

#[test]
fn a_diagonal_is_no_faster_and_a_gentle_push_stays_gentle() {
    let mut rig = Rig::new();
    let (x, y) = vector(rig.press(Key::D).press(Key::W));
    assert!(x > 0.0 && x == -y && (x.hypot(y) - 1.0).abs() < 1e-6);
    rig.release(Key::D).release(Key::W).axis(PadAxis::LeftX, -0.3).axis(PadAxis::LeftY, 0.4);
    let (x, y) = vector(&mut rig);
    assert!((x + 0.3).abs() < 1e-6 && (y - 0.4).abs() < 1e-6);
}

#[test]
fn a_stick_goes_down_once_however_it_shakes_at_the_edge() {
    let mut rig = Rig::new();
    assert_eq!(rig.axis(PadAxis::LeftX, 0.5).down(), []);
    for x in [0.56, 0.49, 0.56, 0.46] {
        rig.axis(PadAxis::LeftX, x);
    }
    assert_eq!(rig.tick().presses(Act::Right), 1);
    assert!(rig.axis(PadAxis::LeftX, 0.4).tick().released(Act::Right));
}

#[test]
fn a_flick_between_two_ticks_keeps_its_value() {
    let mut rig = Rig::new();
    assert_eq!(across(rig.axis(PadAxis::LeftX, -0.75).axis(PadAxis::LeftX, 0.0)), -0.75);
    assert_eq!(across(&mut rig), 0.0);
}

#[test]
fn a_drifting_stick_loses_to_a_key() {
    assert_eq!(across(Rig::new().press(Key::A).axis(PadAxis::LeftX, 0.1)), -1.0);
}

#[test]
fn a_trigger_has_a_value_unless_it_is_only_a_button() {
    let mut rig = Rig::new();
    for (pull, down) in [(0.25, false), (0.75, true), (0.0, false)] {
        rig.axis(PadAxis::RightTrigger, pull).tick();
        assert_eq!(rig.actions.value(Act::Fire), rig.events.pad(0).trigger(Side::Right));
        assert_eq!(rig.actions.down(Act::Fire), down);
    }
    assert_eq!(rig.pad(PadButton::RightTrigger, true).tick().value(Act::Fire), 1.0);
}

#[test]
fn game_code_can_be_a_stick() {
    let mut rig = Rig::new();
    for (set, value) in [(0.25, 0.25), (f32::NAN, 0.0), (7.0, 1.0)] {
        rig.actions.set_value(Act::Right, set);
        assert_eq!(across(&mut rig), value);
        assert_eq!(rig.actions.down(Act::Right), value == 1.0);
    }
}
