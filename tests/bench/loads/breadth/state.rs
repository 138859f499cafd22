//! Queries of the input state, with one key down and with many keys, fingers and pads.

use std::hint::black_box;

use allegretto::{FingerPhase, MAX_FINGERS, MAX_PADS, prelude::*};

use super::queue::point;
use super::{Cases, each};

fn holding(count: usize) -> Events {
    let mut events = Events::headless();
    for (n, &key) in Key::ALL.iter().enumerate().take(count) {
        events.inject(Input::key(key, true)).unwrap();
        if n < MAX_FINGERS {
            events.inject(Input::Touch(n as u64, FingerPhase::Begin, point(n))).unwrap();
        }
        events.inject(Input::PadButton((n % MAX_PADS) as u32, PadButton::South, true)).unwrap();
    }
    while events.drop_next() {}
    events
}

pub fn time(cases: &mut Cases) {
    cases.under(1, 100, "held");
    let query = |call, ask: fn(&mut Events, Key)| {
        cases.time(call, |count| {
            let mut events = holding(count);
            each(|n| ask(black_box(&mut events), Key::ALL[n % Key::ALL.len()]))
        });
    };
    query("the seven queries of a key", |events, key| {
        let keys = events.keyboard();
        black_box((keys.byte(key), keys.down(key), keys.held(key), keys.pressed(key)));
        black_box((keys.released(key), keys.presses(key), keys.ticks_held(key)));
    });
    query("`key_label`", |events, key| _ = black_box(events.key_label(key)));
    query("the queries of the mouse and window", |events, _| {
        let mouse = events.mouse();
        black_box((mouse.down(Button::Left), mouse.position(), mouse.motion(), mouse.wheel()));
        black_box((mouse.wheel_x(), mouse.is_inside(), events.size(), events.is_focused()));
    });
    query("the queries of fingers", |events, _| {
        let fingers = events.fingers();
        black_box((
            fingers.down(0),
            fingers.position(0),
            fingers.motion(0),
            fingers.total_motion(),
        ));
    });
    query("the queries of a pad", |events, _| {
        let pad = events.pad(0);
        black_box((pad.is_connected(), pad.down(PadButton::South), pad.stick(Side::Left)));
        black_box((pad.trigger(Side::Left), pad.axis(PadAxis::LeftX)));
    });
    query("a snapshot, compared", |events, _| {
        black_box(black_box(events.input().clone()) == *events.input());
    });
    cases.time("`all` keys down, per key", |count| {
        let events = holding(count);
        each(|_| black_box(&events).keyboard().all(Keyboard::down).count()) / count as f64
    });
    cases.time("`age_input`, per key", |count| {
        let mut events = holding(count);
        each(|_| events.age_input()) / count as f64
    });
}
