//! The queue, its timers and the key byte, with no window and mostly on a virtual clock.

mod control;
mod keyboard;
mod mouse;
mod pacing;
mod properties;
mod threads;
mod timers;
mod window;

use std::time::Duration;

use allegretto::VirtualClock;
use allegretto::prelude::*;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn hz(rate: f64) -> Rate {
    Rate::hz(rate).unwrap()
}

fn simulated() -> (Events, VirtualClock) {
    Events::simulated()
}

fn inject<U>(events: &Events<U>, inputs: impl IntoIterator<Item = Input>) {
    inputs.into_iter().for_each(|input| events.inject(input).unwrap());
}

fn tap(key: Key) -> [Input; 2] {
    [Input::key(key, true), Input::key(key, false)]
}

fn drain<U>(events: &mut Events<U>) -> Vec<Event<U>> {
    std::iter::from_fn(|| events.poll()).collect()
}

/// What is waiting, in short: `+A` and `-A` for keys, `t3` for ticks, `7:2` for timers.
fn brief(events: &mut Events) -> String {
    let word = |event: Event| match event {
        Event::KeyDown(down) => Some(format!("+{}", down.key)),
        Event::KeyUp(up) => Some(format!("-{}", up.key)),
        Event::KeyChar(typed) => typed.repeat.then(|| format!("*{}", typed.key)),
        Event::MouseDown(down) => Some(format!("+{}", down.button)),
        Event::MouseUp(up) => Some(format!("-{}", up.button)),
        Event::Tick(tick) => Some(format!("t{}", tick.count)),
        Event::Timer(timer) => Some(format!("{}:{}", timer.id, timer.count)),
        other => Some(format!("{other:?}")),
    };
    drain(events).into_iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

/// Waits until a tick has been taken, and leaves its handler open.
fn until_tick(events: &mut Events) -> allegretto::Tick {
    loop {
        match allegretto::block_on(events.next()) {
            Event::Tick(tick) => return tick,
            event => assert_ne!(event, Event::Close, "the clock stands"),
        }
    }
}

#[test]
fn no_name_collides_with_macroquad() {
    // A name that both globs give is an error only where it is used, so each is used.
    use macroquad::prelude::*;
    fn names<N: Named>(
        _: (Button, Event, Events, GameResult, Input, Key, KeyChar, Keyboard, Mods, N),
    ) {
    }
    fn more(_: (PadAxis, PadButton, PointerMode, Rate, Side, Timer, TouchEmulation, Window)) {}
    fn layers(_: (Actions<Key>, Buffer<Key>, LeftStick, Modifier, RightStick, Wheel)) {}
    let _ = (names::<Key>, more, layers);
    assert_eq!(format!("{:?}", KeyCode::LeftShift), Key::LeftShift.name());
}

#[test]
fn every_device_answers_before_any_input() {
    let events: Events = Events::headless();
    assert!(!events.keyboard().down(Key::A) && !events.mouse().down(Button::Left));
    assert!(!events.fingers().down(usize::MAX) && !events.pad(usize::MAX).is_connected());
    assert_eq!((events.fingers().position(99), events.pad_name(0)), (None, None));
    assert!(!events.rumble(0, 1.0, 1.0, ms(10)));
}

#[test]
fn a_bad_window_is_an_error_before_any_display_is_needed() {
    let cause = |window| allegretto::run(window, async |_| Ok(())).unwrap_err().to_string();
    assert!(cause(Window::new("a", 0, 480)).contains("0x480"));
    assert!(cause(Window::new("a", 640, u32::MAX)).contains("16384"));
    assert!(cause(Window::new("a\0b", 640, 480)).contains("NUL"));
}
