//! The fifteen input cases, written once for every backend.
//!
//! Each takes a function that starts `event_log` with the given options and returns its
//! [`Driver`]. [`input_cases!`] makes tests of them.

use super::{Driver, Lines, lists, on_time, sleep_ms};
use serde_json::Value;
use std::time::{Duration, Instant};

/// Makes an ignored test of every case, or of those named:
/// `input_cases!("needs X", Session::event_log)`, `input_cases!("needs X", start; case_01_short_taps)`.
macro_rules! input_cases {
    ($why:literal, $start:expr) => {
        $crate::support::cases::input_cases!($why, $start;
            case_01_short_taps, case_02_repeat, case_03_focus_loss, case_04_french,
            case_05_russian, case_06_dead_key, case_07_modifiers, case_08_side_buttons,
            case_09_drag_outside, case_10_wheel, case_11_relative, case_12_recentre,
            case_13_suspend, case_14_slow_logic, case_15_resize_and_close);
    };
    ($why:literal, $start:expr; $($case:ident),+ $(,)?) => {$(
        #[test]
        #[ignore = $why]
        fn $case() {
            $crate::support::cases::$case($start);
        }
    )+};
}
pub(crate) use input_cases;

/// A tap far shorter than a tick is down for exactly one.
pub fn case_01_short_taps<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--hz", "30"]);
    let (mut short_taps, mut taps, mut expected_down) = (0, 0, 0);
    while short_taps < 20 {
        assert!(taps < 200, "only {short_taps} taps were short");
        user.tap("Space");
        sleep_ms(90);
        // Two taps in one tick would rightly count once, so let a stalled game catch up.
        let seen = |line: &Value| lists(line, "released", "Space");
        let lines = user.log().take_through("a tick with the tap", seen);
        // A stall between the down and its up makes a long tap, which is down for all its ticks.
        let held = lines.iter().skip_while(|line| line["type"] != "key_down");
        let held = held.take_while(|line| line["type"] != "key_up");
        let ticks_held = held.filter(|line| line["type"] == "tick").count();
        (taps, short_taps) = (taps + 1, short_taps + usize::from(ticks_held <= 1));
        expected_down += ticks_held.max(1);
    }
    take_ticks(&user, 3);
    let lines = user.log().history();
    assert_eq!(
        lines.filter(|line| line["key"] == "Space").presses(),
        vec!["+Space -Space"; taps].join(" ")
    );
    let ticks = |list| lines.filter(|line| lists(line, list, "Space")).len();
    assert_eq!((ticks("pressed"), ticks("down")), (taps, expected_down));
}

/// A held key goes down once, and repeats at the system's rate.
pub fn case_02_repeat<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    user.set_repeat(200, 25);
    on_time(|| {
        let pressed = Instant::now();
        user.key("Down", true);
        sleep_ms(600);
        user.key("Down", false);
        let held_ms = pressed.elapsed().as_millis() as usize;
        let lines = user.settle();
        assert_eq!(lines.presses(), "+Down -Down");
        let characters = lines.of("key_char");
        for (i, line) in characters.iter().enumerate() {
            assert_eq!(line["key"], "Down");
            assert_eq!(line["char"], Value::Null);
            assert_eq!(line["repeat"], i > 0);
        }
        let count = characters.len();
        assert!(count <= 3 + (held_ms - 200) / 40, "{count} in {held_ms} ms");
        require(count >= 8, format!("only {count} key_char lines"))
    });
}

/// A key let go in another window neither sticks nor swallows its next press.
pub fn case_03_focus_loss<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    user.key("W", true);
    user.log().wait_type("key_down");
    user.set_focus(false);
    user.log().wait_type("switch_out");
    user.log().wait_type("key_up");
    user.key("W", false);
    user.set_focus(true);
    user.log().wait_type("switch_in");
    user.tap("W");
    let lines = user.settle();
    assert_eq!(lines.presses(), "+W -W +W -W");
    assert_eq!(lines.of("switch_").field("type"), ["switch_out", "switch_in"]);
    assert_eq!(lines.of("key_char").last().unwrap()["repeat"], false);
}

/// Keys keep their place under another layout, and text follows the layout.
pub fn case_04_french<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let lines = type_in(start(&[]), "fr", "W Key1");
    assert_eq!(lines.presses(), "+W -W +Key1 -Key1");
    assert_eq!(lines.text(), "z&");
}

/// The same holds for a layout with no Latin letters.
pub fn case_05_russian<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let lines = type_in(start(&[]), "ru", "W");
    assert_eq!(lines.presses(), "+W -W");
    assert_eq!(lines.text(), "ц");
}

/// A dead key types nothing itself, and changes the next letter.
pub fn case_06_dead_key<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let lines = type_in(start(&[]), "fr", "LeftBracket E");
    assert_eq!(lines.presses(), "+LeftBracket -LeftBracket +E -E");
    assert_eq!(lines.of("key_char").field("char"), [Value::Null, "ê".into()]);
}

/// Modifiers are those in force after the event, and do not change which key goes up.
pub fn case_07_modifiers<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    let script = "+Key1 +LeftShift -Key1 -LeftShift";
    user.keys(script);
    let lines = user.settle();
    assert_eq!(lines.presses(), script);
    let edges = lines.of("key_").filter(|line| line["type"] != "key_char");
    assert_eq!(edges.listing("mods", "Shift"), [false, true, true, false]);
}

pub fn case_08_side_buttons<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    user.click("Back");
    user.click("Forward");
    assert_eq!(user.settle().presses(), "+Back -Back +Forward -Forward");
}

/// A button goes up when it is let go, not when the pointer crosses the window's edge.
pub fn case_09_drag_outside<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    for path in [&[500, 700, 750, 500][..], &[500, 700, 750]] {
        user.move_to(320, 240);
        user.button("Left", true);
        user.log().wait_type("mouse_button_down");
        for &x in path {
            user.move_to(x, 240);
            // macroquad lets go of the pointer in every frame, so give it some.
            assert!(!take_frames(&user, 3).presses().contains("-Left"));
        }
        assert_eq!(user.settle().presses(), "");
        user.button("Left", false);
        user.log().wait_type("mouse_button_up");
        assert_eq!(user.settle().presses(), "-Left");
    }
    user.move_to(320, 240);
    user.settle();
    assert_eq!(user.log().history().of("mouse_").presses(), "+Left -Left +Left -Left");
}

/// Notches within one frame add up.
pub fn case_10_wheel<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--draw-ms", "50"]);
    take_frames(&user, 1);
    user.wheel(3, 0);
    user.log().wait_type("mouse_axes");
    let lines = user.settle();
    assert_eq!((lines.moved("dz"), lines.moved("dw")), (3.0, 0.0));
    assert_eq!(lines.presses(), "");
}

/// In relative mode no edge stops the motion, and the position stays in the window.
pub fn case_11_relative<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--mouse", "relative"]);
    take_frames(&user, 3);
    user.settle();
    for _ in 0..100 {
        user.move_by(-50, 0);
        sleep_ms(2);
    }
    let lines = user.settle();
    assert_eq!((lines.moved("dx"), lines.moved("dy")), (-5000.0, 0.0));
    for x in lines.of("mouse_axes").numbers("x") {
        assert!((0.0..640.0).contains(&x), "x is {x}");
    }
}

/// Warps neither add distance nor swallow it.
pub fn case_12_recentre<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--recentre"]);
    user.move_to(320, 240);
    user.settle();
    take_frames(&user, 3);
    user.settle();
    for sent in 0..60 {
        // A game that stalled for sixteen moves would rightly lose the pointer over the edge.
        let (mut seen, due) = (0.0, f64::from(sent - 6) * 20.0);
        user.log().wait("the game to keep up", |line| {
            seen += line["dx"].as_f64().unwrap_or(0.0);
            seen >= due
        });
        user.move_by(20, 0);
        sleep_ms(20);
    }
    let lines = user.settle();
    assert_eq!((lines.moved("dx"), lines.moved("dy")), (1200.0, 0.0));
    assert!(!lines.of("mouse_warped").is_empty());
}

/// After a stop, at most 250 ms of ticks are made up, and the rest are counted.
pub fn case_13_suspend<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&[]);
    take_ticks(&user, 5);
    user.suspend(Duration::from_secs(2));
    user.log().take_through("a tick that skipped the stop", |line| {
        // Of the 120 periods, 15 may be made up, and a few may pass before the stop takes hold.
        line["skipped"].as_u64() >= Some(100)
    });
    take_ticks(&user, 30);
    let ticks = user.log().history().of("tick");
    let (counts, skipped) = (ticks.numbers("count"), ticks.numbers("skipped"));
    for i in 1..ticks.len() {
        assert_eq!(counts[i], counts[i - 1] + 1.0 + skipped[i], "{}", ticks[i]);
    }

    // The most punctual tick shows when the clock started, and so how late each other one is.
    let starts_ms: Vec<f64> = (ticks.numbers("now_us").iter().zip(&counts))
        .map(|(now_us, count)| now_us / 1000.0 - count * 1000.0 / 60.0)
        .collect();
    let start_ms = starts_ms.iter().copied().fold(f64::INFINITY, f64::min);
    // A tick that was already on its way to the handler may be caught by the stop, or by load.
    let overdue = starts_ms.iter().filter(|&&ms| ms - start_ms > 250.0 + 17.0);
    assert!(overdue.count() <= 2, "ticks over 250 ms old: {ticks:?}");
}

/// Logic that cannot keep up with the clock starves neither input nor drawing.
pub fn case_14_slow_logic<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--tick-ms", "25"]);
    on_time(|| {
        user.log().take();
        sleep_ms(2500);
        let redraws = user.log().take().of("redraw").len();
        let tapped = Instant::now();
        user.tap("Space");
        user.log().wait_type("key_down");
        let delay = tapped.elapsed();
        assert_eq!(user.settle().presses(), "+Space -Space");
        require(
            delay <= Duration::from_millis(500) && redraws >= 10,
            format!("the tap took {delay:?}, after {redraws} redraws in 2.5 s"),
        )
    });
}

/// Display events wake a game that has no clock.
pub fn case_15_resize_and_close<D: Driver>(start: impl Fn(&[&str]) -> D) {
    let mut user = start(&["--hz", "0"]);
    user.resize(800, 500);
    user.log().wait("a resize to 800×500", |line| {
        line["type"] == "resize" && line["width"] == 800.0 && line["height"] == 500.0
    });
    assert_eq!(user.close(), Some(0));
    let lines = user.log().history();
    assert_eq!(lines.of("close").len(), 1);
    assert_eq!(lines.of("tick").len(), 0);
}

fn type_in(mut user: impl Driver, layout: &str, script: &str) -> Lines {
    user.set_layout(layout);
    user.keys(script);
    user.settle()
}

/// Takes lines until `count` ticks are among them.
#[track_caller]
pub fn take_ticks(user: &impl Driver, count: usize) -> Lines {
    take_counted(user, "tick", count)
}

/// Takes the lines so far, and then those of `count` more frames.
#[track_caller]
pub fn take_frames(user: &impl Driver, count: usize) -> Lines {
    let mut lines = user.log().take();
    lines.0.extend(take_counted(user, "redraw", count).0);
    lines
}

#[track_caller]
fn take_counted(user: &impl Driver, kind: &str, count: usize) -> Lines {
    let mut seen = 0;
    user.log().take_through(&format!("{count} `{kind}` lines"), |line| {
        seen += usize::from(line["type"] == kind);
        seen == count
    })
}

/// The outcome of an attempt for [`on_time`].
pub fn require(met: bool, miss: String) -> Result<(), String> {
    if met { Ok(()) } else { Err(miss) }
}
