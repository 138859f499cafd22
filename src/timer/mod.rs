//! A pure schedule of deadlines, and the thread that drives it.

mod driver;
mod handle;
mod rate;
mod schedule;
mod watch;

pub(crate) use driver::Timers;
pub use handle::Timer;
pub use rate::{Rate, RateError};
pub(crate) use schedule::{CLOCK, Due, Schedule};
pub(crate) use watch::Watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No game code runs under this crate's locks, so a poisoned one still holds whole data.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
