//! The window itself: its scale, its redraws, and what it costs while nothing happens.

use crate::support::cases::{require, take_ticks};
use crate::support::{Desktop, Driver, Input, Session, on_time, sleep_ms, wait_until};
use crate::{distance, event_log_on, idle_event_log, position};
use std::time::Instant;

fn desktop_at_192_dpi() -> Desktop {
    let desktop = Desktop::start();
    desktop.run("sh", &["-c", "echo 'Xft.dpi: 192' | xrdb -nocpp -merge"]);
    desktop
}

fn coordinates_are_halved_at_192_dpi(options: &[&str]) {
    let mut user = event_log_on(desktop_at_192_dpi(), options);
    user.move_to(200, 100);
    assert_eq!(position(&user.settle()), (100.0, 50.0));
    user.move_by(41, -20);
    let lines = user.settle();
    assert_eq!((distance(&lines), position(&lines)), ((20.5, -10.0), (120.5, 40.0)));
    user.resize(800, 500);
    user.log()
        .wait("a resize to 400×250", |line| line["width"] == 400.0 && line["height"] == 250.0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn coordinates_are_those_of_drawing_at_192_dpi() {
    coordinates_are_halved_at_192_dpi(&[]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn portable_coordinates_are_those_of_drawing_at_192_dpi() {
    coordinates_are_halved_at_192_dpi(&["--portable"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_warp_lands_in_drawing_coordinates_at_192_dpi() {
    let mut user = event_log_on(desktop_at_192_dpi(), &["--recentre"]);
    user.resize(1000, 700);
    user.log().wait("the resize", |line| line["width"] == 500.0);
    user.move_to(100, 100);
    user.move_by(2, 2);
    let area = user.area();
    wait_until("the warp", || user.desktop.x.pointer() == (area.x + 640, area.y + 480));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_idle_window_never_wakes() {
    let mut user = idle_event_log();
    user.tap("A");
    user.move_by(5, 5);
    user.click("Left");
    assert_eq!(user.settle().presses(), "+A -A +Left -Left");
    user.program.assert_falls_asleep();
    user.tap("B");
    assert_eq!(user.settle().text(), "b");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_idle_window_with_a_grab_never_wakes() {
    let mut user = Session::event_log(&["--hz", "0", "--mouse", "relative"]);
    user.move_by(5, 5);
    user.settle();
    user.program.assert_falls_asleep();
    assert!(user.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_idle_window_with_a_button_held_never_wakes() {
    let mut user = idle_event_log();
    user.button("Left", true);
    user.log().wait_type("mouse_button_down");
    user.program.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn motion_elsewhere_earns_four_frames_a_second_at_most() {
    let mut user = idle_event_log();
    user.move_to(-200, -200);
    user.settle();
    user.program.assert_falls_asleep();
    user.log().take();
    let start = Instant::now();
    for i in 0..400 {
        user.send([Input::MoveBy(1 - i % 2 * 2, 0)]);
        sleep_ms(5);
    }
    let lines = user.log().take();
    assert_eq!(lines.of("mouse_").len(), 0);
    let allowed = 2 + start.elapsed().as_millis() as usize / 250;
    assert!(lines.of("redraw").len() <= allowed, "{lines:?}");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_minimised_window_ticks_but_is_not_redrawn() {
    let mut user = Session::event_log(&[]);
    user.window_command("windowminimize", &[]);
    wait_until("the window to go", || user.desktop.x.area(user.window).is_none());
    user.log().take_through("the focus to go", |line| line["type"] == "switch_out");
    take_ticks(&user, 30);
    assert_eq!(take_ticks(&user, 60).of("redraw").len(), 0);
    user.set_focus(true);
    user.log().wait_type("switch_in");
    user.log().wait_type("redraw");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_minimised_window_can_be_closed() {
    let mut user = idle_event_log();
    user.window_command("windowminimize", &[]);
    wait_until("the window to go", || user.desktop.x.area(user.window).is_none());
    assert_eq!(user.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_idle_window_is_drawn_again_when_it_comes_back() {
    let mut user = idle_event_log();
    let drawn = user.wait_picture("the text", |picture| {
        let ground = picture.at(0, 0);
        picture.find_where(|pixel| pixel != ground).map(|_| picture.clone())
    });
    user.window_command("windowminimize", &[]);
    wait_until("the window to go", || user.desktop.x.area(user.window).is_none());
    user.set_focus(true);
    user.wait_picture("the same picture", |picture| (*picture == drawn).then_some(()));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn redraws_come_no_faster_than_the_display() {
    let user = Session::event_log(&["--hz", "500"]);
    on_time(|| {
        let times = take_ticks(&user, 1000).of("redraw").numbers("now_us");
        let (frames, seconds) = (times.len() as f64, (times[times.len() - 1] - times[0]) / 1e6);
        assert!(frames <= seconds * 60.5 + 3.0, "{frames} redraws in {seconds} s");
        require(frames >= seconds * 9.0, format!("only {frames} redraws in {seconds} s"))
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn no_key_ends_event_log() {
    let mut user = idle_event_log();
    user.keys("Escape Q +LeftControl C -LeftControl");
    assert_eq!(user.settle().of("key_down").len(), 4);
    assert_eq!(user.close(), Some(0));
}
