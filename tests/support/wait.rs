//! Waiting for conditions, so that a loaded machine makes a test slower but does not fail it.

use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Polls until `probe` gives a value. `what` ends the sentence "gave up waiting for ...".
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        let waited = start.elapsed();
        assert!(waited < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep((waited / 8).clamp(Duration::from_millis(1), PATIENCE / 300));
    }
}

/// Polls until `holds` is true.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Repeats an attempt that returns `Err` for a missed time bound. Load spoils some attempts, a
/// fault spoils all of them. What must hold under any load is asserted inside the attempt.
#[track_caller]
pub fn on_time(mut attempt: impl FnMut() -> Result<(), String>) {
    let mut misses = Vec::new();
    while let Err(miss) = attempt() {
        misses.push(miss);
        assert!(misses.len() < 5, "every attempt missed: {misses:#?}");
    }
}

/// For pauses that are part of the input, or in which nothing may happen.
pub fn sleep_ms(ms: u64) {
    std::thread::sleep(Duration::from_millis(ms));
}
