//! User events through the queue, as the C peers send them.

use std::thread;
use std::time::{Duration, Instant};

use allegretto::{block_on, prelude::*};

use crate::figure;

const BATCH: u64 = 100;

pub fn pass(count: u64) {
    let mut events = Events::<u64>::headless();
    let sender = events.sender();

    let start = Instant::now();
    for first in (0..count).step_by(BATCH as usize) {
        for number in first..first + BATCH {
            sender.send(number).unwrap();
        }
        for number in first..first + BATCH {
            assert!(matches!(events.poll(), Some(Event::User(got)) if got == number));
        }
    }
    figure("one thread", count as f64 / start.elapsed().as_secs_f64());

    let start = Instant::now();
    thread::spawn(move || {
        for number in 0..count {
            while sender.send(number).is_err() {
                // The queue is full.
                thread::sleep(Duration::from_micros(50));
            }
        }
    });
    block_on(async {
        for number in 0..count {
            assert!(matches!(events.next().await, Event::User(got) if got == number));
        }
    });
    figure("two threads", count as f64 / start.elapsed().as_secs_f64());
}
