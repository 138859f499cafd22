//! What comes after the window has opened, but before the game has its queue.

use crate::player::tally;
use crate::support::{Desktop, Driver, Session};

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn keys_and_a_close_before_the_queue_is_there() {
    let mut session = Session::start(Desktop::start(), tally().arg("--late"), "tally");
    session.log().wait_type("late");
    session.keys("Q W");
    session.desktop.run("wmctrl", &["-i", "-c", &format!("{:#x}", session.window)]);
    session.desktop.x.wait_for_manager();
    session.program.tell("go");
    assert!(session.program.wait_exit().success());
    let report = session.log().wait_type("report");
    let words = report["transcript"].as_str().unwrap().split(' ');
    assert_eq!(words.filter(|word| word.starts_with('-')).collect::<Vec<_>>(), ["-Q", "-W"]);
}
