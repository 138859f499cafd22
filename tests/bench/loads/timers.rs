//! Many timers at once, as the Allegro peer runs them.

use std::time::Duration;

use allegretto::{block_on, prelude::*};

use crate::breadth::each;
use crate::figure;

/// Periods run evenly from a sixtieth of a second to one second.
pub fn mixed_rate(index: usize, count: usize) -> Rate {
    let period = 1.0 / 60.0 + (1.0 - 1.0 / 60.0) * index as f64 / count as f64;
    Rate::every(Duration::from_secs_f64(period)).unwrap()
}

pub fn start_mixed<U>(events: &Events<U>, count: usize) -> Vec<Timer> {
    let start = |index| {
        let timer = events.timer(index as u64);
        timer.start(mixed_rate(index, count));
        timer
    };
    (0..count).map(start).collect()
}

fn events_per_second(events: &mut Events, seconds: f64) -> f64 {
    let end = events.now() + Duration::from_secs_f64(seconds);
    let mut count = 0.0;
    while events.time() < end {
        block_on(events.next());
        count += 1.0;
    }
    count / seconds
}

pub fn run(count: usize, seconds: f64) {
    let mut events = Events::headless();
    let _timers = start_mixed(&events, count);
    // After a second every timer has fired, and the start's backlog is gone.
    events_per_second(&mut events, 1.0);
    let cpu = || crate::cpu::seconds(std::process::id());
    let before = cpu();
    figure("events", events_per_second(&mut events, seconds));
    figure("cpu", (cpu() - before) / seconds);
}

/// The time to stop and start one of `count` running timers.
pub fn restart_time(count: usize) -> f64 {
    let events = Events::<()>::headless();
    let timers = start_mixed(&events, count);
    let rates: Vec<_> = (0..count).map(|index| mixed_rate(index, count)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    each(|_| {
        let index = random.usize(..count);
        timers[index].stop();
        timers[index].start(rates[index]);
    })
}
