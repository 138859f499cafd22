//! When to redraw. It is pure: times come in as arguments.
//!
//! Where the display's refreshes are known, each frame aims at one. It waits for every tick that
//! can make that refresh, and no two frames aim at the same one, so none queues in the driver.
//!
//! Elsewhere a tick is drawn as soon as it is handled, and other frames keep to slots one period
//! apart. A frame may start up to a margin late without moving the slots, so that noise in waking
//! up cannot throw a tick back and forth across a frame's edge.

mod costs;
mod display;
mod phase;

use std::time::Duration;

use crate::event::{Event, Time};
use crate::platform::Refresh;
use crate::timer::{Follow, Grid};
use costs::{Costs, UNSEEN_STEP};
use display::Display;

/// A round ends within this, even if the queue never empties. The rest of 100 ms is for the frame.
const LONGEST_ROUND: Duration = Duration::from_millis(90);
const MARGIN: Duration = Duration::from_millis(4);
/// More than the error in the time of a refresh, or of a tick that is being moved.
const SLACK: Duration = Duration::from_millis(1);
/// How far a tick may cross the edge of a continuous frame before it changes sides.
const HYSTERESIS: Duration = Duration::from_micros(200);
/// Moving the clock wakes the timer thread, so smaller changes than this wait until they add up.
const WORTH_MOVING: Duration = Duration::from_micros(100);

pub(crate) enum Pace {
    /// Draw now, for this time.
    Draw(Time),
    /// Take the next event, or wait for one no longer than this.
    NotBefore(Time),
}

/// The logic clock's next tick.
#[derive(Clone, Copy)]
pub(crate) struct NextTick {
    pub time: Time,
    pub period: Duration,
    /// It is at the head of the queue.
    pub due: bool,
}

/// A frame, from its first event until it is shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// The deadline of its last tick, and when the game was done with that.
    pub tick: Option<Time>,
    ready: Option<Time>,
    pub started: Time,
    /// The refresh that it aims at, and the one that it should not miss.
    pub target: Option<Time>,
    promised: Option<Time>,
}

/// A frame that has been handed to the driver.
pub(crate) struct Shown {
    /// At which refresh it shows, if that is known.
    pub at: Option<Time>,
    /// How long its tick and its drawing took.
    pub cost: Duration,
    pub missed: bool,
}

pub(crate) struct Pacer {
    /// Draw every frame.
    pub continuous: bool,
    /// The loop cannot wait for a refresh: the system calls it once per frame.
    pub driven: bool,
    /// What the logic clock follows.
    pub followed: Option<Follow>,
    /// How many refreshes frames have been late by.
    pub missed: u64,
    /// The frame that is being drawn, or was last.
    pub drawn: Frame,
    next: Frame,
    dirty: bool,
    display: Display,
    costs: Costs,
    /// When the last swap returned.
    resumed: Time,
    /// The refresh that showed the last tick.
    tick_shown: Time,
    /// The last frame's time.
    time: Time,
    /// When this round began, and when it last asked.
    round: Option<(Time, Time)>,
}

impl Pacer {
    pub fn new() -> Pacer {
        Pacer {
            continuous: false,
            driven: false,
            followed: None,
            missed: 0,
            drawn: Frame::default(),
            next: Frame::default(),
            dirty: true,
            display: Display::new(None),
            costs: Costs::new(),
            resumed: Time::ZERO,
            tick_shown: Time::ZERO,
            time: Time::NEVER,
            round: None,
        }
    }

    pub fn request(&mut self) {
        self.dirty = true;
    }

    #[inline]
    pub fn took(&mut self, time: Time, event: &Event) {
        self.dirty = true;
        match event {
            Event::Tick(_) => (self.next.tick, self.next.ready) = (Some(time), None),
            Event::Resize(_) => self.display.resized(),
            _ => {}
        }
    }

    /// Ends a round that wants no frame, as those of a minimised window do.
    pub fn rest(&mut self) {
        self.round = None;
    }

    /// Whether any frame is wanted; if not, and no event is due, there is nothing to decide.
    #[inline]
    pub fn wants_frame(&self) -> bool {
        self.dirty || self.continuous
    }

    pub fn tell(&mut self, refresh: Refresh) {
        self.display.tell(refresh);
    }

    /// The display's period: as measured, or else as stated.
    pub fn period(&self, now: Time) -> Duration {
        let measured = self.display.grid(now).map(|grid| Duration::from_nanos(grid.step as u64));
        measured.unwrap_or(self.display.period)
    }

    /// Brings `followed` up to date, and says whether it changed. In a game that is `polled` or
    /// driven, each frame starts at a refresh, so ticks go just before that.
    pub fn follow(&mut self, now: Time, wanted: bool, polled: bool) -> bool {
        let lead = if polled || self.driven { SLACK } else { self.costs.roomy };
        let refreshes = self.display.grid(now).filter(|_| wanted);
        let follow = refreshes.map(|refreshes| Follow { refreshes, lead });
        let changed = match (self.followed, follow) {
            (Some(old), Some(new)) => old.distance(&new, now) > WORTH_MOVING,
            (old, new) => old != new,
        };
        if changed {
            self.followed = follow;
        }
        changed
    }

    /// `other_due` says that the head of the queue is an event other than a tick.
    #[inline]
    pub fn decide(
        &mut self,
        now: Time,
        other_due: bool,
        next_tick: impl FnOnce() -> Option<NextTick>,
    ) -> Pace {
        let (began, asked) = self.round.unwrap_or((now, now));
        self.round = Some((began, now));
        if self.next.tick.is_some() {
            self.next.ready.get_or_insert(now);
        }
        // The next handler will likely take as long as the last.
        let overdue = (now - began) + (now - asked) >= LONGEST_ROUND;
        if !self.wants_frame() || (other_due && !overdue) {
            return Pace::NotBefore(now);
        }
        // A tick that is past and not due has been thrown away.
        let tick = next_tick().filter(|tick| !overdue && (tick.due || now < tick.time + SLACK));
        let pace = match self.display.grid(now) {
            Some(grid) if !self.driven => self.aim(&grid, now, tick),
            grid => self.keep_slots(grid, now, began, tick),
        };
        let time = match pace {
            Pace::Draw(time) => time,
            Pace::NotBefore(_) if overdue => now,
            Pace::NotBefore(_) => return pace,
        };
        self.drawn = Frame { started: now, ..std::mem::take(&mut self.next) };
        self.time = if self.time == Time::NEVER { time } else { time.max(self.time) };
        (self.dirty, self.round) = (false, None);
        Pace::Draw(self.time)
    }

    /// Decides by the refreshes. They are counted as places on `grid`.
    fn aim(&mut self, grid: &Grid, now: Time, tick: Option<NextTick>) -> Pace {
        let Costs { quick_draw, usual, safe, roomy, .. } = self.costs;
        let after = |time: Time| grid.place(time).ceil();
        let period = tick.map_or(Duration::ZERO, |tick| tick.period);
        let free = grid.place(self.display.shown).round() + 1.0;
        let target = free.max(match self.next.tick {
            Some(own) => self.refresh_of(grid, own, period).max(after(now + quick_draw)),
            None if self.continuous => after(now + quick_draw),
            None => after(now + safe),
        });
        let lead = self.followed.map_or(safe, |followed| followed.lead);
        let for_input = self.next.tick.is_none() && !self.continuous;
        // Any earlier, and the frame might show a refresh too soon or wait in the driver.
        let mut start =
            grid.at(target - 1.0) - quick_draw.saturating_sub(SLACK.min(self.display.period / 8));
        let behind = self.next.tick.is_some();
        let ticks_refresh = tick.map(|tick| {
            self.refresh_of(grid, tick.time, if behind { Duration::MAX } else { tick.period })
        });
        if !behind && target == free && (for_input || self.followed.is_some()) {
            // In a run of frames, a late start shows fresher input. But just before a tick's
            // refresh, a miss would take that.
            let room = if ticks_refresh == Some(target + 1.0) { 2 * roomy } else { roomy };
            start = start.max(grid.at(target) - room);
        }
        if let Some((tick, refresh)) = tick.zip(ticks_refresh) {
            // A frame with no tick must not cost one its refresh, nor one for input make it late.
            let cost = if for_input { safe } else { usual };
            let done = start.max(now) + cost;
            let returns = if self.display.is_strict() { grid.at(target) } else { done };
            let in_the_way = after(returns + cost) > refresh || (for_input && tick.time < done);
            if refresh <= target || (!behind && in_the_way) {
                return Pace::NotBefore(tick.time + SLACK);
            }
        }
        if now < start && !tick.is_some_and(|tick| tick.due) {
            return Pace::NotBefore(start);
        }
        let promised =
            self.next.tick.map_or(target, |own| self.refresh_of(grid, own, Duration::MAX));
        (self.next.target, self.next.promised) = (Some(grid.at(target)), Some(grid.at(promised)));
        let time = grid.at(target) - lead;
        Pace::Draw(if self.continuous { time } else { time.min(now) })
    }

    /// The refresh for a tick that comes `period` after the last one shown. One that may or may not
    /// make a refresh does as that one did, so that ticks show evenly.
    fn refresh_of(&self, grid: &Grid, tick: Time, period: Duration) -> f64 {
        if let Some(followed) = self.followed {
            return (grid.place(tick + followed.lead) - 0.125).ceil();
        }
        let Costs { quick, safe, .. } = self.costs;
        let least = if self.continuous { safe.saturating_sub(HYSTERESIS) } else { quick };
        let gap = (period.as_nanos() as f64 / grid.step + 0.1).floor();
        let even = grid.place(self.tick_shown).round() + gap;
        even.max(grid.place(tick + least).ceil()).min(grid.place(tick + safe).ceil())
    }

    /// Decides with no refresh to aim at.
    fn keep_slots(
        &mut self,
        grid: Option<Grid>,
        now: Time,
        began: Time,
        tick: Option<NextTick>,
    ) -> Pace {
        let period = self.display.period;
        let slot = if self.time == Time::NEVER { Time::ZERO } else { self.time + period };
        let ticked = self.next.tick.is_some();
        // Systems round their rates, so a clock that is a little faster still gets every frame.
        let leads = !self.continuous && tick.is_some_and(|tick| tick.period > period * 49 / 50);
        if now < slot && !self.driven && !(ticked && leads) {
            return Pace::NotBefore(slot);
        }
        let margin = if leads { Duration::ZERO } else { MARGIN.min(period * 3 / 4) };
        let time = grid.map_or(slot.max(now - margin), |grid| grid.last(now + SLACK)).min(now);
        // Where showing a frame waits for the display, a round starts close to its slot, and should
        // not take a second tick from across the edge.
        let full = self.continuous || (ticked && slot - began < period / 2);
        // A page that is being hidden runs several frames in one refresh, to empty the queue.
        let again = self.driven && time < self.time + period / 2;
        if let Some(tick) = tick {
            let waits = match tick.due {
                true => again || !(tick.time > time && full && now - slot < period),
                // A frame just before a tick waits for it, or drawing would make every tick late.
                false if leads => !ticked && tick.time <= now + self.costs.safe.max(period * 3 / 4),
                false => !full && tick.time <= time + margin,
            };
            if waits {
                return Pace::NotBefore(tick.time + SLACK);
            }
        }
        self.next.target = grid.map(|grid| grid.next(now + SLACK));
        Pace::Draw(time)
    }

    /// Notes a frame that nobody saw. It has used its refresh, and tells nothing of the game's costs.
    pub fn swapped_blank(&mut self) {
        self.display.shown = self.drawn.target.unwrap_or(self.display.shown);
    }

    /// Learns from the swap of the frame that was drawn.
    pub fn swapped(&mut self, called: Time, returned: Time) -> Shown {
        let Frame { tick, ready, started, target, promised } = self.drawn;
        let period = self.display.period;
        // A tick that waited for the last frame is not slow itself.
        let logic =
            tick.zip(ready).map_or(Duration::ZERO, |(due, ready)| ready - due.max(self.resumed));
        self.resumed = returned;
        if self.driven {
            // The next frame starts at the refresh that shows this one.
            let at = self.display.grid(returned).map(|grid| grid.last(returned + SLACK));
            return self.count(at, target, logic + (called - started));
        }
        let was_strict = self.display.is_strict();
        let swap = self.display.swapped(called, returned);
        if self.display.is_strict() && !was_strict {
            // The swaps that proved it were each taken for a miss.
            self.costs.forget_unseen();
        }
        let mut draw = called - started + swap.work;
        if let Some((shown, target)) = swap.shown.zip(target)
            && swap.waited
            && shown > target + period / 2
            && self.costs.covers(target - (started + draw))
        {
            self.costs.unexplained_miss(returned, period);
            draw += UNSEEN_STEP;
        }
        self.costs.add(returned, logic, draw, period);
        if let (Some(shown), Some(_)) = (swap.shown, tick) {
            self.tick_shown = shown;
        }
        let shown = self.count(swap.shown, promised, logic + draw);
        // A swap that ends at the refresh may have made it, and backing off would be the only hitch.
        let surely = promised.is_some_and(|promised| returned > promised + SLACK / 2);
        if shown.missed && surely && self.followed.is_none() {
            self.costs.missed(period);
        }
        shown
    }

    fn count(&mut self, at: Option<Time>, promised: Option<Time>, cost: Duration) -> Shown {
        let late = at.zip(promised).map_or(Duration::ZERO, |(at, promised)| at - promised);
        let missed = late.div_duration_f64(self.display.period).round() as u64;
        self.missed += missed;
        Shown { at, cost, missed: missed > 0 }
    }
}

#[cfg(test)]
mod tests;
