//! The rows of the table. docs/performance.md gives the method of each.

mod build;
mod bursts;
mod cadence;
mod idle;
mod loads;
mod timing;

use crate::bench::Bench;
use crate::measure::Report;

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&Bench) -> Report,
}

const fn row(name: &'static str, about: &'static str, run: fn(&Bench) -> Report) -> Row {
    Row { name, about, run }
}

pub const ROWS: &[Row] = &[
    row("ticks", "how late ticks are at 60 Hz", timing::ticks),
    row("latency", "from a key press to its handler", timing::latency),
    row("order", "taps among ticks, with slow frames", timing::order),
    row("idle", "a window with nothing to do", idle::idle),
    row("user", "the game's own events through the queue", loads::user),
    row("timers", "10,000 timers at mixed rates", loads::timers),
    row("cadence", "ticks per frame on simulated displays", cadence::cadence),
    row("flood", "taps and moves sent at once", bursts::flood),
    row("mouse", "a mouse at 8,000 Hz", bursts::mouse),
    row("allocations", "the heap in steady running", loads::allocations),
    row("build", "a clean build of momentum_box", build::build),
    row("breadth", "each call, on a small and a large load", loads::breadth),
];
