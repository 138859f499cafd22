//! How early ticks are sent, and how much of the rest the loop may spin away.
//!
//! Waking a thread takes tens to hundreds of microseconds, by the machine. The lead follows that
//! time: it jumps up when a tick comes late and creeps down when one does not, so it settles where
//! few are late. A budget, saved up from the time that passes, bounds what the spinning costs.
//!
//! A scheduler favours threads that sleep. So while ticks come late for want of a core, the loop
//! does not spin at all.

use std::time::Duration;

use crate::event::Time;

const FIRST_LEAD: Duration = Duration::from_micros(400);
const MAX_LEAD: Duration = Duration::from_millis(2);
const JUMP: Duration = Duration::from_micros(40);
const CREEP: Duration = Duration::from_micros(1);
/// The budget of this much time can be saved up.
const MEMORY: Duration = Duration::from_millis(500);
/// A sleep that overruns by this much more than is usual has waited for a core. What is usual is
/// the least overrun, which rises by `DRIFT` with each sleep.
const CROWDED_OUT: Duration = Duration::from_micros(800);
const DRIFT: Duration = Duration::from_micros(10);
/// Such a sleep adds this to the count of crowding, and every sleep takes one off. Spinning stops
/// when the count reaches `REST`, until it is 0 again.
const CROWDING: u32 = 60;
const REST: u32 = 150;
const MOST_CROWDING: u32 = 600;

pub(super) struct Spin {
    /// The share of a core that spinning may use.
    share: f64,
    /// Spinning has used the budget up to this time.
    paid_until: Time,
    lead: Duration,
    usual_overrun: Duration,
    crowding: u32,
    resting: bool,
    /// The deadline that the loop wakes for by itself.
    pub kept: Time,
}

impl Spin {
    pub fn new(share: f64) -> Spin {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let lead = if share > 0.0 { FIRST_LEAD } else { Duration::ZERO };
        Spin {
            share,
            paid_until: Time::ZERO,
            lead,
            usual_overrun: MAX_LEAD,
            crowding: 0,
            resting: false,
            kept: Time::NEVER,
        }
    }

    pub fn lead(&self) -> Duration {
        if self.resting { Duration::ZERO } else { self.lead }
    }

    pub fn is_resting(&self) -> bool {
        self.resting
    }

    /// Learns from how much later than usual a sleep or a spin ended, and says whether it waited
    /// for a core.
    pub fn note(&mut self, lateness: Duration) -> bool {
        let crowded = lateness > CROWDED_OUT;
        if crowded {
            self.crowding = (self.crowding + CROWDING).min(MOST_CROWDING);
        }
        self.resting = self.crowding >= if self.resting { 1 } else { REST };
        crowded
    }

    /// Learns from a sleep that was meant to end one lead before a deadline.
    pub fn woke(&mut self, overrun: Duration) {
        let late = overrun >= self.lead();
        self.usual_overrun = overrun.min(self.usual_overrun + DRIFT);
        self.crowding = self.crowding.saturating_sub(1);
        if self.note(overrun - self.usual_overrun) || self.resting {
            return;
        }
        self.lead = match late && self.share > 0.0 {
            true => (self.lead + JUMP).min(MAX_LEAD),
            false => self.lead.saturating_sub(CREEP),
        };
    }

    fn cost(&self, spin: Duration) -> Duration {
        Duration::try_from_secs_f64(spin.as_secs_f64() / self.share).unwrap_or(Duration::MAX)
    }

    /// Whether the budget covers spinning for `wait`. If not, the lead was too long to afford.
    pub fn affords(&mut self, wait: Duration, now: Time) -> bool {
        self.paid_until = self.paid_until.max(now);
        let affords = self.paid_until + self.cost(wait) <= now + MEMORY;
        if !affords {
            self.lead = self.lead.saturating_sub(2 * JUMP);
        }
        affords
    }

    pub fn pay(&mut self, spun: Duration) {
        self.paid_until = self.paid_until + self.cost(spun);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_that_always_wakes_late_gets_a_long_lead() {
        let (mut spin, overrun) = (Spin::new(0.1), Duration::from_micros(1300));
        (0..10).for_each(|_| [overrun, 4 * overrun].into_iter().for_each(|time| spin.woke(time)));
        assert!(spin.is_resting());
        (0..1000).for_each(|_| spin.woke(overrun));
        assert!(spin.lead() >= overrun - CREEP, "{:?}", spin.lead());
    }

    #[test]
    fn spinning_stops_while_the_cores_are_taken() {
        let mut spin = Spin::new(0.02);
        let mut run = |ticks, one_late_in| {
            let late =
                |tick| Duration::from_micros(if tick % one_late_in == 0 { 3000 } else { 60 });
            (1..=ticks).for_each(|tick| spin.woke(late(tick)));
            spin.lead()
        };
        assert!(run(300, 100) > Duration::ZERO);
        assert_eq!(run(100, 12), Duration::ZERO);
        assert_eq!(run(3000, 40), Duration::ZERO);
        assert!(run(600, 1000) > Duration::ZERO);
    }

    #[test]
    fn spinning_stays_within_its_share() {
        let (mut spin, mut spun) = (Spin::new(0.02), Duration::ZERO);
        let wait = Duration::from_micros(300);
        for millisecond in 0..100_000 {
            if spin.affords(wait, Time::ZERO + Duration::from_millis(millisecond)) {
                spin.pay(wait);
                spun += wait;
            }
        }
        assert!((1990..=2010).contains(&spun.as_millis()), "{spun:?} in 100 s");
        assert!(!Spin::new(0.0).affords(Duration::from_nanos(1), Time::ZERO));
    }
}
