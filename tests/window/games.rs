//! Games that share the window with macroquad's own input, or that end badly. They are in `fixtures`.

use crate::distance;
use crate::support::{Driver, Session, wait_until};
use serde_json::{Value, json};

fn start(fixture: &str) -> Session {
    Session::example(fixture, &[], &[]).ready()
}

/// The `handlers` game, with the pointer grabbed.
fn grabbing() -> Session {
    let mut user = start("handlers");
    user.tap("G");
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    user
}

fn assert_macroquad_sees_input(mut user: Session) {
    let shows = |user: &Session, field: &str, value: Value| {
        let what = format!("a frame whose `{field}` is {value}");
        user.log().take_through(&what, |line| line[field] == value);
    };
    user.key("W", true);
    shows(&user, "w_down", json!(true));
    user.key("W", false);
    shows(&user, "w_down", json!(false));
    user.tap("X");
    shows(&user, "char", json!("x"));
    user.move_to(123, 45);
    shows(&user, "mouse", json!([123.0, 45.0]));
    user.button("Left", true);
    shows(&user, "left_down", json!(true));
    user.button("Left", false);
    shows(&user, "left_down", json!(false));
    user.resize(700, 300);
    shows(&user, "width", json!(700.0));
    assert_eq!(user.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_plain_loop_polls_ticks_and_input() {
    let mut user = start("plain_loop");
    assert!(user.log().wait_type("ready")["second_attach"].is_string());
    user.log().wait("ten ticks", |line| line["count"].as_u64() >= Some(10));
    user.set_layout("fr");
    user.move_to(100, 100);
    user.settle();
    user.tap("W");
    user.click("Back");
    user.move_by(12, -3);
    let lines = user.settle();
    assert_eq!(lines.presses(), "+W -W +Back -Back");
    assert_eq!(distance(&lines), (12.0, -3.0));

    user.button("Left", true);
    user.log().wait_type("mouse_button_down");
    user.move_to(-50, 100);
    crate::support::cases::take_frames(&user, 3);
    user.button("Left", false);
    user.log().wait_type("mouse_button_up");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn macroquad_input_works_in_a_plain_loop() {
    assert_macroquad_sees_input(start("plain_loop"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn macroquad_input_works_in_a_loop_that_waits() {
    assert_macroquad_sees_input(start("handlers"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn key_labels_follow_the_layout() {
    let mut user = start("handlers");
    for (layout, label) in [("us", "W"), ("fr", "Z"), ("ru", "Ц")] {
        user.set_layout(layout);
        user.tap("L");
        let lines = user.log().take_through("a label", |line| line["type"] == "label");
        assert_eq!(lines.of("label").field("w"), [label]);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_panic_frees_the_pointer_and_ends_the_process() {
    let mut user = grabbing();
    user.tap("P");
    assert_eq!(user.program.wait_exit().code(), Some(101));
    assert_eq!(user.program.stderr().matches("panicked").count(), 1);
    assert!(user.program.stderr().contains("the handler gave up"));
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_error_from_the_game_is_shown_as_it_was_written() {
    let mut user = grabbing();
    user.tap("E");
    assert_eq!(user.program.wait_exit().code(), Some(1));
    assert_eq!(user.program.stderr(), "Error: the level is missing\n");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn quitting_through_miniquad_is_clean() {
    let mut user = grabbing();
    user.tap("Q");
    assert_eq!(user.program.wait_exit().code(), Some(0));
    assert_eq!(user.program.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_hung_game_lets_the_pointer_go_with_the_focus() {
    let mut user = grabbing();
    user.tap("B");
    user.set_focus(false);
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn macroquad_can_still_grab_and_free_the_pointer() {
    let mut user = start("handlers");
    user.tap("M");
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    user.tap("N");
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_button_held_while_the_pointer_is_freed_goes_up_outside() {
    let mut user = grabbing();
    user.button("Left", true);
    user.tap("U");
    wait_until("the pointer to get out", || {
        user.move_to(-50, 100);
        !user.area().contains(user.desktop.x.pointer())
    });
    user.button("Left", false);
    user.log().wait_type("mouse_button_up");
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_grab_outlasts_going_fullscreen() {
    let mut user = grabbing();
    user.tap("F");
    user.log().wait("a frame as wide as the screen", |line| line["width"] == 1600.0);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
}
