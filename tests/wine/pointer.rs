//! Crossings, wheels and confinement.

use crate::Wine;
use crate::support::cases::take_frames;
use crate::support::{Driver, sleep_ms, wait_until};
use serde_json::json;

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

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn clicks_and_the_wheel_have_the_systems_modifiers_interval_and_fractions() {
    let mut user = Wine::probe(&[]);
    user.set_focus(false);
    user.log().wait_type("switch_out");
    user.key("LeftShift", true);
    user.set_focus(true);
    user.log().wait_type("switch_in");
    user.click("Left");
    user.log().wait_type("mouse_button_up");
    assert_eq!(user.log().take().of("mouse_button").listing("mods", "Shift"), [true; 2]);
    user.key("LeftShift", false);

    // A touchpad sends parts of the 120 that make a notch.
    user.send("mouse:800:1e:0 mouse:1000:fffffff1:0");
    let lines = user.settle();
    assert_eq!((lines.moved("dz"), lines.moved("dw")), (0.25, -0.125));

    // Only the system's interval can keep these clicks apart.
    user.order(&["double_click_ms 1"]);
    for _ in 0..2 {
        user.click("Right");
        assert_eq!(user.settle().of("mouse_button_down").numbers("clicks"), [1.0]);
        sleep_ms(50);
    }
    user.order(&["double_click_ms 5000"]);
    user.send(&["mouse:20:0:0 mouse:40:0:0"; 3].join(" "));
    assert_eq!(user.settle().of("mouse_button_down").numbers("clicks"), [1.0, 2.0, 3.0]);
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn macroquad_follows_the_pointer_after_a_dialog_and_under_its_own_grab() {
    let mut user = Wine::probe(&[]);
    // The probe ends if miniquad gets a message from this loop of the game's own.
    user.x.program.tell("dialog");
    user.log().wait_type("dialog");
    user.move_to(50, 60);
    user.tap("B");
    user.log().wait_type("state");
    assert_eq!(user.settle().text(), "b");
    user.wait_state(json!({ "macroquad_mouse": [50.0, 60.0] }));

    user.order(&["warp 100 100", "macroquad_grab on"]);
    // Only raw motion takes macroquad's pointer out of the window.
    wait_until("macroquad to add up the motion", || {
        user.move_by(100, 0);
        user.ask("state")["macroquad_mouse"][0].as_f64() > Some(1000.0)
    });
    user.tap("A");
    assert_eq!(user.settle().text(), "a");
}
