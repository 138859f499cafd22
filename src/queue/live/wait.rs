//! Waiting for the next event: asleep until just before a tick, then spinning.

use std::time::Duration;

use super::{Live, Spin};
use crate::event::Time;

/// A tick that arrives this much earlier than the lead is still spun for: sleeping again would
/// cost as much.
const SLACK: Duration = Duration::from_micros(300);
/// While ticks are dense, the loop sleeps this long and takes them together.
const DENSE_SLEEP: Duration = Duration::from_millis(1);

impl<U> Live<U> {
    pub fn set_spin_budget(&mut self, share: f64) {
        self.spin = Spin::new(share);
        self.timers().set_lead(self.spin.lead());
    }

    /// Whether a channel holds something that `head` has not seen.
    #[inline]
    pub fn arrived(&self) -> bool {
        self.inputs.arrived() || self.users.arrived() || self.ticks.arrived()
    }

    /// When something is next due without anyone waking the loop.
    pub(in crate::queue) fn next_due(&self) -> Time {
        let timers = self.timers();
        let unsent = if timers.threaded() { Time::NEVER } else { timers.unsent() };
        unsent.min(self.ticks.first_sent()).min(self.cleaner.next_repeat())
    }

    /// Returns when something may have arrived, or at `until`. Call it when `head` gave nothing.
    /// `sleep` waits on the loop's parker.
    pub fn wait(&mut self, until: Time, sleep: impl FnOnce(Option<Duration>)) {
        let (now, sent, unsent) = (self.now(), self.ticks.first_sent(), self.timers().unsent());
        // The loop keeps a distant deadline itself: one wake-up is surer than two in a row.
        if unsent - now > DENSE_SLEEP {
            self.spin.kept = unsent;
        }
        let tick = if unsent == self.spin.kept { sent.min(unsent) } else { sent };
        let (mut wake, lead) = (until, self.spin.lead());
        // The deadline that this sleep should end in time for.
        let mut aim = sent.min(unsent);
        if tick <= until && tick != Time::NEVER {
            if let Some(gathered) = self.dense_wake(now) {
                (wake, aim) = (gathered, Time::NEVER);
            } else if tick - now > lead + SLACK || self.spin.is_resting() {
                wake = tick - lead;
            } else if !self.shared.exposure.is_hidden() && self.spin.affords(tick - now, now) {
                return self.spin_until(tick, now);
            } else {
                (wake, aim) = (tick, Time::NEVER);
            }
        }
        if wake > now {
            self.shared.waker.wait(|| self.arrived(), || sleep(wake.timeout(now)));
            let woke = self.now();
            if aim > now && aim != Time::NEVER && (woke >= aim - lead || self.ticks.arrived()) {
                self.spin.woke(woke - (aim - lead));
            }
        }
        self.timers().set_lead(self.spin.lead());
    }

    /// When to wake if the ticks of many timers should gather. The logic clock's next tick is still
    /// spun for.
    fn dense_wake(&self, now: Time) -> Option<Time> {
        if !self.ticks.are_dense() {
            return None;
        }
        let clock = self.timers().with(|schedule| schedule.clock_after(now));
        let awake = clock.map_or(Time::NEVER, |clock| clock - self.spin.lead());
        (awake > now).then(|| awake.min(now + DENSE_SLEEP))
    }

    fn spin_until(&mut self, deadline: Time, start: Time) {
        let mut now = start;
        while now < deadline && !self.arrived() {
            std::hint::spin_loop();
            now = self.now();
        }
        // Time lost to being preempted was not spent spinning.
        self.spin.pay(now.min(deadline) - start);
        self.spin.note(now - deadline);
    }
}
