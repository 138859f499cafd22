//! Starting and closing, at every moment of a window's first frames.

use crate::player::tally;
use crate::scaled;
use crate::support::{Desktop, Input, Program, sleep_ms, wait_for};
use std::time::Instant;

#[test]
#[ignore = "takes minutes: run tests/soak/run"]
fn two_hundred_quick_starts_and_closes() {
    let (desktop, mut game) = (Desktop::start(), tally());
    desktop.adopt(&mut game);
    let (start, runs, mut random) = (Instant::now(), scaled(200), fastrand::Rng::with_seed(1));
    for run in 0..runs {
        let mut program = Program::start(&mut game);
        if run % 2 == 0 {
            // Before its first frame, or soon after.
            program.tell("quit now");
        } else {
            let window = wait_for("the window", || desktop.find_window("tally"));
            desktop.x.send((0..200).map(|step| Input::MoveBy(step % 2 * 2 - 1, 0)));
            sleep_ms(random.u64(..3) * 20);
            desktop.run("wmctrl", &["-i", "-c", &format!("{window:#x}")]);
        }
        assert!(program.wait_exit().success(), "run {run}");
        program.log.wait_type("returned");
        assert_eq!(program.stderr(), "", "run {run}");
        desktop.x.wait_for_manager();
    }
    println!("starts: {runs} in {:.0?}", start.elapsed());
}
