//! No burst of input loses or reorders a key, a click or a character.

use crate::distance;
use crate::support::cases::take_frames;
use crate::support::{Driver, Input, Session, button_number, key_code, wait_until};

fn tap(key: &str) -> [Input; 2] {
    [true, false].map(|down| Input::Key(key_code(key), down))
}

/// Compares long texts, showing only where they part.
#[track_caller]
fn assert_same(actual: &str, expected: &str) {
    let same = (actual.bytes().zip(expected.bytes())).take_while(|(a, b)| a == b).count();
    let rest = |text: &str| text[same..].chars().take(40).collect::<String>();
    let lengths = (actual.len(), expected.len());
    assert_eq!(rest(actual), rest(expected), "at byte {same} of {lengths:?}");
}

/// Types 5,000 random letters at once, with the process stopped meanwhile if `stopped`.
fn taps_all_arrive(options: &[&str], stopped: bool) {
    let mut user = Session::event_log(options);
    user.desktop.run("xset", &["r", "off"]);
    let mut random = fastrand::Rng::with_seed(1);
    let keys: Vec<_> = (0..5000).map(|_| random.uppercase().to_string()).collect();
    if stopped {
        user.program.signal(libc::SIGSTOP);
    }
    user.send(keys.iter().flat_map(|key| tap(key)));
    user.program.signal(libc::SIGCONT);
    let lines = user.settle();
    let presses: Vec<_> = keys.iter().map(|key| format!("+{key} -{key}")).collect();
    assert_same(&lines.presses(), &presses.join(" "));
    assert_same(&lines.text(), &keys.concat().to_lowercase());
}

/// 30,000 moves that end up 150 px to the right and 75 px up.
fn moves_all_count(options: &[&str]) {
    let mut user = Session::event_log(options);
    if options.contains(&"relative") {
        wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    }
    take_frames(&user, 3);
    user.settle();
    user.send((0..30_000).map(|i| match i % 400 {
        0 => Input::MoveBy(5, 1),
        even if even % 2 == 0 => Input::MoveBy(3, 2),
        _ => Input::MoveBy(-3, -2),
    }));
    assert_eq!(distance(&user.settle()), (150.0, -75.0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn five_thousand_taps() {
    taps_all_arrive(&[], false);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn five_thousand_taps_into_a_slow_game() {
    taps_all_arrive(&["--tick-ms", "25", "--draw-ms", "100"], false);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn five_thousand_taps_into_a_stopped_game() {
    taps_all_arrive(&[], true);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn five_thousand_taps_on_the_portable_backend() {
    taps_all_arrive(&["--portable"], false);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn thirty_thousand_moves() {
    moves_all_count(&[]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn thirty_thousand_relative_moves_into_a_slow_game() {
    moves_all_count(&["--mouse", "relative", "--draw-ms", "100"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn keys_clicks_and_moves_keep_their_order() {
    let mut user = Session::event_log(&["--draw-ms", "50"]);
    user.desktop.run("xset", &["r", "off"]);
    user.move_to(100, 240);
    user.settle();
    // The window manager holds back the pointer, but not the keys, for the first three buttons.
    let click = [true, false].map(|down| Input::Button(button_number("Back"), down));
    let steps = |i| {
        [&[Input::MoveBy(if i % 800 < 400 { 1 } else { -1 }, 0)][..], &click, &tap("A")].concat()
    };
    user.send((0..2000).flat_map(steps));
    let lines = user.settle();
    assert_same(&lines.presses(), &["+Back -Back +A -A"; 2000].join(" "));
    // No motion may be merged across a click: it would move the click.
    let mut moved = 0.0;
    for line in lines.of("mouse_").iter() {
        moved += line["dx"].as_f64().unwrap_or(0.0);
        if line["type"] == "mouse_button_down" {
            assert_eq!(f64::abs(std::mem::take(&mut moved)), 1.0);
        }
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn more_clicks_than_any_buffer_holds() {
    let mut user = Session::event_log(&["--draw-ms", "100"]);
    let both = [("Back", true), ("Forward", true), ("Back", false), ("Forward", false)];
    let both = both.map(|(button, down)| Input::Button(button_number(button), down));
    user.program.signal(libc::SIGSTOP);
    user.send(both.repeat(25_000));
    user.program.signal(libc::SIGCONT);
    let expected = vec!["+Back +Forward -Back -Forward"; 25_000].join(" ");
    assert_same(&user.settle().presses(), &expected);
}
