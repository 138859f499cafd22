//! The rows in which a program measures itself.

use std::process::Command;

use crate::bench::Bench;
use crate::input::{burst, named_tap};
use crate::measure::{Bound::*, LEVEL, Report, Unit::*};
use crate::run::{collect_figures, open_window, rest, run_load};
use crate::subject::Subject::*;
use crate::support::Desktop;

pub fn user(bench: &Bench) -> Report {
    let pool = bench.turns(&[Allegretto, Allegro, Sdl], 5, |subject, samples| {
        run_load(subject, &["--user-events", "2000000"], samples);
    });
    let mut report = Report::default();
    for (name, goal) in [("one thread", 1.0 - LEVEL), ("two threads", 2.0)] {
        report.add(name, PerSecond, pool.median(name)).at_least(Times(goal, Allegro));
    }
    report
}

pub fn timers(bench: &Bench) -> Report {
    let pool = bench.turns(&[Allegretto, Allegro], 2, |subject, samples| {
        run_load(subject, &["--timers", "10000", "--seconds", bench.size("2", "1")], samples);
        if subject == Allegretto {
            run_load(subject, &["--restarts", "100"], samples);
            run_load(subject, &["--restarts", "10000"], samples);
        }
    });
    let mut report = Report::default();
    report.add("CPU", Share, pool.mean("cpu")).at_most(Times(0.2, Allegro));
    report.add("events", PerSecond, pool.mean("events")).at_least(Times(0.99, Allegro));
    // The logarithm doubles, and the larger schedule leaves the fastest cache.
    report
        .add_growth("stop and start; 100 → 10000 timers", &pool, ["100", "10000"])
        .at_most(Fixed(4.0));
    report
}

pub fn allocations(bench: &Bench) -> Report {
    let headless = bench.turns(&[Allegretto], 1, |subject, samples| {
        run_load(subject, &["--allocations"], samples);
    });
    let in_window = bench.turns(&[Allegretto], 1, |subject, samples| {
        let mut command = Command::new(subject.loads());
        let mut session = open_window(Desktop::start(), command.arg("--allocations-in-window"));
        // The first pass warms up.
        for marker in ["F8", "F9"] {
            for steps in burst(200).chunks(8) {
                session.send(steps.iter().copied());
                rest(0.005);
            }
            session.send(named_tap(marker));
        }
        collect_figures(&mut session.program, samples);
    });
    let mut report = Report::default();
    for (pool, place) in [(headless, "of every kind"), (in_window, "from X11")] {
        let what = format!("in {} events {place}", pool.sum("events")[&Allegretto]);
        report.add(&what, Count, pool.sum("allocations")).none();
    }
    report
}

pub fn rewinding(bench: &Bench) -> Report {
    let pool = bench.turns(&[Allegretto], 3, |subject, samples| {
        run_load(subject, &["--rewinding"], samples);
    });
    let mut report = Report::default();
    for (name, what, goal) in [
        ("seek", "a seek in an hour's recording", 1e-2),
        ("tick", "a tick of netplay, with ggrs", 5e-6),
        ("rollback", "a rollback of 8 ticks", 1e-4),
    ] {
        report.add(what, Seconds, pool.median(name)).at_most(Fixed(goal));
    }
    report
}

pub fn breadth(bench: &Bench) -> Report {
    let mut pool = bench.turns(&[Allegretto], 3, |subject, samples| {
        run_load(subject, &["--breadth"], samples);
    });
    let names = pool.of(Allegretto).names().filter_map(|name| name.strip_prefix("small "));
    let mut report = Report::default();
    for name in names.map(String::from).collect::<Vec<_>>() {
        let loads = [format!("small {name}"), format!("large {name}")];
        report.add_growth(&name, &pool, [&loads[0], &loads[1]]).at_most(Fixed(5.0));
    }
    report
}
