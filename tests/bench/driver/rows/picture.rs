//! From a key to the refresh that shows it, and how evenly ticks show, on a model monitor.

use crate::bench::Bench;
use crate::camera;
use crate::input::{drain, match_taps, taps_and_motion};
use crate::measure::{Bound::*, LEVEL, Report, Unit::*};
use crate::monitor::Monitor;
use crate::run::{Line, Run, now, rest};
use crate::samples::{Pool, Samples};
use crate::subject::Subject::{self, *};
use crate::support::Compositor;

/// It slides against the monitor's 60 Hz as a clock of 60 Hz does against the usual 59.94.
const HZ: f64 = 60.0624;
/// It takes this many seconds to slide once round.
const ROUND: f64 = 16.67;
/// Before the figures are taken, so that allegretto has learnt the refresh.
const SETTLE: f64 = 1.0;

const fn queued(hz: u32) -> Monitor {
    Monitor { hz, strict: false }
}

/// For each line, when the first tick from it on was shown.
fn shown(lines: &[Line], when: impl Fn(&Line) -> Option<f64>) -> Vec<Option<f64>> {
    let (mut picture, mut tick) = (None, None);
    let backwards = lines.iter().rev().map(|line| {
        match line.kind.as_str() {
            "picture" => picture = when(line),
            "tick" => tick = picture,
            _ => {}
        }
        tick
    });
    let mut shown: Vec<_> = backwards.collect();
    shown.reverse();
    shown
}

/// `made` has the time of each tap.
fn add_latencies(lines: &[Line], shown: &[Option<f64>], made: &[f64], samples: &mut Samples) {
    for (tap, index) in match_taps(lines, "key_down", made.len()) {
        samples.extend("latency", shown[index].map(|shown| shown - made[tap]));
    }
}

fn play(
    subject: Subject,
    monitor: Monitor,
    load: &[&str],
    [settle, seconds]: [f64; 2],
    samples: &mut Samples,
) {
    let hz = HZ.to_string();
    let options = [&["--hz", &hz], subject.vsync_options(), load].concat();
    let mut run = Run::start_on(|command| monitor.desktop(command), subject, &options);
    rest(settle);
    run.take();
    let (made, cpu) = run.cpu_during(|run| taps_and_motion(run, seconds));
    samples.add("cpu", cpu);
    let (lines, _) = drain(&mut run);
    let shown = shown(&lines, |picture| Some(picture.time));
    add_latencies(&lines, &shown, &made, samples);
    let ticks = lines.iter().zip(shown).filter(|(line, _)| line.kind == "tick");
    let ticks: Vec<f64> = ticks.filter_map(|(_, shown)| shown).collect();
    let uneven = |pair: &[f64]| (pair[1] - pair[0] - 1.0 / HZ).abs() > 0.9 * monitor.period();
    samples.extend("hitches", ticks.windows(2).map(|pair| f64::from(uneven(pair)) * HZ * 60.0));
}

fn add_rest(report: &mut Report, name: &str, pool: &Pool) {
    report.add(&format!("{name}: p90"), Seconds, pool.percentile("latency", 90));
    report.add(&format!("{name}: CPU"), Share, pool.mean("cpu"));
}

pub fn picture(bench: &Bench) -> Report {
    Monitor::build();
    let mut report = Report::default();
    let level = Times(1.0 + LEVEL, Allegro);
    for (monitor, exact, following, hitches) in [
        (queued(60), TimesLowest(0.5), TimesLowest(0.333), None),
        (Monitor { hz: 60, strict: true }, TimesLowest(0.75), TimesLowest(0.5), None),
        (queued(120), level, Times(1.0, Allegro), Some(10.0)),
        (queued(144), level, level, Some(5.0)),
    ] {
        // A faster display is slid round sooner.
        let (rounds, seconds) = if monitor.hz == 60 { (3, ROUND) } else { (4, ROUND / 2.0) };
        let seconds = bench.size(seconds, 4.0);
        // Once the clock has gained a frame on the display, that frame may stay in the queue.
        let fills = monitor.hz == 60 && !monitor.strict;
        let settle = bench.size(if fills { ROUND } else { SETTLE }, SETTLE);
        let pool = bench.turns(&Subject::WITH_FOLLOWING, rounds, |subject, samples| {
            play(subject, monitor, &[], [settle, seconds], samples);
        });
        let name = monitor.name();
        let mean = report.add(&format!("{name}: mean"), Seconds, pool.mean("latency"));
        mean.at_most(exact).of(Following).at_most(following);
        add_rest(&mut report, &name, &pool);
        let uneven = report.add(&format!("{name}: hitches"), PerMinute, pool.mean("hitches"));
        if let Some(limit) = hitches {
            uneven.at_most(Fixed(limit));
        }
        uneven.of(Following).none();
    }
    report
}

pub fn drawing(bench: &Bench) -> Report {
    Monitor::build();
    let mut report = Report::default();
    for (monitor, draw, spike) in [
        (queued(60), "12", "3"),
        (Monitor { hz: 75, strict: true }, "5", "3"),
        (queued(165), "5", "3"),
        (queued(240), "0", "0"),
    ] {
        let seconds = bench.size(if monitor.hz == 60 { ROUND } else { ROUND / 2.0 }, 4.0);
        let pool = bench.turns(&[Allegretto, Following, Allegro], 1, |subject, samples| {
            play(
                subject,
                monitor,
                &["--draw-ms", draw, "--spike-ms", spike],
                [SETTLE, seconds],
                samples,
            );
        });
        let name = format!("{}, {draw} + {spike} ms", monitor.name());
        let mean = report.add(&format!("{name}: mean"), Seconds, pool.mean("latency"));
        mean.at_most(Times(1.0 + LEVEL, Allegro));
        report.add(&format!("{name}: hitches"), PerMinute, pool.mean("hitches"));
    }
    report
}

fn play_on_sway(subject: Subject, seconds: f64, samples: &mut Samples) {
    let (compositor, desktop) = Compositor::start();
    let on_sway = |command: &mut _| {
        Compositor::as_its_user(Monitor::load_into(command));
        desktop
    };
    let mut run = Run::start_on(on_sway, subject, subject.vsync_options());
    rest(SETTLE);
    run.take();
    let (socket, area) = (compositor.socket(), run.window().area());
    let (corner, end) = ((area.x as u32, (area.y + area.height - 1) as u32), now() + seconds);
    let filming = std::thread::spawn(move || camera::film(&socket, corner, end));
    let (made, cpu) = run.cpu_during(|run| taps_and_motion(run, seconds));
    samples.add("cpu", cpu);
    let ((lines, _), film) = (drain(&mut run), filming.join().unwrap());
    assert!(lines.iter().any(|line| line.kind == "mouse_axes"), "the pointer missed the window");
    // A later frame shows a tick too.
    let first_from = |frame: f64| film.partition_point(|&(_, number)| f64::from(number) < frame);
    let shown = shown(&lines, |picture| Some(film.get(first_from(picture.count))?.0));
    add_latencies(&lines, &shown, &made, samples);
}

pub fn xwayland(bench: &Bench) -> Report {
    Monitor::build();
    let pool = bench.turns(&[Allegretto, Following, Allegro, Sdl], 3, |subject, samples| {
        play_on_sway(subject, 5.0, samples);
    });
    let (mut report, level) = (Report::default(), TimesLowest(1.0 + LEVEL));
    let mean = report.add("XWayland: mean", Seconds, pool.mean("latency"));
    mean.at_most(level).of(Following).at_most(level);
    add_rest(&mut report, "XWayland", &pool);
    report
}
