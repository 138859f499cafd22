//! By default ticks keep their exact times, and each shows at the first refresh that it can make.

use crate::model::{EXACT, Stamps, Swap::*};
use crate::*;

#[test]
fn a_tick_shows_at_the_first_refresh_with_or_without_input() {
    // How many hitches the two rates force in one round.
    for (hz, forced) in [(59.94, 1), (60.06, 1), (90.0, 0), (119.88, 2), (143.9, 0), (239.8, 4)] {
        for (swap, mouse, continuous) in [
            (Queued, true, false),
            (Strict, false, false),
            (Strict, true, true),
            (Queued, false, true),
        ] {
            let seen = play(Monitor::new(hz, swap), Game { mouse, continuous, ..EXACT }, ROUND);
            // At 90 Hz the rates do not slide, so a run sees only two phases.
            let wait = if hz == 90.0 { 750.0 } else { 500.0 } / hz;
            assert_within(&seen, HALF_TICK + wait + 2.6, forced + forced.max(2));
            let periods = seen.ticks.windows(2).map(|pair| (pair[1] - pair[0]).as_nanos());
            assert!(periods.into_iter().all(|nanos| nanos.abs_diff(16_666_667) <= 1));
        }
    }
}

#[test]
fn slow_drawing_for_the_mouse_does_not_cost_a_tick_its_refresh() {
    for (hz, swap) in [(143.9, Queued), (143.9, Strict), (99.9, Queued)] {
        for draw in [5.0, 12.0] {
            let game = Game { draw: draw / 1e3, mouse: true, ..EXACT };
            let seen = play(Monitor::new(hz, swap), game, 8.0);
            assert_within(&seen, HALF_TICK + 500.0 / hz + draw + 2.0, 0);
        }
    }
}

#[test]
fn a_late_frame_does_not_leave_the_rest_queued_behind_it() {
    for stamps in [Stamps::Noisy, Stamps::None] {
        let monitor = Monitor { stamps, ..Monitor::new(60.0, Queued) };
        for seed in 0..8 {
            let mut play = Play::start(monitor, EXACT, seed);
            let before = play.run(4.0).key_to_picture();
            (play.game.spike, play.game.spike_every) = (0.03, 100.0);
            play.run(2.0);
            let after = play.run(4.0).key_to_picture();
            assert!(after < before + 3.0, "{before} ms, then {after}: {stamps:?}, seed {seed}");
        }
    }
}

#[test]
fn swaps_that_are_held_up_do_not_pass_for_double_buffering() {
    // If they did, a frame would stay in the queue for as long as the mouse moves.
    for seed in 0..12 {
        let monitor = Monitor { held_up: 0.1, ..Monitor::new(119.88, Queued) };
        let mut play = Play::start(monitor, Game { mouse: true, ..EXACT }, seed);
        play.run(8.0);
        play.screen.borrow_mut().monitor.held_up = 0.0;
        play.run(1.0);
        let frames = play.run(1.0).frames;
        let late = |frame: &&model::Frame| frame.shown > frame.expected.unwrap() + 0.004;
        assert_eq!(frames.iter().filter(late).count(), 0, "seed {seed}");
    }
}

#[test]
fn a_burst_of_slow_frames_at_a_refreshs_edge_gives_one_hitch_each_way() {
    let worst = (0..25).map(|seed| {
        let mut play = Play::start(Monitor::new(120.0, Queued), EXACT, seed);
        play.run(1.0);
        (play.game.spike, play.game.spike_every) = (0.002, 0.06);
        let during = play.run(0.5).hitches;
        play.game.spike = 0.0;
        during + play.run(1.0).hitches
    });
    let worst = worst.max().unwrap();
    assert!((1..=2).contains(&worst), "{worst} hitches");
}

#[test]
fn with_no_steady_refresh_a_tick_is_drawn_at_once() {
    // As XWayland tells it with software rendering.
    let loose = Monitor { stated: 59.86, stamps: Stamps::Loose, ..Monitor::new(60.06, Mailbox) };
    for follow in [false, true] {
        let game = Game { mouse: true, spike: 0.008, spike_every: 4.0, follow, ..EXACT };
        let seen = play(loose, game, ROUND);
        assert!(seen.key_to_picture() < 2.0 * HALF_TICK + 1.5, "{}", seen.key_to_picture());
        assert!(seen.frames.iter().all(|frame| frame.expected.is_none()));
    }
}

#[test]
fn drawing_slower_than_the_display_is_not_held_back() {
    for continuous in [false, true] {
        let game = Game { draw: 0.018, continuous, ..EXACT };
        let frames = play(Monitor::new(59.94, Queued), game, 10.0).frames.len();
        assert!(frames > 450, "{frames} frames in 10 s");
    }
}

#[test]
fn blending_moves_things_by_equal_steps_on_the_screen() {
    for (hz, follow) in [(143.9, false), (143.9, true), (119.88, true), (59.94, false)] {
        let game = Game { continuous: true, follow, mouse: true, ..EXACT };
        let frames = play(Monitor::new(hz, Queued), game, 8.0).frames;
        let steps = frames.windows(2).map(|pair| {
            (pair[1].count - pair[0].count) as f64 + f64::from(pair[1].fraction - pair[0].fraction)
        });
        let jerks = steps.filter(|step| (step - 60.0 / hz).abs() > 0.03).count();
        assert!(jerks <= 2, "{jerks} uneven steps");
    }
}

#[test]
fn the_queue_tells_when_a_frame_shows_and_what_was_missed() {
    for swap in [Queued, Strict] {
        let mut play = Play::start(Monitor::new(119.88, swap), Game { follow: true, ..EXACT }, 1);
        let before = play.events.frame_timing().unwrap();
        assert!((before.period.as_secs_f64() * 119.88 - 1.0).abs() < 2e-4, "{before:?}");
        let frames = play.run(2.0).frames;
        assert!(frames.iter().all(|frame| (frame.expected.unwrap() - frame.shown).abs() < 3e-4));
        assert_eq!(play.events.frame_timing().unwrap().missed, before.missed);

        (play.game.spike, play.game.spike_every) = (0.008, 100.0);
        play.run(2.0);
        assert_eq!(play.events.frame_timing().unwrap().missed, before.missed + 1, "{swap:?}");
    }
}
