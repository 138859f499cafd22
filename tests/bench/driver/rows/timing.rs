//! When ticks and keys reach the handler.

use std::process::Command;
use std::thread::available_parallelism;

use crate::bench::Bench;
use crate::input::{drain, lost_taps, match_taps, scattered_taps};
use crate::measure::{Bound::*, LEVEL, Report, Unit::*};
use crate::plot;
use crate::run::{Line, Run, of_kind};
use crate::subject::Subject::{self, *};
use crate::support::Program;

/// When tick 0 was due, by the grid through the earliest tick.
fn grid_origin(lines: &[Line], hz: f64) -> f64 {
    let origins = of_kind(lines, "tick").map(|tick| tick.time - tick.count / hz);
    origins.reduce(f64::min).expect("no tick came")
}

/// How late each tick of a 60 Hz clock was.
pub fn lateness(lines: &[Line]) -> impl Iterator<Item = f64> {
    let origin = grid_origin(lines, 60.0);
    of_kind(lines, "tick").map(move |tick| tick.time - origin - tick.count / 60.0)
}

pub fn ticks(bench: &Bench) -> Report {
    let mut report = Report::default();
    for (place, options, subjects) in [
        ("no window", &["--no-window"][..], &[Allegretto, Allegro, Sdl][..]),
        ("drawing", &[], &Subject::ALL),
    ] {
        let pool = bench.turns(subjects, 2, |subject, samples| {
            let mut run = Run::start(subject, options);
            samples.add("cpu", run.cpu_over(bench.size(3.0, 1.5)));
            samples.extend("late", lateness(&run.take()));
        });
        for (percent, goal) in [(50, 0.1), (90, 0.5)] {
            let what = format!("lateness, {place}, p{percent}");
            report
                .add(&what, Seconds, pool.percentile("late", percent))
                .at_most(Times(goal, Allegro));
        }
        let cpu = report.add(&format!("CPU, {place}"), Share, pool.mean("cpu"));
        if options.is_empty() {
            let title = "Ticks at 60 Hz, while drawing: the share that is at most this late";
            report.plot = Some(plot::distributions(title, &pool.sorted("late")));
        } else {
            cpu.at_most(Fixed(0.03));
        }
    }
    report
}

pub fn busy(bench: &Bench) -> Report {
    let spin = |_| Program::start(Command::new("sh").args(["-c", "while :; do :; done"])).quiet();
    let pool = bench.turns(&[Allegretto, Allegro, Sdl], 2, |subject, samples| {
        let mut run = Run::start(subject, &[]);
        let _busy: Vec<_> = (0..available_parallelism().map_or(1, usize::from)).map(spin).collect();
        samples.add("cpu", run.cpu_over(bench.size(8.0, 5.0)));
        for late in lateness(&run.take()) {
            samples.add("late", late);
            samples.add("over", f64::from(late > 0.001));
        }
    });
    let mut report = Report::default();
    report.add("lateness, p50", Seconds, pool.median("late"));
    report.add("lateness, p90", Seconds, pool.percentile("late", 90));
    report
        .add("ticks over 1 ms late", Share, pool.mean("over"))
        .at_most(Times(1.0 + LEVEL, Allegro));
    report.add("CPU", Share, pool.mean("cpu"));
    report
}

pub fn latency(bench: &Bench) -> Report {
    let pool = bench.turns(&Subject::ALL, 3, |subject, samples| {
        let mut run = Run::start(subject, &[]);
        let made = scattered_taps(&run, bench.size(2.5, 1.5));
        let (lines, _) = drain(&mut run);
        for (tap, index) in match_taps(&lines, "key_down", made.len()) {
            samples.add("latency", lines[index].time - made[tap]);
        }
    });
    let mut report = Report::default();
    report
        .add("key press to handler, p50", Seconds, pool.median("latency"))
        .at_most(TimesLowest(1.0 + LEVEL))
        .at_most(Times(0.05, Macroquad));
    report.add("key press to handler, p90", Seconds, pool.percentile("latency", 90));
    let title = "Key presses: the share that reaches the handler within this time";
    report.plot = Some(plot::distributions(title, &pool.sorted("latency")));
    report
}

pub fn order(bench: &Bench) -> Report {
    const HZ: f64 = 120.0;
    let pool = bench.turns(&Subject::ALL, 1, |subject, samples| {
        let mut run = Run::start(subject, &["--hz", "120", "--draw-ms", "50"]);
        let made = scattered_taps(&run, bench.size(4.0, 2.0));
        let (lines, _) = drain(&mut run);
        samples.add("lost", lost_taps(&lines, made.len()));
        let origin = grid_origin(&lines, HZ);
        for (tap, index) in match_taps(&lines, "key_down", made.len()) {
            let periods = (made[tap] - origin) * HZ;
            // Near a tick, the trip through the server and the grid's own error decide the side.
            if let Some(tick) = of_kind(&lines[..index], "tick").last()
                && (0.2..0.8).contains(&periods.fract())
            {
                samples.add("in place", f64::from(tick.count == periods.floor()));
            }
        }
    });
    let mut report = Report::default();
    report
        .add("taps between the right two ticks", Share, pool.mean("in place"))
        .at_least(Fixed(1.0));
    report.add("taps lost", Count, pool.sum("lost")).none();
    report
}
