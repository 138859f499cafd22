//! The input that the rows send, and how much of it arrives.

use crate::run::{Line, Run, now, of_kind, rest};
use crate::support::{Input, key_code};

/// Taps go through the letters: X's libraries take a quick second press of one key for a repeat.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The pointer turns round after this many moves of one pixel, so it stays in the window.
const SWEEP: usize = 420;

fn letter(tap: usize) -> &'static str {
    &LETTERS[tap % 26..][..1]
}

pub fn named_tap(key: &str) -> [Input; 2] {
    [true, false].map(|down| Input::Key(key_code(key), down))
}

fn tap(number: usize) -> [Input; 2] {
    named_tap(letter(number))
}

fn sweep(step: usize) -> Input {
    Input::MoveBy(if (step / SWEEP).is_multiple_of(2) { 1 } else { -1 }, 0)
}

/// Six moves before each tap.
pub fn burst(taps: usize) -> Vec<Input> {
    (0..taps).flat_map(|n| (6 * n..6 * n + 6).map(sweep).chain(tap(n))).collect()
}

/// A move, and a click if the pointer turns after it.
pub fn sweep_and_click(step: usize) -> impl Iterator<Item = Input> {
    let click = [true, false].map(|down| Input::Button(1, down));
    let turns = (step + 1).is_multiple_of(SWEEP);
    std::iter::once(sweep(step)).chain(turns.then_some(click).into_iter().flatten())
}

/// Taps at random times, out of step with ticks and frames, and returns when each was made.
pub fn scattered_taps(run: &Run, seconds: f64) -> Vec<f64> {
    let mut times = Vec::new();
    let end = now() + seconds;
    while now() < end {
        let [down, up] = tap(times.len());
        times.push(now());
        run.window().send([down]);
        rest(0.002);
        run.window().send([up]);
        rest(0.004 + fastrand::f64() / 30.0);
    }
    times
}

/// Makes a tap every 16 ms or so while the mouse moves 250 times a second, and returns when each
/// tap was made.
pub fn taps_and_motion(run: &Run, seconds: f64) -> Vec<f64> {
    let (mut times, end) = (Vec::new(), now() + seconds);
    for step in (0..).take_while(|_| now() < end) {
        rest(0.002 + 0.004 * fastrand::f64());
        if step % 4 == 0 {
            times.push(now());
        }
        run.window().send(tap(step / 4).into_iter().nth(step % 4).into_iter().chain([sweep(step)]));
    }
    times
}

/// The lines up to the end of all input sent so far, and the time when that was handled.
pub fn drain(run: &mut Run) -> (Vec<Line>, f64) {
    let is_marker = |line: &Line| line.key == "F9";
    run.window().send(named_tap("F9"));
    let mut lines = run.take_through(is_marker);
    let marker = lines.iter().position(is_marker).unwrap();
    let end = lines[marker].time;
    lines.truncate(marker);
    (lines, end)
}

/// For each line of `kind`, the number of its tap and its index among the lines. A tap that is
/// missing or out of order is passed over.
pub fn match_taps(lines: &[Line], kind: &str, taps: usize) -> Vec<(usize, usize)> {
    let mut numbers = 0..taps;
    let edges = lines.iter().enumerate().filter(|(_, line)| line.kind == kind);
    edges
        .map_while(|(index, line)| Some((numbers.find(|&n| letter(n) == line.key)?, index)))
        .collect()
}

pub fn lost_taps(lines: &[Line], taps: usize) -> f64 {
    let arrived = |kind| match_taps(lines, kind, taps).len();
    (taps - arrived("key_down").min(arrived("key_up"))) as f64
}

pub fn lost_clicks(lines: &[Line], moves: usize) -> f64 {
    let arrived = |kind| of_kind(lines, kind).count();
    (moves / SWEEP).abs_diff(arrived("mouse_button_down").min(arrived("mouse_button_up"))) as f64
}

/// Motion may be merged, but not across a press, and every turn has one.
pub fn lost_pixels(lines: &[Line], moves: usize) -> f64 {
    (moves as f64 - of_kind(lines, "mouse_axes").map(|line| line.dx.abs()).sum::<f64>()).abs()
}
