//! The mouse, its lock, and fingers.

use serde_json::json;

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::Driver;

fn wait_lock(user: &Windowed, locked: bool) {
    user.log().take_through(&format!("a lock that is {locked}"), |line| line["locked"] == locked);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_game_learns_that_escape_ended_the_lock_and_a_click_restores_it() {
    let mut user = Windowed::event_log(&["--mouse", "relative"]);
    user.move_by(-200, 0);
    user.log().wait_type("mouse_axes");
    assert_eq!(user.settle().moved("dx"), -200.0);
    user.tap("Escape");
    wait_lock(&user, false);
    // The pointer's jump back to where the lock began is no distance.
    user.move_by(7, 0);
    user.log().wait("the motion", |line| line["x"] == 327.0);
    assert_eq!(user.settle().moved("dx"), 7.0);
    user.lock();
    let locks = user.log().history().of("pointer_lock").field("locked");
    assert_eq!(locks, [true, false, true]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn an_escape_that_reaches_the_page_ends_the_lock_too() {
    let user = Windowed::event_log(&["--mouse", "relative"]);
    user.tab.eval(
        "document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))",
    );
    wait_lock(&user, false);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_burst_under_a_lock_adds_up_to_what_the_browser_counted() {
    let mut user = Windowed::event_log(&["--mouse", "relative"]);
    user.settle();
    user.tab
        .eval("window.sum = 0; addEventListener('pointermove', event => sum += event.movementX)");
    for _ in 0..100 {
        user.session().move_by(-50, 0);
        crate::support::sleep_ms(2);
    }
    let mut moved = 0.0;
    crate::support::wait_until("the sums to meet", || {
        moved += user.settle().moved("dx");
        user.tab.eval("sum").as_f64() == Some(moved)
    });
    assert!(moved < -640.0);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn losing_the_focus_ends_the_lock() {
    let mut user = Windowed::event_log(&["--mouse", "relative"]);
    user.set_focus(false);
    wait_lock(&user, false);
    crate::support::wait_until("the grab to end", || {
        !user.session().desktop.x.pointer_is_grabbed()
    });
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_confined_pointer_stops_at_the_edge_and_can_be_warped() {
    let mut user = Windowed::event_log(&["--mouse", "confined"]);
    for _ in 0..10 {
        user.move_by(-50, 0);
        user.settle();
    }
    let lines = user.log().history().of("mouse_axes");
    assert_eq!(lines.last().unwrap()["x"], 0.0);
    assert_eq!(lines.moved("dx"), -320.0);
    let arrow = "document.querySelector('div:not([hidden])').getBoundingClientRect()";
    assert_eq!(user.tab.eval(&format!("[{arrow}.x, {arrow}.y]")), json!([0, 240]));
}

/// Case 12, in the one mode in which a page has a pointer that it can move.
#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn recentring_works_while_confined() {
    crate::support::cases::case_12_recentre(|_| {
        Windowed::event_log(&["--recentre", "--mouse", "confined"])
    });
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn notches_and_places_hold_on_a_dense_display() {
    let mut user =
        Windowed::open(Site::event_log(&[]), &["--force-device-scale-factor=1.25"]).ready();
    user.move_to(100, 50);
    user.wheel(-2, 1);
    user.log().wait("the second wheel", |line| line["dw"].as_f64() > Some(0.0));
    let lines = user.settle();
    assert_eq!((lines.moved("dz"), lines.moved("dw")), (-2.0, 1.0));
    let last = lines.of("mouse_axes").last().unwrap().clone();
    assert_eq!((&last["x"], &last["y"]), (&json!(80.0), &json!(40.0)));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn two_buttons_at_once_pair_up() {
    let mut user = Headless::event_log(&[]);
    for (button, down) in [("Left", true), ("Right", true), ("Left", false), ("Right", false)] {
        user.button(button, down);
    }
    assert_eq!(user.settle().presses(), "+Left +Right -Left -Right");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn two_fingers_keep_their_slots_and_are_no_mouse() {
    let mut user = Headless::event_log(&[]);
    user.touch("touchStart", &[(7, 100, 100)]);
    user.touch("touchStart", &[(7, 100, 100), (3, 300, 200)]);
    user.touch("touchMove", &[(7, 100, 100), (3, 360, 250)]);
    user.touch("touchEnd", &[(7, 100, 100)]);
    user.touch("touchCancel", &[]);
    user.log().wait_type("touch_cancel");
    let lines = user.settle();
    let touches = lines.of("touch_");
    let kinds = ["touch_begin", "touch_begin", "touch_move", "touch_end", "touch_cancel"];
    assert_eq!(touches.field("type"), kinds);
    assert_eq!(touches.field("slot"), [0, 1, 1, 0, 1]);
    assert_eq!(touches.numbers("x"), [100.0, 300.0, 360.0, 100.0, 360.0]);
    assert_eq!(touches.numbers("dy"), [0.0, 0.0, 50.0, 0.0, 0.0]);
    assert_eq!(lines.of("mouse_").len(), 0);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_hidden_cursor_shows_while_its_lock_is_not_held() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    user.tap("H");
    user.tab.wait("canvas.style.cursor == 'none'");
    user.tap("M");
    user.lock();
    user.tab.wait("canvas.style.cursor == 'none'");
    user.tap("Escape");
    user.tab.wait("!document.pointerLockElement && canvas.style.cursor == ''");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_notch_is_one_at_any_zoom() {
    let mut user = Windowed::event_log(&[]);
    for (keys, ratio) in
        [("Equal Equal", 1.25), ("Equal", 1.5), ("Key0 Minus Minus Minus Minus Minus", 0.5)]
    {
        user.slowly(&format!("+LeftControl {keys} -LeftControl"));
        user.tab.wait(&format!("devicePixelRatio == {ratio}"));
        // In a frame, the window's size would not tell the zoom.
        user.tab.eval("window.outerWidth = 0");
        for x in [100, 300].repeat(6) {
            user.move_to(x, 400);
            user.log().take_through("the move", |line| line["type"] == "mouse_axes");
        }
        user.wheel(-1, 0);
        assert_eq!(
            user.log().wait("the wheel", |line| line["dz"].as_f64().is_some_and(|dz| dz != 0.0))["dz"],
            -1.0
        );
        user.settle();
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_click_carries_a_modifier_that_no_key_told_of() {
    let mut user = Headless::event_log(&[]);
    user.mouse("mouseWheel", json!({ "deltaX": 0, "deltaY": 120, "modifiers": 8 }));
    assert_eq!(user.log().wait_type("mouse_axes")["mods"], json!(["Shift"]));
    user.click("Left");
    assert_eq!(user.settle().of("mouse_button_down").field("mods"), [json!([])]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_pen_gives_its_pressure_until_the_mouse_is_back() {
    let mut user = Headless::event_log(&[]);
    for (kind, force, buttons) in
        [("mousePressed", 0.25, 1), ("mouseMoved", 0.75, 1), ("mouseReleased", 0.0, 0)]
    {
        let event = json!({
            "type": kind, "pointerType": "pen", "force": force, "x": 320, "y": 240,
            "button": "left", "buttons": buttons,
        });
        user.tab.call("Input.dispatchMouseEvent", event);
    }
    user.button("Left", true);
    user.move_to(330, 240);
    let lines = user.settle();
    assert_eq!(lines.presses(), "+Left -Left +Left");
    assert_eq!(lines.of("mouse_axes").numbers("pressure"), [0.25, 0.75, 0.0, 1.0]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_warp_in_every_tick_does_not_disturb_a_key_that_is_held_back() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    user.tap("M");
    user.lock();
    // It waits for a cut, which a made-up event never brings.
    user.tab.eval(
        "canvas.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyX', key: 'x', ctrlKey: true }))",
    );
    user.log().wait("the key", |line| line["type"] == "key_down" && line["key"] == "X");
    user.settle();
}
