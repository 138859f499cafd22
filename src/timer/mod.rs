//! A pure schedule of deadlines, and the thread that drives it.

mod driver;
mod grid;
mod handle;
mod rate;
mod schedule;
mod time_source;

pub(crate) use driver::Timers;
pub(crate) use grid::{Follow, Grid};
pub use handle::Timer;
pub use rate::{Rate, RateError};
pub(crate) use schedule::{CLOCK, Due, Schedule};
pub(crate) use time_source::TimeSource;
