//! The overlay, in a real window.

use crate::support::{Driver, Session};

const WORK: [u8; 3] = [0x56, 0xb4, 0xe9];
const PRESS: [u8; 3] = [0xf0, 0xe4, 0x42];
/// The rows of pixels that mark input, under the plot.
const INPUT_ROWS: std::ops::Range<i32> = 156..162;

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn it_plots_frames_and_marks_input() {
    let mut session = Session::event_log(&["--overlay", "--follow-display", "--draw-ms", "5"]);
    session.wait_picture("bars of 5 ms, which is ten pixels", |picture| {
        (250..316).all(|x| picture.at(x, 128) == WORK).then_some(())
    });
    // It repeats while it is held, so a mark is always in the plot.
    session.key("A", true);
    session.wait_picture("a mark for the key", |picture| {
        (16..316).find(|&x| INPUT_ROWS.clone().all(|y| picture.at(x, y) == PRESS))
    });
    assert_eq!(session.close(), Some(0));
}
