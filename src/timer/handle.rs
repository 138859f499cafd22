//! The game's hold on a timer.

use std::sync::Arc;
use std::time::Duration;

use super::{CLOCK, Rate, Timers};

/// A source of [`Event::Timer`](crate::Event::Timer), from [`Events::timer`](crate::Events::timer).
///
/// Tick *n* is due exactly *n* periods after the start, so nothing drifts. Once the timer is
/// stopped or dropped, none of its ticks comes out of the queue. Any thread may use it.
#[must_use = "a timer stops when it is dropped"]
pub struct Timer {
    timers: Arc<Timers>,
    slot: u32,
}

impl Timer {
    pub(crate) fn new(timers: Arc<Timers>, id: u64) -> Timer {
        let slot = timers.with(|schedule| schedule.add(id));
        Timer { timers, slot }
    }

    pub(crate) fn clock(timers: Arc<Timers>) -> Timer {
        Timer { timers, slot: CLOCK }
    }

    /// Starts afresh, with a count of 0 and the first tick one period from now.
    pub fn start(&self, rate: Rate) {
        self.timers.change(|schedule, now| schedule.start(self.slot, rate, false, now));
    }

    /// Starts afresh, to tick once after `delay` and then stop. That tick is never lost: it
    /// outlasts a flush, and waits for the end of a pause or a replay.
    pub fn start_once(&self, delay: Duration) {
        let rate = Rate::once(delay);
        self.timers.change(|schedule, now| schedule.start(self.slot, rate, true, now));
    }

    /// Stops, keeping the count and what is left of the period.
    pub fn stop(&self) {
        self.timers.change(|schedule, now| schedule.stop(self.slot, now));
    }

    /// Goes on from where [`stop`](Self::stop) left off. It does nothing to a timer that runs, was
    /// never started, or has had its one tick.
    pub fn resume(&self) {
        self.timers.change(|schedule, now| schedule.resume(self.slot, now));
    }

    /// Makes the next tick due one new period after the last, or now if that is past. A game that
    /// lags loses no time by it, a shorter period adds at most one tick to those that were due, the
    /// count goes on, and a stopped timer stays stopped.
    pub fn set_rate(&self, rate: Rate) {
        self.timers.change(|schedule, now| schedule.set_rate(self.slot, rate, now));
    }

    /// The rate of a periodic timer that has been given one.
    pub fn rate(&self) -> Option<Rate> {
        self.timers.with(|schedule| {
            let entry = schedule.entry(self.slot);
            entry.rate.filter(|_| !entry.once)
        })
    }

    /// Whether more ticks will come.
    pub fn is_running(&self) -> bool {
        !self.timers.is_closed() && self.timers.with(|schedule| schedule.entry(self.slot).running)
    }

    /// The count of the last tick taken from the queue.
    pub fn count(&self) -> u64 {
        self.timers.with(|schedule| schedule.entry(self.slot).count)
    }

    /// Sets the count that the next tick goes on from. The phase stays.
    pub fn set_count(&self, count: u64) {
        self.timers.with(|schedule| schedule.entry(self.slot).count = count);
    }
}

impl std::fmt::Debug for Timer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Timer")
            .field("rate", &self.rate())
            .field("running", &self.is_running())
            .field("count", &self.count())
            .finish()
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.timers.change(|schedule, now| match self.slot {
            CLOCK => schedule.stop(CLOCK, now),
            slot => schedule.remove(slot, now),
        });
    }
}
