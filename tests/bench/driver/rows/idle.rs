//! What a window costs while nobody uses it.

use crate::bench::Bench;
use crate::measure::{Report, Unit::*};
use crate::run::{Run, of_kind, rest};
use crate::subject::Subject;
use crate::support::wait_until;

pub fn idle(bench: &Bench) -> Report {
    let seconds = bench.size(2.0, 1.0);
    let pool = bench.turns(&Subject::ALL, 1, |subject, samples| {
        let run = Run::start(subject, &["--hz", "0"]);
        let before = run.wake_ups();
        samples.add("cpu", run.cpu_over(seconds));
        samples.add("wake-ups", (run.wake_ups() - before) / seconds);
        drop(run);

        let mut run = Run::start(subject, &[]);
        let session = run.window();
        session.window_command("windowminimize", &[]);
        wait_until("the window to go", || session.desktop.x.area(session.window).is_none());
        rest(0.3);
        run.take();
        samples.add("hidden cpu", run.cpu_over(1.0));
        samples.add("frames", of_kind(&run.take(), "redraw").count() as f64);
    });
    let mut report = Report::default();
    report.add("CPU, no clock", Share, pool.mean("cpu"));
    report.add("wake-ups, no clock", PerSecond, pool.mean("wake-ups")).none();
    report.add("CPU, minimised at 60 Hz", Share, pool.mean("hidden cpu"));
    report.add("frames, minimised at 60 Hz", PerSecond, pool.mean("frames")).none();
    report
}
