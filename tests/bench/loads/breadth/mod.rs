//! Times each public call on a small and a large load.

mod layers;
mod queue;
mod state;
mod timers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::figure;
pub use layers::{record, ticking};

pub struct Cases<'a> {
    only: &'a str,
    load: &'static str,
    sizes: [usize; 2],
}

impl Cases<'_> {
    /// Sets what the load of the following cases is, and its two sizes.
    fn under(&mut self, small: usize, large: usize, load: &'static str) {
        (self.load, self.sizes) = (load, [small, large]);
    }

    /// `seconds` gives the time of one call, or for one item, on a load of some size.
    fn time(&self, call: &str, seconds: impl Fn(usize) -> f64) {
        let [small, large] = self.sizes;
        let name = format!("{call}; {small} → {large} {}", self.load);
        if name.contains(self.only) {
            figure(&format!("small {name}"), seconds(small));
            figure(&format!("large {name}"), seconds(large));
        }
    }
}

/// The time for each item, of work that uses its load up. The best try is the least disturbed.
fn batch<S, T>(
    items: usize,
    mut make: impl FnMut() -> S,
    mut work: impl FnMut(&mut S) -> T,
) -> f64 {
    let (begun, mut tries, mut best) = (Instant::now(), 0, Duration::MAX);
    while tries < 3 || begun.elapsed() < Duration::from_millis(15) {
        let mut load = make();
        let start = Instant::now();
        black_box(work(black_box(&mut load)));
        best = best.min(start.elapsed());
        tries += 1;
    }
    best.as_secs_f64() / items as f64
}

/// The time of a call that leaves its load as it is. It gets a running number.
pub fn each<T>(mut call: impl FnMut(usize) -> T) -> f64 {
    const CALLS: usize = 200;
    batch(CALLS, || (), |()| (0..CALLS).for_each(|n| drop(black_box(call(black_box(n))))))
}

/// Runs the cases that have `only` in their name.
pub fn run(only: &str) {
    let mut cases = Cases { only, load: "", sizes: [0; 2] };
    queue::time(&mut cases);
    timers::time(&mut cases);
    state::time(&mut cases);
    layers::time(&mut cases);
}
