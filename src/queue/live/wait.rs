//! Waiting for the next event: asleep until just before a tick, then spinning.

use std::time::Duration;

use super::{Live, Spin};
use crate::event::Time;

/// A tick that arrives this much earlier than the lead is still spun for: sleeping again would
/// cost as much.
const SLACK: Duration = Duration::from_micros(300);
/// With this many ticks about to be due, one wake-up serves several.
const DENSE: usize = 8;
const DENSE_SLEEP: Duration = Duration::from_micros(500);

impl<U> Live<U> {
    pub fn set_spin_budget(&mut self, share: f64) {
        self.spin = Spin::new(share);
        self.timers().set_lead(self.spin.lead);
    }

    /// Whether a channel holds something that `head` has not seen.
    #[inline]
    pub fn arrived(&self) -> bool {
        self.inputs.arrived() || self.users.arrived() || self.ticks.arrived()
    }

    /// When something is next due without anyone ringing the doorbell.
    pub(in crate::queue) fn next_due(&self) -> Time {
        let timers = self.timers();
        let unsent = if timers.threaded() { Time::NEVER } else { timers.unsent() };
        unsent.min(self.ticks.first_sent()).min(self.cleaner.next_repeat())
    }

    /// Returns when something may have arrived, or at `until`. Call it when `head` gave nothing.
    /// `sleep` waits on the loop's bell.
    pub fn wait(&mut self, until: Time, sleep: impl FnOnce(Option<Duration>)) {
        let (now, tick) = (self.now(), self.ticks.first_sent());
        let mut wake = until;
        // The deadline that this sleep should end in time for.
        let mut aim = tick.min(self.timers().unsent());
        if tick <= until && tick != Time::NEVER {
            if self.ticks.len() >= DENSE {
                (wake, aim) = (self.dense_wake(now), Time::NEVER);
            } else if tick - now > self.spin.lead + SLACK {
                wake = tick - self.spin.lead;
            } else if !self.cleaner.minimised && self.spin.affords(tick - now, now) {
                return self.spin_until(tick, now);
            } else {
                aim = Time::NEVER;
            }
        }
        if wake > now {
            self.hub.doorbell.wait(|| self.arrived(), || sleep(wake.timeout(now)));
            let woke = self.now();
            if aim > now && (woke >= aim || self.ticks.arrived()) && aim != Time::NEVER {
                self.spin.woke(woke >= aim);
            }
        }
        self.timers().set_lead(self.spin.lead);
    }

    /// Lets the ticks of many timers gather, though not past the logic clock's next.
    fn dense_wake(&self, now: Time) -> Time {
        let clock = self.timers().with(|schedule| schedule.clock_after(now));
        clock.unwrap_or(Time::NEVER).min(now + DENSE_SLEEP)
    }

    fn spin_until(&mut self, deadline: Time, start: Time) {
        let mut now = start;
        while now < deadline && !self.arrived() {
            std::hint::spin_loop();
            now = self.now();
        }
        // Time lost to being preempted was not spent spinning.
        self.spin.pay(now.min(deadline) - start);
    }
}
