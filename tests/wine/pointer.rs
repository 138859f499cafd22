//! Crossings, wheels and confinement.

use crate::Wine;
use crate::support::cases::take_frames;
use crate::support::{Driver, wait_until};

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn motion_wheels_and_buttons_have_their_signs_and_names() {
    let mut user = Wine::event_log(&[]);
    user.move_by(30, -20);
    user.wheel(-2, 1);
    user.click("Right");
    user.click("Middle");
    let lines = user.settle();
    assert_eq!(["dx", "dy", "dz", "dw"].map(|axis| lines.moved(axis)), [30.0, -20.0, -2.0, 1.0]);
    assert_eq!(lines.presses(), "+Right -Right +Middle -Middle");
    assert_eq!(lines.of("mouse_button").numbers("x"), [350.0; 4]);
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn coming_back_into_the_window_adds_no_distance() {
    let mut user = Wine::event_log(&[]);
    user.move_to(700, 240);
    user.log().wait_type("mouse_leave");
    user.settle();
    user.move_to(20, 30);
    assert_eq!(user.log().wait_type("mouse_enter")["x"], 20.0);
    let lines = user.settle();
    assert_eq!((lines.moved("dx"), lines.moved("dy")), (0.0, 0.0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn confinement_follows_the_focus() {
    let mut user = Wine::event_log(&["--mouse", "confined"]);
    let wait_kept = |user: &mut Wine, kept: bool| {
        let area = user.x.area();
        wait_until(if kept { "the pointer to be kept" } else { "the pointer to get out" }, || {
            user.move_to(320, 240);
            take_frames(user, 2);
            user.move_by(500, 0);
            kept == (user.x.desktop.x.pointer().0 < area.x + area.width)
        });
    };
    wait_kept(&mut user, true);
    user.set_focus(false);
    user.log().wait_type("switch_out");
    wait_kept(&mut user, false);
    user.set_focus(true);
    user.log().wait_type("switch_in");
    wait_kept(&mut user, true);
}
