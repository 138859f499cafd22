//! The source of time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::event::Time;

/// Reads a queue's clock.
#[derive(Clone)]
pub(crate) enum TimeSource {
    /// The platform's monotonic nanoseconds, counted from `origin`.
    Real { read: fn() -> u64, origin: u64 },
    /// Time that moves only when it is set.
    Virtual(Arc<AtomicU64>),
}

impl TimeSource {
    pub fn real(read: fn() -> u64) -> TimeSource {
        TimeSource::Real { read, origin: read() }
    }

    #[inline]
    pub fn now(&self) -> Time {
        Time::from_nanos(match self {
            TimeSource::Real { read, origin } => read().saturating_sub(*origin),
            TimeSource::Virtual(now) => now.load(Relaxed),
        })
    }

    /// Moves virtual time forward to `time`. Real time gets there by itself.
    pub fn skip_to(&self, time: Time) {
        if let TimeSource::Virtual(now) = self {
            now.fetch_max(time.as_nanos(), Relaxed);
        }
    }
}
