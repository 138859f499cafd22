//! The rows of the table. docs/performance.md gives the method of each.

mod build;
mod bursts;
mod idle;
mod loads;
mod picture;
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
    row("picture", "from a key to the refresh that shows it", picture::picture),
    row("drawing", "the same with slow drawing, and at other rates", picture::drawing),
    row("xwayland", "the same to the picture that a compositor makes", picture::xwayland),
    row("ticks", "how late ticks are at 60 Hz", timing::ticks),
    row("busy", "the same with a busy process to each core", timing::busy),
    row("latency", "from a key press to its handler", timing::latency),
    row("order", "taps among ticks, with slow frames", timing::order),
    row("idle", "a window with nothing to do", idle::idle),
    row("user", "the game's own events through the queue", loads::user),
    row("timers", "10,000 timers at mixed rates", loads::timers),
    row("flood", "taps and moves sent at once", bursts::flood),
    row("mouse", "a mouse at 8,000 Hz", bursts::mouse),
    row("allocations", "the heap in steady running", loads::allocations),
    row("rewinding", "a seek in a recording, and a rollback", loads::rewinding),
    row("build", "building momentum_box, clean and after an edit", build::build),
    row("breadth", "each call, on a small and a large load", loads::breadth),
];
