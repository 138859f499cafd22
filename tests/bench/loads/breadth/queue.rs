//! The queue's calls, with few and with many events waiting.

use std::hint::black_box;
use std::time::Duration;

use allegretto::{FingerPhase, Point, Source, Time, block_on, prelude::*};

use super::{Cases, batch, each};

pub fn point(n: usize) -> Point {
    Point { x: (n % 640) as f32, y: (n % 480) as f32 }
}

/// A down for an even number, and its up for the next.
pub fn key(n: usize) -> Input {
    Input::key([Key::A, Key::S, Key::D, Key::W][n / 2 % 4], n.is_multiple_of(2))
}

fn mouse(n: usize) -> Input {
    match n % 10 {
        0 | 5 => Input::Button(Button::Left, n.is_multiple_of(2)),
        1 => Input::Wheel(Point { x: 0.0, y: 1.0 }),
        _ => Input::PointerMoved(point(n)),
    }
}

fn touch(n: usize) -> Input {
    let phase = if n < 10 { FingerPhase::Begin } else { FingerPhase::Move };
    Input::Touch(n as u64 % 10, phase, point(n))
}

fn pad(n: usize) -> Input {
    Input::PadAxis(n as u32 % 4, PadAxis::LeftX, 0.5 + point(n).x / 1280.0)
}

fn waiting(count: usize, input: fn(usize) -> Input) -> Events {
    let events = Events::headless();
    (0..count).for_each(|n| events.inject(input(n)).unwrap());
    events
}

pub fn time(cases: &mut Cases) {
    cases.under(100, 50_000, "waiting");
    cases.time("`inject`", |count| {
        batch(count, Events::<()>::headless, |events| {
            (0..count).for_each(|n| events.inject(key(n)).unwrap());
        })
    });
    cases.time("`send` and `poll`", |count| {
        let mut events = Events::<usize>::headless();
        let sender = events.sender();
        batch(
            count,
            || (),
            |()| {
                (0..count).for_each(|n| sender.send(n).unwrap());
                while black_box(events.poll()).is_some() {}
            },
        )
    });

    let empty = |call: &str, input, take: fn(&mut Events) -> bool| {
        cases.time(&format!("{call}, per input"), |count| {
            batch(count, || waiting(count, input), |events| while take(events) {})
        });
    };
    let poll = |events: &mut Events| black_box(events.poll()).is_some();
    empty("`poll` keys", key as fn(_) -> _, poll);
    empty("`poll` mouse", mouse, poll);
    empty("`poll` touch", touch, poll);
    empty("`poll` pads", pad, poll);
    empty("`is_empty` and `next`", key, |events| {
        !events.is_empty() && block_on(events.next()) != Event::Close
    });
    empty("`next_timeout`", key, |events| block_on(events.next_timeout(Duration::ZERO)).is_some());
    empty("`next_until`", key, |events| block_on(events.next_until(Time::ZERO)).is_some());
    empty("`drop_next`", key, Events::drop_next);
    empty("`flush`", key, |events| {
        events.flush();
        events.drop_next()
    });
    empty("`set_source`", key, |events| {
        events.set_source(Source::KEYBOARD, false);
        events.drop_next()
    });

    let leave = |call, act: fn(&mut Events, usize)| {
        cases.time(call, |count| {
            let mut events = waiting(count, key);
            each(|n| act(&mut events, n))
        });
    };
    leave("`peek`", |events, _| _ = black_box(events.peek()));
    leave("`set_paused`", |events, n| events.set_paused(n.is_multiple_of(2)));
    leave("`sender` and `injector`", |events, _| {
        _ = black_box((events.sender(), events.injector()))
    });
    leave("`now`, `time`, `is_paused` and `sources`", |events, _| {
        black_box((events.now(), events.time(), events.is_paused(), events.sources()));
    });
}
