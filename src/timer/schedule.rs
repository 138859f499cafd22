//! Every timer's deadlines, with no clock and no thread.
//!
//! A tick is first *sent* ([`Schedule::pop_due`]), perhaps early, and later *taken* by the game.
//! Counts and phases follow what was taken, so a timer's state is the one the game has seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use super::Rate;
use crate::event::{Event, Tick, Time, TimerTick};

/// The slot of the logic clock.
pub(crate) const CLOCK: u32 = 0;

/// Tick number `index` of one run of a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    pub deadline: Time,
    pub slot: u32,
    run: u32,
    index: u64,
}

#[derive(Default)]
pub(super) struct Entry {
    id: u64,
    /// Changes at each start and stop, which voids the ticks already sent.
    run: u32,
    pub running: bool,
    pub once: bool,
    pub rate: Option<Rate>,
    /// The time of tick 0, which a resume may put before the clock's zero.
    origin: i128,
    taken: u64,
    pub count: u64,
    /// While stopped: how much of the period had gone by.
    phase: u64,
}

impl Entry {
    fn deadline(&self, index: u64) -> Time {
        let span = self.rate.map_or(0, |rate| rate.span(index));
        Time::from_nanos((self.origin + i128::from(span)).clamp(0, u64::MAX.into()) as u64)
    }

    /// The last tick that is due by `time`.
    fn newest(&self, time: Time) -> u64 {
        let elapsed = (i128::from(time.as_nanos()) - self.origin).max(0) as u64;
        self.rate.map_or(0, |rate| rate.periods_in(elapsed))
    }

    /// The time since the last tick that was taken, but no more than a period.
    fn phase_at(&self, now: Time) -> u64 {
        let Some(rate) = self.rate.filter(|_| self.running) else {
            return self.phase;
        };
        let last = self.origin + i128::from(rate.span(self.taken));
        (i128::from(now.as_nanos()) - last).clamp(0, rate.span(1).into()) as u64
    }
}

pub(crate) struct Schedule {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// Each running timer's next unsent tick, among void ones that are dropped when met.
    unsent: BinaryHeap<Reverse<Due>>,
    pub max_lateness: Duration,
    /// The game could not run before this, so no tick from then is made up.
    pub awake_since: Time,
}

impl Schedule {
    pub fn new() -> Schedule {
        Schedule {
            entries: vec![Entry::default()],
            free: Vec::new(),
            unsent: BinaryHeap::new(),
            max_lateness: Duration::from_millis(250),
            awake_since: Time::ZERO,
        }
    }

    pub(super) fn add(&mut self, id: u64) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        let entry = self.entry(slot);
        *entry = Entry { id, run: entry.run, ..Entry::default() };
        slot
    }

    pub(super) fn remove(&mut self, slot: u32, now: Time) {
        self.stop(slot, now);
        self.free.push(slot);
    }

    pub(super) fn entry(&mut self, slot: u32) -> &mut Entry {
        &mut self.entries[slot as usize]
    }

    pub(super) fn start(&mut self, slot: u32, rate: Rate, once: bool, now: Time) {
        self.stop(slot, now);
        let entry = self.entry(slot);
        (entry.rate, entry.once, entry.count, entry.phase) = (Some(rate), once, 0, 0);
        self.resume(slot, now);
    }

    pub(super) fn stop(&mut self, slot: u32, now: Time) {
        let entry = self.entry(slot);
        entry.phase = entry.phase_at(now);
        entry.running = false;
        entry.run = entry.run.wrapping_add(1);
    }

    pub(super) fn resume(&mut self, slot: u32, now: Time) {
        let entry = self.entry(slot);
        if let (false, Some(rate)) = (entry.running, entry.rate) {
            // At most one tick is due at once, so a shorter period gives no burst.
            let phase = entry.phase.min(rate.span(1));
            entry.origin = i128::from(now.as_nanos()) - i128::from(phase);
            (entry.running, entry.taken) = (true, 0);
            self.plan(slot, 1);
        }
    }

    pub(super) fn set_rate(&mut self, slot: u32, rate: Rate, now: Time) {
        let entry = self.entry(slot);
        if entry.rate == Some(rate) && !entry.once {
            return;
        }
        let running = entry.running;
        self.stop(slot, now);
        let entry = self.entry(slot);
        (entry.rate, entry.once) = (Some(rate), false);
        if running {
            self.resume(slot, now);
        }
    }

    fn plan(&mut self, slot: u32, index: u64) {
        // Restarting a slow timer again and again must not fill the heap with void ticks.
        if self.unsent.len() > 2 * self.entries.len() + 32 {
            let entries = &self.entries;
            self.unsent.retain(|Reverse(due)| entries[due.slot as usize].run == due.run);
        }
        let entry = &self.entries[slot as usize];
        let deadline = entry.deadline(index);
        self.unsent.push(Reverse(Due { deadline, slot, run: entry.run, index }));
    }

    /// The earliest deadline that has not been sent.
    pub fn next_unsent(&mut self) -> Time {
        while let Some(&Reverse(due)) = self.unsent.peek() {
            if self.entries[due.slot as usize].run == due.run {
                return due.deadline;
            }
            self.unsent.pop();
        }
        Time::NEVER
    }

    /// Sends the earliest tick that is due by `horizon`, passing over those too late to be taken.
    pub fn pop_due(&mut self, horizon: Time, now: Time) -> Option<Due> {
        while self.next_unsent() <= horizon {
            let Reverse(due) = *self.unsent.peek()?;
            let entry = &self.entries[due.slot as usize];
            if entry.once {
                return self.unsent.pop().map(|due| due.0);
            }
            let late = self.too_late(&due, now);
            let mut index = due.index + 1;
            if late {
                index = index.max(entry.newest(self.oldest(now)));
            }
            let deadline = entry.deadline(index);
            *self.unsent.peek_mut()? = Reverse(Due { deadline, index, ..due });
            if !late {
                return Some(due);
            }
        }
        None
    }

    /// The earliest deadline that is still made up.
    fn oldest(&self, now: Time) -> Time {
        (now - self.max_lateness).max(self.awake_since)
    }

    fn too_late(&self, due: &Due, now: Time) -> bool {
        let entry = &self.entries[due.slot as usize];
        due.deadline < self.oldest(now) && !entry.once && entry.deadline(due.index + 1) <= now
    }

    /// The event for a sent tick, unless its timer has stopped or it is to be skipped.
    pub fn event(&self, due: &Due, now: Time) -> Option<Event> {
        let entry = &self.entries[due.slot as usize];
        if entry.run != due.run || self.too_late(due, now) {
            return None;
        }
        let periods = due.index - entry.taken;
        let (count, skipped) = (entry.count.wrapping_add(periods), periods - 1);
        Some(match due.slot {
            CLOCK => Event::Tick(Tick { count, skipped }),
            _ => Event::Timer(TimerTick { id: entry.id, count, skipped }),
        })
    }

    /// Counts a tick as taken. False if its timer has stopped meanwhile.
    pub fn take(&mut self, due: &Due) -> bool {
        let entry = self.entry(due.slot);
        if entry.run != due.run {
            return false;
        }
        entry.count = entry.count.wrapping_add(due.index - entry.taken);
        entry.taken = due.index;
        self.discard(due);
        true
    }

    /// Notes that a tick has left the queue, which ends a one-shot timer.
    pub fn discard(&mut self, due: &Due) {
        let entry = self.entry(due.slot);
        if entry.once && entry.run == due.run {
            (entry.running, entry.rate) = (false, None);
        }
    }

    /// The deadlines of the logic tick last taken and of the next, while the clock runs.
    pub fn clock_period(&self) -> Option<(Time, Time)> {
        let clock = &self.entries[CLOCK as usize];
        clock.running.then(|| (clock.deadline(clock.taken), clock.deadline(clock.taken + 1)))
    }

    /// The first deadline of the logic clock after `time`, while it runs.
    pub fn clock_after(&self, time: Time) -> Option<Time> {
        let clock = &self.entries[CLOCK as usize];
        clock.running.then(|| clock.deadline(clock.newest(time) + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restarts_leave_no_pile_of_void_ticks() {
        let mut schedule = Schedule::new();
        let slot = schedule.add(1);
        let hour = Rate::once(Duration::from_secs(3600));
        for n in 0..10_000 {
            schedule.start(slot, hour, true, Time::from_nanos(n));
        }
        assert!(schedule.unsent.len() < 100, "{}", schedule.unsent.len());
    }
}
