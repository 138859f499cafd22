//! Fingers and pens. Wine has neither, so the probe posts the messages that Windows documents, and
//! stands in for the calls that tell a pointer's kind and pressure.

use crate::Wine;
use crate::support::{Driver, Lines};
use serde_json::{Value, json};

const UPDATE: u32 = 0x245;
const DOWN: u32 = 0x246;
const UP: u32 = 0x247;
const LEAVE: u32 = 0x24a;
const CAPTURE_CHANGED: u32 = 0x24c;

const HOVERING: u32 = 0x2;
/// In range, in contact and with the first button.
const TOUCHING: u32 = 0x16;
const BARREL: u32 = 0x26;
const PRIMARY: u32 = 0x2000;
const CANCELLED: u32 = 0x8000;

/// The probe's pens press by as many 1,024ths as their id is over this.
const PEN: u32 = 0x1000;

/// Each step is a message, its flags, the pointer's id and its x.
fn play(user: &mut Wine, steps: &[(u32, u32, u32, i32)]) -> Lines {
    for (message, flags, id, x) in steps {
        user.ask(&format!("pointer {message:x} {flags:x} {id:x} {x} 100"));
    }
    user.settle()
}

fn touches(lines: &Lines) -> Value {
    lines.of("touch_").iter().map(|line| json!([line["type"], line["slot"], line["x"]])).collect()
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn fingers_are_told_apart_and_the_first_is_the_mouse_once() {
    let mut user = Wine::probe(&[]);
    let first = TOUCHING | PRIMARY;
    let steps =
        [(DOWN, first, 7, 10), (DOWN, TOUCHING, 9, 300), (UPDATE, first, 7, 40), (UP, 0, 9, 310)];
    let lines = play(&mut user, &steps);
    assert_eq!(
        touches(&lines),
        json!([
            ["touch_begin", 0, 10.0],
            ["touch_begin", 1, 300.0],
            ["touch_move", 0, 40.0],
            ["touch_end", 1, 310.0]
        ])
    );
    assert_eq!((lines.presses(), lines.moved("dx")), ("+Left".into(), 30.0));
    user.wait_state(json!({ "macroquad_left": true, "macroquad_mouse": [40.0, 100.0] }));
    assert_eq!(play(&mut user, &[(UP, PRIMARY, 7, 40), (LEAVE, 0, 7, 40)]).presses(), "-Left");

    for end in [(UP, CANCELLED | PRIMARY, 7, 10), (CAPTURE_CHANGED, 0, 7, 0)] {
        let lines = play(&mut user, &[(DOWN, first, 7, 10), end]);
        assert_eq!(touches(&lines), json!([["touch_begin", 0, 10.0], ["touch_cancel", 0, 10.0]]));
        user.wait_state(json!({ "macroquad_left": false }));
    }

    // The click that Windows makes of a tap bears its mark, and is not counted.
    user.send("mouse:2:0:ff515780 mouse:4:0:ff515780");
    assert_eq!(user.settle().presses(), "");

    // The mouse has lain still, and its click is where it is.
    user.click("Left");
    let lines = user.settle();
    assert_eq!((lines.of("mouse_button").numbers("x"), lines.moved("dx")), (vec![320.0; 2], 0.0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_pen_is_the_mouse_with_its_pressure() {
    let mut user = Wine::probe(&[]);
    let stroke = [
        (UPDATE, HOVERING, PEN, 10),
        (DOWN, TOUCHING, PEN + 256, 10),
        (UPDATE, TOUCHING, PEN + 768, 30),
        (UP, HOVERING, PEN, 30),
    ];
    let lines = play(&mut user, &stroke);
    let mut pressures = lines.of("mouse_axes").numbers("pressure");
    pressures.dedup();
    assert_eq!(pressures, [0.0, 0.25, 0.75, 0.0]);
    assert_eq!((lines.presses(), lines.moved("dx")), ("+Left -Left".into(), 20.0));
    assert!(lines.of("touch_").is_empty());

    let lines = play(&mut user, &[(DOWN, BARREL, PEN + 9, 30), (LEAVE, 0, PEN, 30)]);
    assert_eq!((lines.presses(), lines.of("mouse_leave").len()), ("+Right -Right".into(), 1));

    user.button("Left", true);
    user.move_by(5, 0);
    let lines = user.settle().of("mouse_axes");
    assert_eq!((lines.moved("dx"), &lines.last().unwrap()["pressure"]), (5.0, &json!(1.0)));
}
