//! The calls of a timer and of the clock, among few and among many running timers.

use std::hint::black_box;
use std::time::Duration;

use allegretto::{block_on, prelude::*};

use super::{Cases, each};
use crate::timers::start_mixed;

pub fn time(cases: &mut Cases) {
    cases.under(100, 10_000, "timers");
    // On a virtual clock, so that no thread competes for the schedule.
    let among = |call, act: fn(&mut Events, &Timer, Rate)| {
        cases.time(call, |count| {
            let (mut events, _) = Events::simulated();
            let (timers, rate) = (start_mixed(&events, count), Rate::hz(2).unwrap());
            events.clock().start(rate);
            let mut random = fastrand::Rng::with_seed(1);
            each(|_| act(&mut events, &timers[random.usize(..count)], rate))
        });
    };
    among("`timer`, `start_once` and drop", |events, _, _| {
        events.timer(0).start_once(Duration::from_millis(100));
    });
    among("`stop` and `resume`", |_, timer, _| {
        timer.stop();
        timer.resume();
    });
    among("`set_rate`", |_, timer, rate| timer.set_rate(rate));
    among("`count`, `set_count`, `rate` and `is_running`", |_, timer, _| {
        timer.set_count(timer.count());
        black_box((timer.rate(), timer.is_running()));
    });
    among("`clock().start`", |events, _, rate| events.clock().start(rate));
    among("`tick_fraction`", |events, _, _| _ = black_box(events.tick_fraction()));
    among("`next`", |events, _, _| _ = black_box(block_on(events.next())));
    among("`flush`", |events, _, _| events.flush());
}
