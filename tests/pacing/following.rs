//! A clock that follows the display.

use std::time::Duration;

use allegretto::{Event, Events, Input, Rate, Time};

use crate::model::{FOLLOWING, Stamps, Swap::*};
use crate::*;

/// The model's logic and swap, and the room that is left for the graphics card, in milliseconds.
const LEAD: f64 = 4.1;

fn follows(play: &Play) -> bool {
    play.events.frame_timing().unwrap().following
}

#[test]
fn a_key_shows_just_after_its_tick_with_no_hitch() {
    for hz in [59.94, 60.06, 99.9, 119.88, 143.9, 165.0, 239.8] {
        for (swap, mouse) in [(Queued, true), (Strict, false)] {
            let seen = play(Monitor::new(hz, swap), Game { mouse, ..FOLLOWING }, ROUND);
            assert_within(&seen, HALF_TICK + LEAD + if hz == 99.9 { 0.6 } else { 0.0 }, 0);
        }
    }
}

#[test]
fn the_lead_covers_slow_drawing_and_spikes_that_come_again() {
    for (hz, swap) in [(59.94, Queued), (59.94, Strict), (119.88, Queued), (143.9, Strict)] {
        for draw in [0.0, 5.0, 12.0] {
            let game = Game { draw: draw / 1e3, spike: 0.003, mouse: true, ..FOLLOWING };
            let seen = play(Monitor::new(hz, swap), game, 8.0);
            assert_within(&seen, HALF_TICK + LEAD + draw * 1.05 + 3.5, 0);
        }
    }
}

#[test]
fn a_slow_frame_for_the_mouse_leaves_the_next_tick_its_refresh() {
    for swap in [Queued, Strict] {
        let game = Game { mouse: true, spikes_between_ticks: true, ..FOLLOWING };
        let mut play = Play::start(Monitor::new(119.88, swap), game, 1);
        // So far apart that each comes as a surprise.
        (play.game.spike, play.game.spike_every) = (0.0035, 5.0);
        assert_within(&play.run(20.0), HALF_TICK + LEAD + 0.5, 0);
    }
}

#[test]
fn it_backs_off_at_once_when_drawing_slows_and_comes_back() {
    for swap in [Queued, Strict] {
        let mut play = Play::start(Monitor::new(59.94, swap), FOLLOWING, 1);
        play.game.draw = 0.008;
        assert!(play.run(5.0).hitches <= 2, "{swap:?}");
        play.game.draw = 0.0;
        assert_eq!(play.run(9.0).hitches, 0);
        assert_within(&play.run(5.0), HALF_TICK + LEAD, 0);
    }
}

#[test]
fn it_learns_a_cost_that_only_misses_show() {
    let mut play =
        Play::start(Monitor { unseen: 0.004, ..Monitor::new(59.94, Strict) }, FOLLOWING, 1);
    assert_within(&play.run(60.0), HALF_TICK + LEAD + 4.5, 4);
}

#[test]
fn a_near_rate_becomes_the_displays_and_any_other_stays_true() {
    for (display, clock, ticks_a_second) in [
        (59.8, 60.0, 59.8),
        (119.7, 30.0, 29.925),
        (29.9, 60.0, 59.8),
        (59.5, 60.0, 60.0),
        (143.9, 60.0, 60.0),
        (59.8, 50.0, 50.0),
        (59.8, 1000.0, 1000.0),
    ] {
        let monitor = Monitor { stated: display, ..Monitor::new(display, Queued) };
        let ticks = play(monitor, Game { hz: clock, ..FOLLOWING }, 30.0).ticks;
        let seconds = (ticks[ticks.len() - 1] - ticks[0]).as_secs_f64();
        let behind = seconds - (ticks.len() - 1) as f64 / ticks_a_second;
        assert!(behind.abs() < 1.1 / display, "{behind} s behind");
    }
}

#[test]
fn a_clock_that_is_steered_keeps_the_rates_that_it_is_given() {
    let mut play = Play::start(Monitor::new(59.94, Queued), FOLLOWING, 1);
    let (mut random, mut owed, mut ticks) = (fastrand::Rng::with_seed(1), 0.0, 0);
    for _ in 0..600 {
        let (hz, start) = (60.0 * (1.001 + 0.003 * random.f64()), play.events.now());
        play.events.clock().set_rate(Rate::hz(hz).unwrap());
        ticks += play.run(0.05).ticks.len();
        owed += hz * (play.events.now() - start).as_secs_f64();
    }
    assert!(follows(&play) && (ticks as f64 - owed).abs() < 2.0, "{ticks} ticks for {owed}");
}

#[test]
fn it_follows_the_window_to_another_monitor() {
    let mut play = Play::start(Monitor::new(59.94, Queued), FOLLOWING, 1);
    for (hz, phase) in [(143.9, 0.0), (59.94, 0.005), (59.94, 0.012), (119.88, 0.001)] {
        play.screen.borrow_mut().monitor = Monitor { phase, ..Monitor::new(hz, Queued) };
        play.run(2.0);
        assert!(follows(&play), "{hz} Hz");
        play.run(4.0);
        assert_within(&play.run(5.0), HALF_TICK + LEAD + 0.5, 0);
    }
}

#[test]
fn a_change_of_buffering_as_in_full_screen_leaves_no_delay_behind() {
    let mut play = Play::start(Monitor::new(59.94, Queued), FOLLOWING, 1);
    for swap in [Strict, Queued] {
        play.screen.borrow_mut().monitor.swap = swap;
        play.run(6.0);
        assert_within(&play.run(5.0), HALF_TICK + LEAD + 0.5, 0);
    }
}

#[test]
fn a_variable_rate_display_shows_every_tick_at_once() {
    for hz in [75.0, 120.0, 144.0, 240.0] {
        for mouse in [false, true] {
            let seen = play(Monitor::new(hz, Variable), Game { mouse, ..FOLLOWING }, ROUND);
            // Where the rate is a multiple of the clock's, it can pass for a fixed one.
            assert_within(&seen, HALF_TICK + if hz % 60.0 == 0.0 { LEAD + 0.5 } else { 1.8 }, 4);
        }
    }
}

#[test]
fn swaps_that_wait_are_enough_to_follow() {
    let monitor = Monitor { stamps: Stamps::None, ..Monitor::new(59.94, Strict) };
    assert_within(&play(monitor, FOLLOWING, ROUND), HALF_TICK + LEAD, 0);
}

#[test]
fn ticks_are_exact_while_hidden_or_once_it_is_switched_off() {
    for hide in [true, false] {
        let mut play = Play::start(Monitor::new(143.9, Queued), FOLLOWING, 1);
        let set = |play: &mut Play, on| match hide {
            true => play.events.inject(Input::Visible(on)).unwrap(),
            false => play.events.clock().follow_display(on),
        };
        set(&mut play, false);
        let ticks = play.run(10.0).ticks;
        assert!(!follows(&play) && (599..=601).contains(&ticks.len()));
        let mut periods = ticks[1..].windows(2).map(|pair| (pair[1] - pair[0]).as_nanos());
        assert!(periods.all(|nanos| nanos.abs_diff(16_666_667) <= 1));
        set(&mut play, true);
        play.run(1.0);
        assert!(follows(&play));
    }
}

#[test]
fn a_game_that_polls_gets_one_tick_in_each_frame() {
    let display = Rate::hz(59.8).unwrap();
    let period = display.period().as_nanos() as u64;
    let (mut events, _) = Events::<()>::simulated_with_swap(display, move |clock| {
        let refresh = Time::from_nanos((clock.now().as_nanos() / period + 1) * period);
        clock.advance(refresh - clock.now() + Duration::from_micros(100));
        (Some(display.period()), Some(refresh))
    });
    events.clock().follow_display(true);
    events.clock().start(Rate::hz(60).unwrap());
    for frame in 0..2000 {
        let ticks = std::iter::from_fn(|| events.poll()).filter(|e| matches!(e, Event::Tick(_)));
        assert!(ticks.count() == 1 || frame < 30, "frame {frame}");
    }
}
