//! Gamepads.

use std::time::Duration;

use allegretto::PadAxis::{LeftTrigger, LeftX, LeftY, RightY};
use allegretto::PadButton::{DPadDown, DPadRight, South};
use allegretto::prelude::*;
use allegretto::{MAX_PADS, PadRepeat, VirtualClock, block_on};

use crate::{brief, feed, ms, simulated};

fn axis(axis: PadAxis, value: f32) -> Input {
    Input::PadAxis(0, axis, value)
}

fn button(button: PadButton, down: bool) -> Input {
    Input::PadButton(0, button, down)
}

/// A queue whose pad has a button, a stick and a trigger all the way down.
fn gripped() -> Events {
    let mut events = simulated();
    let inputs = [button(South, true), axis(RightY, 1.0), axis(LeftTrigger, 1.0)];
    assert_eq!(brief(&mut events, inputs), "in0 +South0 Right0(0,1) Left0(1.0) +LeftTrigger0");
    events
}

const LET_GO: &str = "-South0 -LeftTrigger0 Right0(0,0) Left0(0.0)";

fn repeating() -> (Events, VirtualClock) {
    let (mut events, clock) = Events::simulated();
    events.set_pad_repeat(Some(PadRepeat::default()));
    (events, clock)
}

/// Waits for repeats, and gives each with its millisecond.
fn repeats(events: &mut Events, count: usize) -> String {
    let mut next = || match block_on(events.next()) {
        Event::PadRepeat(click) => {
            format!("{}{}@{:.0}", click.button, click.pad, events.now().as_secs_f64() * 1e3)
        }
        other => format!("{other:?}"),
    };
    (0..count).map(|_| next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pad_keeps_its_slot_and_a_new_one_takes_the_lowest() {
    let plugs = [(9, true), (9, true), (4, true), (9, false), (9, false), (5, true), (4, false)];
    let plugs = plugs.map(|(device, present)| Input::Pad(device, present));
    assert_eq!(brief(&mut simulated(), plugs), "in0 in1 out0 in0 out1");
}

#[test]
fn a_pad_past_the_limit_joins_once_there_is_room() {
    let (mut events, extra) = (simulated(), MAX_PADS as u32);
    assert_eq!(feed(&mut events, (0..=extra).map(|id| Input::Pad(id, true))).len(), MAX_PADS);
    let press = Input::PadButton(extra, South, true);
    assert_eq!(brief(&mut events, [press, Input::Pad(3, false), press]), "out3 in3 +South3");
}

#[test]
fn downs_pair_with_ups_and_taps_are_counted() {
    let mut events = simulated();
    let inputs = [false, true, true, false, false, true, false].map(|down| button(South, down));
    assert_eq!(brief(&mut events, inputs), "in0 +South0 -South0 +South0 -South0");
    assert!(events.pad(0).down(South) && events.pad(0).presses(South) == 2);
    events.age_input();
    assert!(!events.pad(0).down(South));
}

#[test]
fn the_dead_zone_is_round_keeps_the_direction_and_has_no_step() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut events = simulated();
    for _ in 0..2000 {
        let (zone, distance, angle) = (random.f32() * 0.9, random.f32(), random.f32() * 6.3);
        events.set_dead_zone(zone);
        let (sin, cos) = angle.sin_cos();
        feed(&mut events, [axis(LeftX, distance * cos), axis(LeftY, distance * sin)]);
        let (x, y) = events.pad(0).stick(Side::Left);
        let length = (distance - zone).max(0.0) / (1.0 - zone);
        assert!((x - length * cos).hypot(y - length * sin) < 1e-5, "{zone} {distance} {angle}");
    }
}

#[test]
fn a_stick_eased_back_ends_at_exactly_zero_and_noise_there_is_silent() {
    let mut events = simulated();
    let ease = (0..3000).map(|step| 0.04 + 0.999_f32.powi(step));
    feed(&mut events, ease.flat_map(|to| [axis(LeftX, to), axis(LeftY, -to / 2.0)]));
    let (x, y) = events.pad(0).stick(Side::Left);
    assert_eq!((x.to_bits(), y.to_bits()), (0, 0));
    assert_eq!(brief(&mut events, [axis(LeftX, -0.1), axis(LeftY, 0.1)]), "");
}

#[test]
fn wild_numbers_stay_in_range() {
    let mut events = simulated();
    let wild = [axis(LeftX, 1e30), axis(LeftX, f32::NAN), axis(LeftTrigger, -1.0)];
    assert_eq!(brief(&mut events, wild), "in0 Left0(1,0)");
    for zone in [f32::NAN, -1.0, 1.0, f32::INFINITY] {
        events.set_dead_zone(zone);
        assert_eq!(brief(&mut events, []), "");
    }
}

#[test]
fn a_trigger_that_trembles_at_half_clicks_once() {
    let pull = [0.03, 0.5, 0.6, 0.5, 0.6, 0.5, 0.4, 0.5, 0.4, 0.02].map(|to| axis(LeftTrigger, to));
    let seen = brief(&mut simulated(), pull);
    let clicks: Vec<_> = seen.split(' ').filter(|word| word.contains("Trigger")).collect();
    assert_eq!(clicks, ["+LeftTrigger0", "-LeftTrigger0"]);
    assert!(seen.starts_with("in0 Left0(0.5)") && seen.ends_with("Left0(0.0)"), "{seen}");
}

#[test]
fn no_pull_of_a_trigger_is_lost_in_a_backlog() {
    let mut events = simulated();
    let pull = (0..=50).chain((0..50).rev()).map(|step| axis(LeftTrigger, step as f32 / 50.0));
    let seen = feed(&mut events, (0..200).flat_map(|_| pull.clone()));
    assert_eq!(seen.iter().filter(|event| matches!(event, Event::PadDown(_))).count(), 200);
}

#[test]
fn unplugging_lets_go_first_and_leaves_nothing_for_the_next_pad() {
    let mut events = gripped();
    assert_eq!(brief(&mut events, [Input::Pad(0, false)]), format!("{LET_GO} out0"));
    assert_eq!(brief(&mut events, [axis(PadAxis::RightX, 1.0)]), "in0 Right0(1,0)");
}

#[test]
fn without_the_focus_a_pad_is_at_rest_and_its_axes_come_back_with_it() {
    let mut events = gripped();
    assert_eq!(brief(&mut events, [Input::Focus(false)]), format!("{LET_GO} SwitchOut"));
    let away = [axis(RightY, -1.0), axis(LeftTrigger, 0.0), button(DPadDown, true)];
    assert_eq!(brief(&mut events, away), "");
    let back = [Input::Pad(1, true), Input::Focus(true), button(South, false)];
    assert_eq!(brief(&mut events, back), "in1 SwitchIn Right0(0,-1)");
}

#[test]
fn a_stick_whose_move_was_thrown_away_is_not_left_where_it_was() {
    let losses: [fn(&mut Events, bool); 3] = [
        |events, on| events.set_paused(on),
        |events, on| events.set_source(allegretto::Source::GAMEPAD, !on),
        |events, _| events.flush(),
    ];
    for lose in losses {
        let mut events = gripped();
        lose(&mut events, true);
        events.inject(axis(RightY, 0.5)).unwrap();
        events.inject(axis(RightY, -1.0)).unwrap();
        lose(&mut events, false);
        assert_eq!(brief(&mut events, []), "Right0(0,-1)");
    }
}

#[test]
fn only_the_dpad_repeats_and_only_when_asked() {
    let mut events = simulated();
    feed(&mut events, [button(DPadDown, true)]);
    assert_eq!(repeats(&mut events, 1), "Close");
    let (mut events, _) = repeating();
    feed(&mut events, [button(DPadDown, true), button(South, true)]);
    assert_eq!(repeats(&mut events, 3), "DPadDown0@400 DPadDown0@480 DPadDown0@560");
    assert_eq!(events.pad(0).presses(DPadDown), 1);
}

#[test]
fn a_repeat_ends_with_its_press() {
    for end in [button(DPadDown, false), Input::Pad(0, false), Input::Focus(false)] {
        let (mut events, _) = repeating();
        feed(&mut events, [button(DPadDown, true), end]);
        assert_eq!(repeats(&mut events, 1), "Close");
    }
}

#[test]
fn each_pad_has_its_own_repeat() {
    let (mut events, clock) = repeating();
    feed(&mut events, [button(DPadDown, true)]);
    clock.advance(ms(10));
    feed(&mut events, [Input::PadButton(1, DPadRight, true)]);
    assert_eq!(repeats(&mut events, 3), "DPadDown0@400 DPadRight1@410 DPadDown0@480");
}

#[test]
fn a_thumb_that_grazes_a_diagonal_goes_on_repeating() {
    let (mut events, _) = repeating();
    feed(&mut events, [button(DPadDown, true), button(DPadRight, true)]);
    assert_eq!(repeats(&mut events, 1), "DPadRight0@400");
    feed(&mut events, [button(DPadRight, false)]);
    assert_eq!(repeats(&mut events, 1), "DPadDown0@800");
}

#[test]
fn a_stall_gives_one_repeat_and_odd_settings_are_harmless() {
    for (delay, expected) in [(Duration::ZERO, "*DPadDown0"), (Duration::MAX, "")] {
        let (mut events, clock) = Events::simulated();
        events.set_pad_repeat(Some(PadRepeat { delay, interval: delay }));
        events.inject(button(DPadDown, true)).unwrap();
        clock.advance(ms(60_000));
        assert_eq!(brief(&mut events, []), format!("in0 +DPadDown0 {expected}").trim());
    }
}
