//! Fingers, a touchpad and a pen.

use crate::support::{Area, Driver, Input, Lines, sleep_ms, wait_until};
use crate::xorg::Phase::{Begin, End, Move};
use crate::xorg::{NOTCH, PRESSURE, Rig, SCROLL_DOWN, SCROLL_RIGHT, X};
use macroquad::color::{PINK, SKYBLUE};

fn event_log(options: &[&str]) -> Rig {
    let mut rig = Rig::start("event_log", &[&["--hz", "0"], options].concat());
    rig.user.log().wait_type("redraw");
    rig.user.move_to(300, 200);
    // The second round trip is after the game has asked for raw reports.
    rig.user.settle();
    rig.user.settle();
    rig
}

fn places(lines: &Lines) -> Vec<(f64, f64)> {
    let whole = |axis| lines.numbers(axis).into_iter().map(f64::floor);
    whole("x").zip(whole("y")).collect()
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn two_fingers_keep_their_slots_and_the_first_is_the_mouse() {
    let mut rig = event_log(&[]);
    rig.touch_screen.touch(7, Begin, &rig.at(100, 100));
    // openbox looks at the first finger before it lets the game have it.
    rig.user.log().wait_type("touch_begin");
    rig.touch_screen.touch(8, Begin, &rig.at(400, 300));
    rig.touch_screen.touch(7, Move, &rig.at(120, 110));
    rig.touch_screen.touch(8, Move, &rig.at(380, 300));
    rig.touch_screen.touch(7, End, &rig.at(120, 110));
    rig.touch_screen.touch(8, End, &rig.at(380, 300));
    let lines = rig.user.settle();
    for (kind, expected) in [
        ("touch_begin", [(100.0, 100.0), (400.0, 300.0)]),
        ("touch_move", [(120.0, 110.0), (380.0, 300.0)]),
        ("touch_end", [(120.0, 110.0), (380.0, 300.0)]),
    ] {
        assert_eq!(places(&lines.of(kind)), expected, "{kind}");
        assert_eq!(lines.of(kind).field("slot"), [0, 1], "{kind}");
    }
    assert_eq!(lines.presses(), "+Left -Left");
    assert_eq!((lines.moved("dx"), lines.moved("dy")), (20.0, 10.0));
    assert_eq!(places(&lines.of("mouse_button_")), [(100.0, 100.0), (120.0, 110.0)]);

    rig.touchpad.move_by(&[(X, 5.0)]);
    let lines = rig.user.settle();
    assert_eq!((lines.moved("dx"), lines.moved("dy")), (5.0, 0.0));
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn the_touch_example_shows_and_follows_two_fingers() {
    let rig = Rig::start("touch", &[]);
    let ship = rig.user.wait_picture("the ship", |picture| picture.find(SKYBLUE));
    let rings = |width: i32| {
        rig.user.wait_picture(&format!("rings {width} apart"), |picture| {
            picture.find(PINK).filter(|rings| (rings.width - width - 80).abs() <= 3)
        })
    };
    rig.touch_screen.touch(1, Begin, &rig.at(150, 350));
    rings(0);
    rig.touch_screen.touch(2, Begin, &rig.at(450, 350));
    rings(300);
    rig.touch_screen.touch(1, Move, &rig.at(190, 350));
    rig.touch_screen.touch(2, Move, &rig.at(510, 350));
    rings(320);
    rig.user.wait_picture("the ship to move by both", |picture| {
        picture.find(SKYBLUE).filter(|moved| (moved.x - ship.x - 100).abs() <= 1)
    });
    rig.touch_screen.touch(1, End, &rig.at(190, 350));
    rings(0);
    rig.touch_screen.touch(2, End, &rig.at(510, 350));
    rig.user.wait_picture("no ring", |picture| picture.find(PINK).is_none().then_some(()));
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn macroquads_mouse_follows_the_first_finger() {
    let rig = Rig::start("plain_loop", &[]);
    rig.user.log().wait_type("redraw");
    for (phase, x, down) in [(Begin, 100, true), (Move, 150, true), (End, 150, false)] {
        rig.touch_screen.touch(1, phase, &rig.at(x, 80));
        rig.user.log().take_through("macroquad's mouse", |line| {
            line["left_down"] == down && line["mouse"] == serde_json::json!([f64::from(x), 80.0])
        });
    }
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn a_touchpad_scrolls_by_fractions_and_nothing_counts_twice() {
    for options in [&[][..], &["--mouse", "relative"]] {
        let mut rig = event_log(options);
        rig.touchpad.move_by(&[(SCROLL_DOWN, NOTCH / 4.0)]);
        assert_eq!(rig.user.settle().of("mouse_axes").numbers("dz"), [-0.25]);
        for _ in 0..20 {
            rig.touchpad.move_by(&[(SCROLL_DOWN, -NOTCH / 4.0), (SCROLL_RIGHT, NOTCH / 8.0)]);
        }
        let lines = rig.user.settle();
        assert_eq!(["dz", "dw", "dx", "dy"].map(|axis| lines.moved(axis)), [5.0, 2.5, 0.0, 0.0]);

        // A wheel that only clicks, on the same device and on another. The server's clock must
        // have moved on, or a click would pass for the scrolling's.
        sleep_ms(5);
        rig.touchpad.button(4, true);
        rig.touchpad.button(4, false);
        rig.user.wheel(2, 0);
        assert_eq!(rig.user.settle().moved("dz"), 3.0);
    }
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn scrolling_counts_over_the_window_and_nowhere_else() {
    let mut rig = event_log(&[]);
    let other = Area { x: 10, y: 10, width: 100, height: 100 };
    let other = rig.user.desktop.x.open_window(other);
    wait_until("the other window's focus", || rig.user.desktop.x.focused() == other);
    rig.touchpad.move_by(&[(SCROLL_DOWN, NOTCH / 2.0)]);
    rig.user.send([Input::MoveTo(60, 80)]);
    rig.touchpad.move_by(&[(SCROLL_DOWN, NOTCH * 1.5)]);
    rig.user.set_focus(true);
    assert_eq!(rig.user.settle().moved("dz"), -0.5);
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn a_pen_gives_its_pressure_until_the_mouse_takes_over() {
    let mut rig = event_log(&[]);
    let stroke = |rig: &mut Rig, x: i32, pressure: f64| {
        let [x, y] = rig.at(x, 100);
        rig.pen.move_to(&[x, y, (PRESSURE, pressure * 1000.0)]);
        let lines = rig.user.settle().of("mouse_axes");
        (places(&lines).pop().unwrap().0, lines.numbers("pressure").pop().unwrap())
    };
    rig.pen.come_near(&rig.at(90, 100));
    assert_eq!(stroke(&mut rig, 100, 0.0), (100.0, 0.0));
    rig.pen.button(1, true);
    rig.user.log().wait_type("mouse_button_down");
    assert_eq!(stroke(&mut rig, 110, 0.25), (110.0, 0.25));
    assert_eq!(stroke(&mut rig, 110, 0.75), (110.0, 0.75));
    rig.pen.button(1, false);

    rig.touchpad.button(1, true);
    rig.user.log().wait_type("mouse_button_down");
    rig.touchpad.move_by(&[(X, 5.0)]);
    assert_eq!(rig.user.settle().of("mouse_axes").numbers("pressure").pop(), Some(1.0));
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn a_finger_is_only_the_mouse_while_the_pointer_is_confined() {
    let mut rig = event_log(&["--mouse", "confined"]);
    wait_until("the grab", || rig.user.desktop.x.pointer_is_grabbed());
    rig.touch_screen.touch(1, Begin, &rig.at(100, 100));
    rig.touch_screen.touch(1, End, &rig.at(100, 100));
    let lines = rig.user.settle();
    assert_eq!(lines.presses(), "+Left -Left");
    assert_eq!(places(&lines.of("mouse_button_")), [(100.0, 100.0); 2]);
    assert_eq!(lines.of("touch_").len(), 0);
}

#[test]
#[ignore = "needs Xorg: run tests/run"]
fn scrolling_carries_a_modifier_that_changed_in_another_window() {
    let mut rig = event_log(&[]);
    rig.user.set_focus(false);
    for (down, mods) in [(true, serde_json::json!(["Ctrl"])), (false, serde_json::json!([]))] {
        rig.user.key("LeftControl", down);
        rig.touchpad.move_by(&[(SCROLL_DOWN, NOTCH / 4.0)]);
        let lines = rig.user.log().take_through("the scrolling", |line| line["dz"] == -0.25);
        assert_eq!(lines.of("mouse_axes").field("mods").pop(), Some(mods));
    }
}
