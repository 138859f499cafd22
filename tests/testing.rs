//! Scripts, and `momentum_box`'s physics under one.

#[path = "../examples/momentum_box.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod momentum_box;

use std::cell::RefCell;
use std::time::Duration;

use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::math::{Vec2, vec2};

/// Where the box is after `steps`, from (100, 100).
fn box_after(steps: impl FnOnce(&mut Script<GameResult>)) -> Vec2 {
    let mut position = vec2(100.0, 100.0);
    let mut script = Script::new(async |events| momentum_box::play(events, &mut position).await);
    steps(&mut script);
    script.finish().unwrap();
    position
}

#[track_caller]
fn assert_near(got: Vec2, expected: Vec2) {
    assert!(got.abs_diff_eq(expected, 0.01), "{got} is not {expected}");
}

#[test]
fn the_box_moves_on_ticks_and_loses_a_tenth_of_its_speed_in_each() {
    let after = |ticks| box_after(|script| _ = script.move_by(100.0, -50.0).ticks(ticks));
    assert_near(after(0), vec2(100.0, 100.0));
    assert_near(after(1), vec2(110.0, 95.0));
    assert_near(after(2), vec2(119.0, 90.5));
    // The whole series adds up to the distance that the hand went.
    assert_near(after(300), vec2(200.0, 50.0));
}

#[test]
fn the_box_bounces_and_no_flick_throws_it_out() {
    assert_near(box_after(|script| _ = script.move_by(-300.0, 0.0).ticks(300)), vec2(200.0, 100.0));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let [dx, dy] = [(); 2].map(|()| (random.f32() - 0.5) * 1e6);
        let at = box_after(|script| _ = script.move_by(dx, dy).ticks(random.u64(1..20)));
        assert!((0.0..=630.0).contains(&at.x) && (0.0..=470.0).contains(&at.y), "{at}");
    }
}

#[test]
fn a_short_stall_changes_nothing_for_the_box() {
    let time = Duration::from_millis(200);
    let smooth = box_after(|script| _ = script.move_by(80.0, 0.0).wait(time));
    assert_eq!(box_after(|script| _ = script.move_by(80.0, 0.0).stall(time)), smooth);
    assert!(smooth.x > 130.0);
}

#[test]
fn escape_ends_the_box() {
    box_after(|script| {
        assert!(script.tap(Key::Tab).is_running());
        assert!(!script.tap(Key::Escape).is_running());
    });
}

/// A game at `hz` that keeps all that it is given.
fn logger(log: &RefCell<Vec<Event>>, hz: f64) -> Script<'_, ()> {
    Script::new(async move |mut events| {
        if let Ok(rate) = Rate::hz(hz) {
            events.clock().start(rate);
        }
        loop {
            match events.next().await {
                Event::Close => return,
                event => log.borrow_mut().push(event),
            }
        }
    })
}

#[test]
fn a_step_returns_once_the_game_has_handled_it() {
    let log = RefCell::default();
    let mut script = logger(&log, 100.0);
    script.wait_ms(9);
    assert_eq!(log.take(), []);
    script.wait_ms(1);
    assert!(matches!(log.take()[..], [Event::Tick(_)]));
    script.press(Key::LeftShift);
    assert!(matches!(log.take()[..], [Event::KeyDown(_)]));
    script.ticks(10_000);
    assert_eq!(log.take().len(), 10_000);
    assert_eq!(script.now().as_nanos(), 10_001 * 10_000_000);
    script.stall(Duration::from_secs(1));
    assert!(matches!(log.take()[0], Event::Tick(tick) if tick.skipped > 70));
}

#[test]
fn a_million_ticks_end_at_their_exact_time() {
    let mut script = Script::new(async |mut events| {
        events.clock().start(Rate::hz(1000).unwrap());
        let mut ticks = 0;
        while let Event::Tick(_) = events.next().await {
            ticks += 1;
        }
        ticks
    });
    assert_eq!(script.ticks(1_000_000).now().as_secs_f64(), 1000.0);
    assert_eq!(script.finish(), 1_000_000);
}

#[test]
fn ticks_wait_for_a_slow_clock() {
    let log = RefCell::default();
    assert_eq!(logger(&log, 0.001).ticks(2).now().as_secs_f64(), 2000.0);
}

#[test]
fn text_comes_as_it_was_typed() {
    let log = RefCell::default();
    logger(&log, 0.0).type_text("Zoë 1!\n").chord(&[Key::LeftControl, Key::Z]);
    let typed = log.take().into_iter().filter_map(|event| match event {
        Event::KeyChar(typed) => Some((typed.key, typed.char, typed.mods)),
        _ => None,
    });
    let plain = Mods::empty();
    let expected = [
        (Key::Z, Some('Z'), Mods::SHIFT),
        (Key::O, Some('o'), plain),
        (Key::Unknown, Some('ë'), plain),
        (Key::Space, Some(' '), plain),
        (Key::Key1, Some('1'), plain),
        (Key::Unknown, Some('!'), plain),
        (Key::Enter, None, plain),
        (Key::Z, None, Mods::CTRL),
    ];
    assert_eq!(typed.collect::<Vec<_>>(), expected);
}

#[test]
fn every_device_shows_in_the_next_tick() {
    let mut script = Script::new(async |mut events| {
        events.clock().start(Rate::hz(60).unwrap());
        while !matches!(events.next().await, Event::Tick(_)) {}
        events.input().clone()
    });
    script.move_to(630.0, 20.0).move_by(50.0, 5.0).click(Button::Right).scroll(2.0);
    script.touch(7.0, 8.0).tap_pad(PadButton::Start).hold(Key::A, 5);
    let state = script.finish();
    let mouse = state.mouse();
    assert_eq!((mouse.position(), mouse.motion()), ((639.0, 25.0), (50.0, 5.0)));
    assert!(mouse.pressed(Button::Right) && mouse.wheel() == 2.0);
    assert_eq!(state.fingers().position(0), Some((7.0, 8.0)));
    assert!(state.pad(0).pressed(PadButton::Start) && state.keyboard().held(Key::A));
}

#[test]
fn a_game_gets_its_own_events() {
    let mut script = Script::with_user_events(async |mut events| events.next().await);
    script.send("loaded");
    assert_eq!(script.finish(), Event::User("loaded"));
}

#[test]
#[should_panic(expected = "3 of 3 ticks did not come")]
fn ticks_of_a_clock_that_stands_are_a_failure() {
    logger(&RefCell::default(), 0.0).ticks(3);
}

#[test]
#[should_panic(expected = "already returned Err(\"no level\")")]
fn a_step_after_the_end_shows_what_the_game_returned() {
    Script::new(async |_| Err::<(), _>("no level")).tap(Key::A);
}

#[test]
#[should_panic(expected = "did not return after Event::Close")]
fn a_game_that_ignores_close_is_a_failure() {
    Script::new(async |mut events| while events.next().await != Event::ReplayEnd {}).finish();
}

#[test]
fn a_script_composes_drops_and_double_clicks() {
    let mut script = Script::new(async |mut events| {
        let mut seen = Vec::new();
        while let Ok(event) = events.next_or_closed().await {
            match event {
                Event::Preedit => seen.push(format!("[{}]", events.preedit().text)),
                Event::KeyChar(typed) => seen.extend(typed.char.map(String::from)),
                Event::Drop(_) => seen.extend(events.dropped().text.clone()),
                Event::MouseDown(click) => seen.push(click.clicks.to_string()),
                _ => {}
            }
        }
        seen.join(" ")
    });
    script.compose("ni", "你").drag_and_drop(allegretto::Dropped::text(Default::default(), "map"));
    script.click(Button::Left).wait_ms(100).click(Button::Left).wait_ms(900).click(Button::Left);
    assert_eq!(script.finish(), "[n] [ni] [] 你 map 1 2 1");
}
