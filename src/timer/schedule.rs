//! Every timer's deadlines, with no clock and no thread.
//!
//! A tick is first *sent* ([`Schedule::pop_due`]), perhaps early, and later *taken* by the game.
//! Counts and phases follow what was taken, so a timer's state is the one the game has seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use super::{Follow, Rate};
use crate::event::{Event, Tick, Time, TimerTick};

/// The slot of the logic clock.
pub(crate) const CLOCK: u32 = 0;
/// A change of rate by less than this share steers a clock, rather than choosing another rate.
const NUDGE: f64 = 0.1;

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
    /// The first tick after some that were skipped, and how many ticks had been taken by then.
    spared: Option<(u64, u64)>,
    /// Where its ticks are moved to.
    follow: Option<Follow>,
    /// The deadline of the tick last sent. Moving must not put a later tick before it.
    sent: Time,
    /// Its rate has been nudged, as netplay does, so it must not take the display's.
    steered: bool,
}

impl Entry {
    #[inline]
    fn deadline(&self, index: u64) -> Time {
        let exact = self.exact(index);
        self.follow.map_or(exact, |follow| follow.deadline(exact))
    }

    fn exact(&self, index: u64) -> Time {
        let span = self.rate.map_or(0, |rate| rate.span(index));
        Time::from_nanos((self.origin + i128::from(span)).clamp(0, u64::MAX.into()) as u64)
    }

    /// The last tick that is due by `time`.
    fn newest(&self, time: Time) -> u64 {
        let time = self.follow.map_or(time, |follow| follow.reach(time));
        let elapsed = (i128::from(time.as_nanos()) - self.origin).max(0) as u64;
        self.rate.map_or(0, |rate| rate.periods_in(elapsed))
    }

    /// The time since the last tick that was taken. It is negative just after one that was moved.
    fn elapsed(&self, rate: Rate, now: Time) -> i128 {
        i128::from(now.as_nanos()) - self.origin - i128::from(rate.span(self.taken))
    }
}

pub(crate) struct Schedule {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// Each running timer's next unsent tick, among void ones that are dropped when met.
    unsent: BinaryHeap<Reverse<Due>>,
    /// How many ticks have been taken, of all timers, with the last one's slot and when it was.
    takes: (u64, Option<(u32, Time)>),
    /// The display that the logic clock follows.
    display: Option<Follow>,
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
            takes: (0, None),
            display: None,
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
        entry.steered = false;
        self.resume(slot, now);
    }

    pub(super) fn stop(&mut self, slot: u32, now: Time) {
        let entry = self.entry(slot);
        if let (true, Some(rate)) = (entry.running, entry.rate) {
            entry.phase = entry.elapsed(rate, now).clamp(0, rate.span(1).into()) as u64;
        }
        (entry.running, entry.spared) = (false, None);
        entry.run = entry.run.wrapping_add(1);
    }

    pub(super) fn resume(&mut self, slot: u32, now: Time) {
        let entry = self.entry(slot);
        if let (false, Some(rate)) = (entry.running, entry.rate) {
            // At most one tick is due at once, so a shorter period gives no burst.
            let phase = entry.phase.min(rate.span(1));
            self.run_from(slot, phase.into(), now);
        }
    }

    /// Runs a stopped timer whose last tick was `elapsed` nanoseconds ago.
    fn run_from(&mut self, slot: u32, elapsed: i128, now: Time) {
        if slot == CLOCK {
            self.fit_clock();
        }
        let entry = self.entry(slot);
        entry.origin = i128::from(now.as_nanos()) - elapsed;
        (entry.running, entry.taken, entry.sent) = (true, 0, Time::ZERO);
        self.plan(slot, 1);
    }

    pub(super) fn set_rate(&mut self, slot: u32, rate: Rate, now: Time) {
        let entry = self.entry(slot);
        if entry.rate == Some(rate) && !entry.once {
            return;
        }
        let elapsed = entry.rate.filter(|_| entry.running).map(|old| {
            // Ticks that were due stay due, and a shorter period adds at most one.
            let elapsed = entry.elapsed(old, now);
            let due = if entry.once { 0 } else { old.periods_in(elapsed.max(0) as u64) };
            elapsed.min(rate.span(due + 1).into())
        });
        entry.steered |=
            entry.rate.is_some_and(|old| (rate.as_hz() / old.as_hz() - 1.0).abs() < NUDGE);
        self.stop(slot, now);
        let entry = self.entry(slot);
        (entry.rate, entry.once) = (Some(rate), false);
        if let Some(elapsed) = elapsed {
            self.run_from(slot, elapsed, now);
        }
    }

    /// Moves the logic clock's ticks that have not been sent.
    pub(super) fn follow(&mut self, display: Option<Follow>) {
        self.display = display;
        self.fit_clock();
        let (run, mut next) = (self.entries[CLOCK as usize].run, None);
        self.unsent.retain(|Reverse(due)| {
            if due.slot == CLOCK && due.run == run {
                next = Some(due.index);
            }
            due.slot != CLOCK
        });
        if let Some(index) = next {
            self.plan(CLOCK, index);
        }
    }

    fn fit_clock(&mut self) {
        let clock = &mut self.entries[CLOCK as usize];
        let rate = clock.rate.filter(|_| !clock.once);
        clock.follow = self.display.zip(rate).and_then(|(display, rate)| display.fitted(rate));
    }

    /// Ends the one-shot timer with this id that was started at or after `since`, if there is one.
    pub fn spend_one_shot(&mut self, id: Option<u64>, since: Time, now: Time) {
        let since = i128::from(since.as_nanos());
        let is_it = |(slot, it): (u32, &Entry)| {
            it.once && it.running && it.origin >= since && (slot != CLOCK).then_some(it.id) == id
        };
        if let Some(slot) = (0..).zip(&self.entries).position(is_it) {
            self.stop(slot as u32, now);
            self.entries[slot].rate = None;
        }
    }

    /// Whether this is the tick of a one-shot timer that still waits for it.
    pub fn is_one_shot(&self, due: &Due) -> bool {
        let entry = &self.entries[due.slot as usize];
        entry.once && entry.run == due.run
    }

    fn plan(&mut self, slot: u32, index: u64) {
        // Restarting a slow timer again and again must not fill the heap with void ticks.
        if self.unsent.len() > 2 * self.entries.len() + 32 {
            let entries = &self.entries;
            self.unsent.retain(|Reverse(due)| entries[due.slot as usize].run == due.run);
        }
        let entry = &self.entries[slot as usize];
        let deadline = entry.deadline(index).max(entry.sent);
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
            if self.entries[due.slot as usize].once {
                return self.unsent.pop().map(|due| due.0);
            }
            let late = self.skip(&due, now);
            let entry = &self.entries[due.slot as usize];
            let mut index = due.index + 1;
            if late {
                index = index.max(entry.newest(self.oldest(now)));
            }
            let deadline = entry.deadline(index).max(due.deadline);
            self.entries[due.slot as usize].sent = due.deadline;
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

    /// Whether a tick is to be left out. Two kinds are kept that only other timers' handlers made
    /// late, or a slow one of those could silence this timer: the first after a gap, and the only
    /// late one.
    fn skip(&mut self, due: &Due, now: Time) -> bool {
        let (oldest, awake, (takes, last_take)) = (self.oldest(now), self.awake_since, self.takes);
        let entry = &mut self.entries[due.slot as usize];
        let late = |index| entry.deadline(index) < oldest && entry.deadline(index + 1) <= now;
        if entry.once || due.deadline >= oldest || !late(due.index) {
            return false;
        }
        let (last_late, spared) =
            (!late(due.index + 1), entry.spared.filter(|it| it.0 >= due.index));
        let after_gap = spared.is_some_and(|(index, then)| index == due.index && then != takes);
        let waited = last_take.is_some_and(|(slot, time)| slot != due.slot && time >= due.deadline);
        let only_late = last_late && due.index == entry.taken + 1 && waited;
        if (after_gap || only_late) && due.deadline >= awake {
            return false;
        }
        if last_late && spared.is_none_or(|(index, _)| index == due.index) {
            entry.spared = Some((due.index + 1, takes));
        }
        true
    }

    /// The event for a sent tick, unless its timer has stopped or it is to be skipped.
    pub fn event(&mut self, due: &Due, now: Time) -> Option<Event> {
        if self.entries[due.slot as usize].run != due.run || self.skip(due, now) {
            return None;
        }
        let entry = &self.entries[due.slot as usize];
        let periods = due.index - entry.taken;
        let (count, skipped) = (entry.count.wrapping_add(periods), periods - 1);
        Some(match due.slot {
            CLOCK => Event::Tick(Tick { count, skipped }),
            _ => Event::Timer(TimerTick { id: entry.id, count, skipped }),
        })
    }

    /// Counts a tick as taken. False if its timer has stopped meanwhile.
    pub fn take(&mut self, due: &Due, now: Time) -> bool {
        let entry = self.entry(due.slot);
        if entry.run != due.run {
            return false;
        }
        entry.count = entry.count.wrapping_add(due.index - entry.taken);
        entry.taken = due.index;
        if let (Some(follow), Some(rate), false) = (&entry.follow, entry.rate, entry.steered) {
            entry.origin += follow.pull(rate, entry.exact(due.index));
        }
        if entry.once {
            (entry.running, entry.rate) = (false, None);
        }
        self.takes = (self.takes.0 + 1, Some((due.slot, now)));
        true
    }

    /// The deadline of the logic tick after the one last taken, and the rate, while the clock runs.
    pub fn clock_next(&self) -> Option<(Time, Rate)> {
        let clock = &self.entries[CLOCK as usize];
        clock.rate.filter(|_| clock.running).map(|rate| (clock.deadline(clock.taken + 1), rate))
    }

    /// How much of a logic tick has gone by at `time`, from 0 to 1. It goes by the exact times,
    /// which are evenly spaced.
    pub fn clock_fraction(&self, time: Time) -> f32 {
        let clock = &self.entries[CLOCK as usize];
        let time = clock.follow.map_or(time, |follow| time + follow.lead);
        let (last, next) = (clock.exact(clock.taken), clock.exact(clock.taken + 1));
        if clock.running { (time - last).div_duration_f32(next - last).min(1.0) } else { 1.0 }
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
    fn ticks_keep_their_order_however_the_display_changes() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut schedule, mut now, mut sent) = (Schedule::new(), Time::ZERO, Vec::new());
        schedule.start(CLOCK, Rate::hz(60).unwrap(), false, now);
        let mut count = 0;
        while count < 5000 {
            let step = 1e9 / f64::from(random.u32(30..240));
            let refreshes = crate::timer::Grid { origin: step * random.f64(), step };
            let follow = Follow { refreshes, lead: Duration::from_millis(random.u64(..30)) };
            schedule.follow(random.bool().then_some(follow));
            now = now + Duration::from_millis(random.u64(..20));
            sent.extend(std::iter::from_fn(|| {
                schedule.pop_due(now + Duration::from_millis(8), now)
            }));
            sent.sort();
            for due in sent.extract_if(.., |due| due.deadline <= now) {
                count += 1;
                assert_eq!(
                    schedule.event(&due, now),
                    Some(Event::Tick(Tick { count, skipped: 0 }))
                );
                schedule.take(&due, now);
            }
        }
    }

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
