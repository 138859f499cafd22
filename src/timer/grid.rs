//! The moments to which a clock that follows the display moves its ticks.

use std::time::Duration;

use super::Rate;
use crate::event::Time;

/// A clock with more ticks than this to a refresh always has a fresh one, and is left alone.
const MOST_PER_REFRESH: f64 = 4.0;
/// A rate this close to a whole part of the display's takes that rate.
const LOCK_WITHIN: f64 = 0.005;
/// How many steps before its refresh a locked tick's exact time is kept. It is clear of both edges,
/// and near the earlier one so that a game that blends shows most of the tick at once.
const LOCKED_AT: f64 = 0.8;

/// The refreshes of a display: past, and to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// One of them, in nanoseconds.
    pub origin: f64,
    /// The nanoseconds between two.
    pub step: f64,
}

impl Grid {
    /// How many steps `time` is from the origin.
    pub fn place(&self, time: Time) -> f64 {
        (time.as_nanos() as f64 - self.origin) / self.step
    }

    pub fn at(&self, place: f64) -> Time {
        Time::from_nanos((self.origin + place * self.step) as u64)
    }

    /// The first refresh from `time` on.
    pub fn next(&self, time: Time) -> Time {
        self.at(self.place(time).ceil())
    }

    /// The last refresh up to `time`.
    pub fn last(&self, time: Time) -> Time {
        self.at(self.place(time).floor())
    }

    pub fn nearest(&self, time: Time) -> Time {
        self.at(self.place(time).round())
    }
}

/// Each tick belongs to the first refresh after its exact time, and is due `lead` before that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Follow {
    pub refreshes: Grid,
    pub lead: Duration,
}

impl Follow {
    /// With the refreshes divided, if several ticks of `rate` fall to each.
    pub(super) fn fitted(mut self, rate: Rate) -> Option<Follow> {
        let parts = (self.refreshes.step / rate.span(1) as f64).round().max(1.0);
        self.refreshes.step /= parts;
        (parts <= MOST_PER_REFRESH).then_some(self)
    }

    /// How far the next two moments after `now` would move in a change to `other`.
    pub fn distance(&self, other: &Follow, now: Time) -> Duration {
        let next = other.refreshes.place(now).ceil();
        let [first, second] = [next, next + 1.0].map(|place| {
            let refresh = other.refreshes.at(place);
            let (old, new) = (self.refreshes.nearest(refresh) - self.lead, refresh - other.lead);
            (old - new).max(new - old)
        });
        first.max(second)
    }

    /// When the tick with this exact time is due.
    pub(super) fn deadline(&self, exact: Time) -> Time {
        self.refreshes.next(exact) - self.lead
    }

    /// The latest exact time whose tick is due by `time`.
    pub(super) fn reach(&self, time: Time) -> Time {
        // A deadline is rounded down to a nanosecond.
        self.refreshes.last(time + self.lead + Duration::from_nanos(1))
    }

    /// The nanoseconds to add to a tick's exact time so that `rate` keeps step with the display.
    pub(super) fn pull(&self, rate: Rate, exact: Time) -> i128 {
        let steps = rate.span(1) as f64 / self.refreshes.step;
        if (steps - steps.round()).abs() > (steps * LOCK_WITHIN).min(0.1) {
            return 0;
        }
        let place = self.refreshes.place(exact);
        ((place.ceil() - LOCKED_AT - place) * self.refreshes.step) as i128
    }
}
