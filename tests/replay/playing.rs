//! Speeds, steps, attract modes and ghosts.

use allegretto::replay::Ghost;
use allegretto::testing::Script;

use super::*;

/// Four ticks of 10 ms. `A` goes down at 15 ms and stays there.
fn demo() -> Recording {
    record(|events| {
        brief(events, ms(15));
        inject(events, [Input::key(Key::A, true)]);
        brief(events, ms(25));
    })
}

/// A queue with no clock, some way into its life.
fn idle() -> (Events, VirtualClock) {
    let (events, clock) = Events::simulated();
    clock.advance(ms(12_345));
    (events, clock)
}

#[test]
fn it_keeps_time_at_every_speed() {
    let (mut events, _) = idle();
    let playback = demo().replay().start(&mut events);
    assert_eq!(brief(&mut events, ms(14)), "t1");
    assert_eq!(brief(&mut events, ms(1)), "+A 'A");
    playback.set_speed(5.0);
    assert_eq!(brief(&mut events, ms(2)), "t2");
    for speed in [0.0, -1.0, f64::NAN] {
        playback.set_speed(speed);
        assert_eq!(brief(&mut events, ms(1000)), "");
    }
    playback.set_speed(0.5);
    assert_eq!(brief(&mut events, ms(9)), "");
    assert_eq!(events.tick_fraction(), 0.95);
    assert_eq!(brief(&mut events, ms(1)), "t3");
    assert_eq!((playback.ticks(), events.is_playing()), (3, true));
    playback.set_speed(f64::INFINITY);
    assert_eq!(brief(&mut events, ms(0)), "t4 ReplayEnd !A");
    assert_eq!((events.is_playing(), playback.interruption()), (false, None));
}

#[test]
fn it_steps_a_tick_at_a_time_and_goes_on_from_there() {
    let (mut events, _) = idle();
    let playback = demo().replay().speed(0.0).start(&mut events);
    assert_eq!(brief(&mut events, ms(100)), "");
    playback.step();
    assert_eq!(brief(&mut events, ms(100)), "t1");
    playback.step();
    assert_eq!(brief(&mut events, ms(100)), "+A 'A t2");
    playback.set_speed(1.0);
    assert_eq!(brief(&mut events, ms(9)), "");
    assert_eq!(brief(&mut events, ms(1)), "t3");
}

#[test]
fn it_does_not_race_after_a_long_stall() {
    for speed in [1, 2] {
        let (mut events, clock) = idle();
        let playback = demo().replay().start(&mut events);
        clock.advance(ms(5000));
        playback.set_speed(speed.into());
        assert_eq!(brief(&mut events, ms(0)), "t1");
        assert_eq!(brief(&mut events, ms(10) / speed), "+A 'A t2");
    }
}

#[test]
fn a_speed_that_changes_in_every_frame_loses_no_time() {
    let (mut events, clock) = idle();
    let playback = record(|events| drop(brief(events, ms(2000)))).replay().start(&mut events);
    for frame in 0..20 {
        playback.set_speed(3.0 + f64::from(frame % 2));
        brief(&mut events, ms(0));
        clock.advance(ms(20));
    }
    // Ten frames of 6 ticks, and nine of 8.
    assert_eq!(playback.ticks(), 132);
}

#[test]
fn only_close_and_user_events_stay_live() {
    let (mut events, _) = ticking();
    demo().replay().start(&mut events);
    inject(&events, tap(Key::B));
    inject(&events, [Input::Focus(false), Input::Close]);
    events.sender().send(()).unwrap();
    assert_eq!(brief(&mut events, ms(10)), "Close User t1");
    assert!(events.is_focused());
}

#[test]
fn user_events_are_not_recorded() {
    let recording = record(|events| {
        events.sender().send(()).unwrap();
        assert_eq!(brief(events, ms(10)), "User t1");
    });
    assert_eq!(brief(&mut recording.events(), ms(0)), "t1 ReplayEnd Close");
}

#[test]
fn any_press_ends_an_attract_mode_and_only_that_press_is_spent() {
    let finger = |phase| Input::Touch(0, phase, Point::default());
    let presses = [
        tap(Key::Enter),
        [true, false].map(|down| Input::Button(Button::Left, down)),
        [FingerPhase::Begin, FingerPhase::End].map(finger),
        [true, false].map(|down| Input::PadButton(0, PadButton::Start, down)),
    ];
    for press in presses {
        let (mut events, _) = ticking();
        let playback = demo().replay().until_input().start(&mut events);
        inject(&events, [Input::Wheel(Point { x: 0.0, y: 1.0 })]);
        assert_eq!(brief(&mut events, ms(16)), "t1 +A 'A");
        inject(&events, press.into_iter().chain(tap(Key::B)));
        let rest = brief(&mut events, ms(0)).replace("PadConnected ", "");
        assert_eq!(rest, "ReplayEnd !A +B 'B -B", "{press:?}");
        assert!(playback.interruption().is_some());
        assert!(matches!(block_on(events.next()), Event::Tick(_)));
        assert_eq!(events.keyboard().all(Keyboard::down).collect::<Vec<_>>(), [Key::B]);
    }
}

#[test]
fn an_attract_mode_loops_and_does_not_close_the_game() {
    let recording = record(|events| {
        brief(events, ms(30));
        inject(events, [Input::Close]);
        assert_eq!(brief(events, ms(0)), "Close");
    });
    assert_eq!(brief(&mut recording.events(), ms(0)), "t1 t2 t3 Close ReplayEnd Close");
    let mut script = Script::new(async |mut events| {
        for round in 1.. {
            let playback = recording.replay().until_input().start(&mut events);
            while !matches!(events.next().await, Event::ReplayEnd | Event::Close) {}
            if playback.interruption().is_some() {
                return round;
            }
        }
        0
    });
    script.ticks(10).tap(Key::Space);
    assert_eq!((script.now().as_nanos(), script.finish()), (100_000_000, 4));
}

#[test]
fn live_keys_can_steer_a_replay() {
    let (mut events, _) = idle();
    let steer = demo().replay().speed(0.0).on_live(|event, playback| match event {
        Event::KeyDown(down) if down.key == Key::Right => playback.step(),
        Event::KeyDown(down) if down.key == Key::Escape => playback.stop(),
        _ => {}
    });
    steer.start(&mut events);
    inject(&events, tap(Key::Right).into_iter().chain(tap(Key::Right)));
    assert_eq!(brief(&mut events, ms(100)), "t1 +A 'A t2");
    inject(&events, tap(Key::Escape));
    assert_eq!(brief(&mut events, ms(100)), "ReplayEnd !A");
}

#[test]
fn a_ghost_takes_one_tick_when_it_is_asked() {
    let mut ghost = Ghost::new(&demo());
    let mut taken = 0;
    let held: Vec<_> = std::iter::from_fn(|| {
        ghost.tick(|_, _| taken += 1).then(|| ghost.events().keyboard().ticks_held(Key::A))
    })
    .collect();
    assert_eq!((held, taken), (vec![0, 1, 2, 3], 6));
    assert!(!ghost.tick(|event, _| panic!("{event:?} after the end")));
}

#[test]
fn a_one_shot_that_comes_due_in_a_replay_comes_after_it() {
    let recording = record(|events| drop(brief(events, ms(30))));
    let (mut events, _) = Events::simulated();
    let timer = events.timer(1);
    timer.start_once(ms(15));
    recording.replay().start(&mut events);
    assert_eq!(brief(&mut events, ms(100)), "t1 t2 t3 ReplayEnd Timer");
}

#[test]
fn a_one_shot_that_the_replayed_game_starts_again_comes_once() {
    let game = |events: &mut Events| {
        let fuse = events.timer(1);
        fuse.start_once(ms(15));
        brief(events, ms(30))
    };
    let recording = record(|events| assert_eq!(game(events), "t1 Timer t2 t3"));
    let (mut events, _) = Events::simulated();
    recording.replay().start(&mut events);
    assert_eq!(game(&mut events), "t1 Timer t2 t3 ReplayEnd");
}

#[test]
fn a_live_user_event_leaves_the_time_with_the_replay() {
    let recording = record(|events| drop(brief(events, ms(30))));
    let (mut events, clock) = Events::simulated();
    clock.advance(ms(5000));
    recording.replay().start(&mut events);
    assert_eq!(brief(&mut events, ms(15)), "t1");
    events.sender().send(()).unwrap();
    assert_eq!((events.poll(), events.time()), (Some(Event::User(())), Time::ZERO + ms(10)));
}

#[test]
fn recorded_user_events_come_back_at_their_places_in_place_of_live_ones() {
    let game = |events: &mut Events<String>, word: &str| -> Vec<String> {
        events.record_user_events();
        events.clock().start(Rate::hz(100).unwrap());
        let (sender, mut seen) = (events.sender(), Vec::new());
        while seen.len() < 4 {
            let peeked = events.peek().map(|event| event.map_user(String::clone));
            let event = block_on(events.next());
            assert!(peeked.is_none_or(|peeked| peeked == event));
            match event {
                Event::Tick(tick) => sender.send(format!("{word} {}", tick.count)).unwrap(),
                Event::User(text) => seen.push(format!("{text} at {:?}", events.time())),
                other => panic!("{other:?}"),
            }
        }
        seen
    };
    let (mut events, _) = Events::simulated();
    let recorder = Recorder::in_memory(&mut events, 0);
    let original = game(&mut events, "recorded");
    let recording = recorder.finish();
    assert_eq!(game(&mut recording.events(), "live"), original);
    assert_eq!(brief(&mut recording.events(), ms(0)), "t1 t2 t3 t4 ReplayEnd Close");
}

#[test]
fn a_single_tick_of_the_clock_that_the_replayed_game_starts_again_comes_once() {
    let game = |events: &mut Events| {
        events.clock().start_once(ms(15));
        brief(events, ms(30))
    };
    let recording = record(|events| assert_eq!(game(events), "t1"));
    let (mut events, _) = Events::simulated();
    recording.replay().start(&mut events);
    assert_eq!(game(&mut events), "t1 ReplayEnd");
}

#[test]
fn a_stick_that_is_held_through_the_end_tells_where_it_is() {
    let recording = record(|events| drop(brief(events, ms(30))));
    let (mut events, _) = Events::simulated();
    recording.replay().start(&mut events);
    inject(&events, [Input::PadAxis(0, PadAxis::LeftX, 1.0)]);
    brief(&mut events, ms(50));
    assert_eq!(events.pad(0).stick(Side::Left), (1.0, 0.0));
}

#[test]
fn frames_at_every_refresh_hold_no_replay_back() {
    let recording = record(|events| drop(brief(events, ms(2000))));
    for (refresh, speed) in [(60, 1.0), (60, 4.0), (144, 0.5), (30, 1.0)] {
        let (mut events, clock) = Events::<()>::simulated_with_display(Rate::hz(refresh).unwrap());
        events.set_continuous(true);
        recording.replay().speed(speed).start(&mut events);
        let end = Time::ZERO + ms(2100).div_f64(speed);
        loop {
            match block_on(events.next()) {
                Event::ReplayEnd => break,
                // As a browser's frames do, each starts a little after its refresh.
                Event::Redraw(_) => clock.advance(Rate::hz(refresh).unwrap().period() + ms(1) / 10),
                _ => {}
            }
            assert!(events.now() < end, "at {refresh} Hz and speed {speed}");
        }
    }
}
