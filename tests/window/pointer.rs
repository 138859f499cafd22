//! Deltas add up to what the hand moved, and buttons and wheels are all there.

use crate::support::cases::take_frames;
use crate::support::{Driver, Input, Lines, Session, sleep_ms, wait_until};
use crate::{distance, idle_event_log, position};

/// `event_log` with the pointer at rest in the middle of its window.
fn centred(options: &[&str]) -> Session {
    let mut user = Session::event_log(options);
    user.move_to(320, 240);
    user.settle();
    user
}

fn grabbed(mode: &str) -> Session {
    let mut user = centred(&["--mouse", mode]);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    take_frames(&user, 3);
    user.settle();
    user
}

fn assert_inside(lines: &Lines) {
    for line in lines.of("mouse_axes").iter() {
        let (x, y) = (line["x"].as_f64().unwrap(), line["y"].as_f64().unwrap());
        assert!((0.0..640.0).contains(&x) && (0.0..480.0).contains(&y), "{line}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn free_motion_gives_places_and_deltas() {
    let mut user = centred(&["--hz", "0"]);
    user.move_by(30, -40);
    user.move_by(0, 5);
    user.move_to(10, 470);
    let lines = user.settle();
    assert_eq!(distance(&lines), (-310.0, 230.0));
    assert_eq!(position(&lines), (10.0, 470.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_very_first_move_counts() {
    let mut user = idle_event_log();
    user.move_by(9, 4);
    assert_eq!(distance(&user.settle()), (9.0, 4.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn coming_back_into_the_window_adds_no_distance() {
    let mut user = centred(&[]);
    user.move_to(-50, 240);
    user.move_to(700, 100);
    user.move_to(600, 100);
    user.move_by(-10, 0);
    let lines = user.settle();
    let crossings = lines.of("mouse_").filter(|line| line["type"] != "mouse_axes");
    assert_eq!(crossings.field("type"), ["mouse_leave", "mouse_enter"]);
    assert_eq!(distance(&lines), (-10.0, 0.0));
    assert_eq!(position(&lines), (590.0, 100.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn moving_the_window_adds_no_distance() {
    let mut user = centred(&[]);
    let before = user.area();
    user.window_command("windowmove", &["400", "300"]);
    wait_until("the window to move", || user.area() != before);
    user.move_by(5, 0);
    let lines = user.settle();
    assert_eq!(distance(&lines), (5.0, 0.0));
    let ((x, y), area) = (user.desktop.x.pointer(), user.area());
    assert_eq!(position(&lines), (f64::from(x - area.x), f64::from(y - area.y)));
    assert_eq!(lines.of("resize").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn clicks_are_neither_crossings_nor_changes_of_focus() {
    let mut user = centred(&[]);
    for button in ["Left", "Middle", "Right", "Back", "Forward"] {
        user.button(button, true);
        user.log().wait_type("mouse_button_down");
        let mut lines = take_frames(&user, 3);
        user.button(button, false);
        lines.0.extend(take_frames(&user, 3).0);
        lines.0.extend(user.settle().0);
        assert_eq!(lines.presses(), format!("+{button} -{button}"));
        assert_eq!(lines.of("mouse_").len() + lines.of("switch_").len(), 2, "{lines:?}");
    }
    wait_until("the drag's grab to end", || !user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_drag_is_followed_outside_the_window() {
    for options in [&[][..], &["--hz", "0"]] {
        let mut user = centred(options);
        user.button("Right", true);
        user.log().wait_type("mouse_button_down");
        for _ in 0..30 {
            user.move_by(20, 0);
            sleep_ms(7);
        }
        user.button("Right", false);
        user.log().wait_type("mouse_button_up");
        let lines = user.settle();
        assert_eq!(lines.presses(), "+Right -Right");
        assert_eq!(distance(&lines), (600.0, 0.0));
        assert_eq!(lines.of("mouse_leave").len(), 1, "{lines:?}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn no_release_outside_falls_between_two_frames() {
    let mut user = centred(&[]);
    for pause in 0..40 {
        user.move_to(320, 240);
        user.button("Left", true);
        user.log().wait_type("mouse_button_down");
        user.move_to(700, 240);
        sleep_ms(pause);
        user.button("Left", false);
        user.log().wait_type("mouse_button_up");
        assert_eq!(user.settle().presses(), "+Left -Left");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn two_held_buttons_go_up_one_by_one_outside() {
    let mut user = centred(&[]);
    user.button("Left", true);
    user.button("Back", true);
    user.log().wait("both buttons", |line| line["button"] == "Back");
    user.move_to(700, 240);
    user.button("Left", false);
    assert_eq!(user.settle().presses(), "+Left +Back -Left");
    assert_eq!(take_frames(&user, 5).presses(), "");
    user.button("Back", false);
    user.log().wait_type("mouse_button_up");
    assert_eq!(user.settle().presses(), "-Back");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn both_wheels_turn_both_ways() {
    let mut user = centred(&["--hz", "0"]);
    for (up, right) in [(2, 0), (-3, 0), (0, 4), (0, -1)] {
        user.wheel(up, right);
        let lines = user.settle();
        assert_eq!((lines.moved("dz"), lines.moved("dw")), (up.into(), right.into()));
        assert_eq!(distance(&lines), (0.0, 0.0));
        assert_eq!(position(&lines), (320.0, 240.0));
        assert_eq!(lines.presses(), "");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_confined_pointer_never_gets_out() {
    let mut user = grabbed("confined");
    let area = user.area();
    user.move_by(10, 20);
    let lines = user.settle();
    assert_eq!((distance(&lines), position(&lines)), ((10.0, 20.0), (330.0, 260.0)));
    // Pushing without a pause finds any moment in a frame at which the grab is off.
    for _ in 0..1500 {
        user.send([Input::MoveBy(40, 40); 10]);
        assert!(area.contains(user.desktop.x.pointer()));
    }
    let lines = user.settle();
    assert_inside(&lines);
    assert_eq!(position(&lines), (639.0, 479.0));
    assert_eq!(lines.of("mouse_leave").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn relative_mode_measures_each_axis_alone() {
    let mut user = grabbed("relative");
    for (dx, dy) in [(0, 700), (900, 0), (-3, -2), (0, -1)] {
        user.move_by(dx, dy);
        let lines = user.settle();
        assert_eq!(distance(&lines), (dx.into(), dy.into()));
        assert_inside(&lines);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn relative_mode_keeps_buttons_and_wheels_at_the_edge() {
    let mut user = grabbed("relative");
    for _ in 0..100 {
        user.move_by(400, 0);
        user.click("Left");
        user.wheel(1, 0);
        sleep_ms(2);
    }
    let lines = user.settle();
    assert_eq!(lines.presses(), ["+Left -Left"; 100].join(" "));
    assert_eq!((lines.moved("dx"), lines.moved("dz")), (40_000.0, 100.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn relative_mode_takes_differences_from_a_tablet() {
    // Tablets, virtual machines and remote desktops report places rather than steps.
    let mut user = grabbed("relative");
    user.move_to(300, 200);
    user.settle();
    user.move_to(310, 205);
    user.move_to(330, 190);
    assert_eq!(distance(&user.settle()), (30.0, -10.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn recentring_keeps_the_distance_of_fast_motion() {
    let mut user = centred(&["--recentre"]);
    // Moves cross the warps on their way, and none can reach an edge.
    for i in 0..300 {
        user.move_by(1, if i % 2 == 0 { 3 } else { -2 });
        sleep_ms(i % 2);
    }
    assert_eq!(distance(&user.settle()), (300.0, 150.0));
    let area = user.area();
    wait_until("the last warp", || user.desktop.x.pointer() == (area.x + 320, area.y + 240));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_warp_in_relative_mode_adds_no_distance() {
    let mut user = centred(&["--mouse", "relative", "--recentre"]);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    take_frames(&user, 3);
    user.settle();
    for _ in 0..20 {
        user.move_by(20, -5);
        sleep_ms(10);
    }
    assert_eq!(distance(&user.settle()), (400.0, -100.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn relative_mode_tells_places_from_steps_at_every_change() {
    let mut user = grabbed("relative");
    for _ in 0..100 {
        user.move_to(100, 100);
        user.move_by(220, 140);
    }
    user.move_by(1, 2);
    let lines = user.settle();
    assert_eq!(distance(&lines), (1.0, 2.0));
    assert!(lines.of("mouse_axes").numbers("dx").iter().all(|dx| dx.abs() <= 221.0), "{lines:?}");
}
