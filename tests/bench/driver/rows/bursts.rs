//! More input than a hand can make.

use super::timing::lateness;
use crate::bench::Bench;
use crate::input::{burst, drain, lost_clicks, lost_pixels, lost_taps, sweep_and_click};
use crate::measure::{Bound::*, Report, Unit::*};
use crate::run::{Run, now, of_kind, rest};
use crate::samples::Samples;
use crate::subject::Subject::{self, *};
use crate::support::Desktop;

pub fn flood(bench: &Bench) -> Report {
    let taps = bench.size(5_000, 500);
    let send = |subject, taps, name, samples: &mut Samples| {
        let mut run = Run::start(subject, &[]);
        let steps = burst(taps);
        let start = now();
        run.window().send(steps);
        let (lines, end) = drain(&mut run);
        samples.add(name, end - start);
        samples.add("taps", lost_taps(&lines, taps));
        samples.add("pixels", lost_pixels(&lines, 6 * taps));
    };
    let mut pool =
        bench.turns(&Subject::ALL, 2, |subject, samples| send(subject, taps, "time", samples));
    send(Allegretto, 10 * taps, "tenfold", pool.of(Allegretto));

    let mut report = Report::default();
    let what = format!("{taps} taps and {} moves", 6 * taps);
    report.add(&what, Seconds, pool.median("time")).at_most(Times(2.0, Macroquad));
    report.add_growth("ten times as many", &pool, ["time", "tenfold"]).at_most(Fixed(15.0));
    report.add("taps lost or out of order", Count, pool.sum("taps")).none();
    report.add("pixels lost", Count, pool.sum("pixels")).none();
    report
}

pub fn mouse(bench: &Bench) -> Report {
    const HZ: usize = 8_000;
    let pool = bench.turns(&Subject::ALL, 1, |subject, samples| {
        let moves = HZ * bench.size(if subject == Allegretto { 60 } else { 15 }, 2);
        // openbox freezes the pointer at each click, and the server loses the path meanwhile.
        let mut run = Run::start_on(|_| Desktop::without_manager(), subject, &[]);
        let (start, mut sent, mut warm_bytes) = (now(), 0, None);
        while sent < moves {
            rest(1.0 / HZ as f64);
            let due = moves.min(((now() - start) * HZ as f64) as usize);
            run.window().send((sent..due).flat_map(sweep_and_click));
            sent = due;
            if sent >= moves / 4 {
                warm_bytes.get_or_insert_with(|| run.resident_bytes());
            }
        }
        samples.add("rate", moves as f64 / (now() - start));
        samples.add("growth", run.resident_bytes() - warm_bytes.unwrap());
        let (lines, _) = drain(&mut run);
        samples.add("pixels", lost_pixels(&lines, moves));
        samples.add("clicks", lost_clicks(&lines, moves));
        samples.extend("late", lateness(&lines));
        samples.extend("skipped", of_kind(&lines, "tick").map(|tick| tick.skipped));
    });
    let mut report = Report::default();
    report.add("moves that the server took", PerSecond, pool.mean("rate"));
    report.add("pixels lost", Count, pool.sum("pixels")).none();
    report.add("clicks lost or doubled", Count, pool.sum("clicks")).none();
    report.add("tick lateness, p50", Seconds, pool.median("late")).at_most(TimesLowest(1.0));
    report
        .add("tick lateness, p99", Seconds, pool.percentile("late", 99))
        .at_most(Fixed(1.0 / 60.0));
    report.add("ticks skipped", Count, pool.sum("skipped")).none();
    report.add("memory growth", Bytes, pool.sum("growth")).at_most(Fixed(500e3));
    report
}
