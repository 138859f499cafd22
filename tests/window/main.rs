//! Tests in a real window. Each starts its own X server; `tests/run` installs one and runs them.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod bursts;
mod cases;
mod display;
mod focus;
mod games;
mod keyboard;
mod launch;
mod momentum_box;
mod pointer;

use std::collections::BTreeSet;
use std::process::Command;
use support::{Desktop, Lines, Session, example};

/// `event_log` with no clock, so that only input can wake it.
fn idle_event_log() -> Session {
    Session::event_log(&["--hz", "0"])
}

fn event_log_on(desktop: Desktop, options: &[&str]) -> Session {
    let mut command = Command::new(example("event_log", &[]));
    Session::start(desktop, command.args(options), "event_log").ready()
}

fn distance(lines: &Lines) -> (f64, f64) {
    (lines.moved("dx"), lines.moved("dy"))
}

/// Where the last motion left the pointer.
#[track_caller]
fn position(lines: &Lines) -> (f64, f64) {
    let last = |axis| lines.of("mouse_axes").numbers(axis).pop();
    last("x").zip(last("y")).expect("no motion")
}

/// Every key and button goes down and up in turn, and ends up.
#[track_caller]
fn assert_paired(lines: &Lines) {
    let presses = lines.presses();
    let mut held = BTreeSet::new();
    for press in presses.split_whitespace() {
        let in_turn = match press.split_at(1) {
            ("+", name) => held.insert(name),
            (_, name) => held.remove(name),
        };
        assert!(in_turn, "{press} is out of turn in {presses}");
    }
    assert!(held.is_empty(), "{held:?} stuck in {presses}");
}
