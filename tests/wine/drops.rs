//! Drags from another program, through OLE, onto a game with no clock.

use crate::Wine;
use crate::session::example;
use crate::support::{Driver, Lines, Program};
use serde_json::{Value, json};

const COPY: u32 = 1;

/// Drags from (100, 50) to (200, 80), and ends with `end`. Gives the game's lines for the drag, and
/// the effect that the source was told.
fn drag(user: &mut Wine, what: &[&str], end: &str) -> (Lines, Value) {
    user.move_to(100, 50);
    user.settle();
    let mut source = Program::start(&mut user.neighbour(example("windows_drag"), what));
    if source.log.wait_type("over")["effect"] == COPY {
        user.move_to(200, 80);
        user.log().wait_type("drag_move");
    }
    source.tell(end);
    let effect = source.log.wait_type("end")["effect"].clone();
    (user.settle().of("dr"), effect)
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn files_and_text_are_dropped_where_the_pointer_is() {
    let mut user = Wine::event_log(&["--hz", "0"]);
    let long = format!(r"C:\{}\猫.png", ["folder"; 50].join(r"\"));
    let (lines, effect) = drag(&mut user, &["files", r"C:\windows", &long], "drop");
    assert_eq!(lines.field("type"), ["drag_enter", "drag_move", "drop"]);
    assert_eq!(lines.numbers("x"), [100.0, 200.0, 200.0]);
    assert_eq!(lines.numbers("y"), [50.0, 80.0, 80.0]);
    assert_eq!((&lines[2]["paths"], effect), (&json!([r"C:\windows", long]), json!(COPY)));

    let (lines, _) = drag(&mut user, &["text", "żółw 😀"], "drop");
    assert_eq!((&lines[2]["text"], &lines[2]["paths"]), (&json!("żółw 😀"), &json!([])));

    let (lines, _) = drag(&mut user, &["text", "a"], "cancel");
    assert_eq!(lines.field("type"), ["drag_enter", "drag_move", "drag_leave"]);

    let (lines, effect) = drag(&mut user, &["other"], "drop");
    assert_eq!((lines.len(), effect), (0, json!(0)));
}
