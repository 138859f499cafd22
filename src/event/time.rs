//! Points in monotonic time.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A point on a queue's monotonic clock, which starts with the queue. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Time(u64);

impl Time {
    /// When the queue was made.
    pub const ZERO: Time = Time(0);
    /// Later than every event: a deadline that never comes.
    pub const NEVER: Time = Time(u64::MAX);

    /// The time this many nanoseconds after [`ZERO`](Self::ZERO).
    #[inline]
    pub const fn from_nanos(nanos: u64) -> Time {
        Time(nanos)
    }

    /// Nanoseconds since [`ZERO`](Self::ZERO).
    #[inline]
    pub const fn as_nanos(self) -> u64 {
        self.0
    }

    /// Seconds since [`ZERO`](Self::ZERO).
    #[inline]
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// How long to sleep from `now` to reach this time; `None` for ever.
    pub(crate) fn timeout(self, now: Time) -> Option<Duration> {
        (self != Time::NEVER).then(|| self - now)
    }
}

#[inline]
fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

impl Add<Duration> for Time {
    type Output = Time;
    #[inline]
    fn add(self, duration: Duration) -> Time {
        Time(self.0.saturating_add(nanos(duration)))
    }
}

impl Sub<Duration> for Time {
    type Output = Time;
    #[inline]
    fn sub(self, duration: Duration) -> Time {
        Time(self.0.saturating_sub(nanos(duration)))
    }
}

impl Sub for Time {
    type Output = Duration;
    #[inline]
    fn sub(self, earlier: Time) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0))
    }
}
