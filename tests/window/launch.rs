//! Starting and ending where there is no window to be had.

use crate::support::{Desktop, Program, Session, example};
use std::process::Command;

fn without_display(name: &str) -> Command {
    let mut command = Command::new(example(name, &[]));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The program has to fail without a panic, and name the cause.
#[track_caller]
fn assert_refuses(command: &mut Command, cause: &str) {
    let mut program = Program::start(command);
    let status = program.wait_exit();
    let message = program.stderr();
    assert!(matches!(status.code(), Some(1 | 2)), "{status}");
    assert!(!message.contains("panicked"));
    assert!(message.to_lowercase().contains(cause), "no word of `{cause}`");
    assert!(program.log.history().is_empty());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn no_display_is_a_clear_error() {
    for name in ["momentum_box", "event_log"] {
        assert_refuses(&mut without_display(name), "display");
    }
    assert_refuses(without_display("event_log").arg("--portable"), "display");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_display_that_does_not_answer_is_a_clear_error() {
    // Our own server has no such screen.
    let desktop = Desktop::without_manager();
    for name in ["", &format!("{}.7", desktop.display())] {
        assert_refuses(without_display("event_log").env("DISPLAY", name), "display");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn bad_options_are_clear_errors() {
    for (options, cause) in [
        ("--bogus", "--bogus"),
        ("stray", "stray"),
        ("--hz", "--hz"),
        ("--hz fast", "fast"),
        ("--hz -5", "-5"),
        ("--hz nan", "nan"),
        ("--hz 1e30", "rate"),
        ("--tick-ms -1", "-1"),
        ("--draw-ms x1", "x1"),
        ("--mouse sideways", "sideways"),
    ] {
        let mut command = without_display("event_log");
        assert_refuses(command.arg("--no-window").args(options.split(' ')), cause);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_clock_runs_with_no_window() {
    let options = ["--no-window", "--hz", "100"];
    let mut program = Program::start(without_display("event_log").args(options));
    program.log.wait("a second of ticks", |line| line["count"].as_u64() >= Some(100));
    assert!(program.is_running());
    let lines = program.log.history();
    assert_eq!(lines[0]["type"], "ready");
    assert_eq!(lines.of("tick").len(), lines.len() - 1, "{lines:?}");
    for tick in lines.of("tick").iter() {
        let elapsed_us = tick["now_us"].as_f64().unwrap() - lines[0]["now_us"].as_f64().unwrap();
        // The clock may have started a moment before `ready`.
        assert!(elapsed_us > tick["count"].as_f64().unwrap() * 1e4 - 5e5, "{tick} is early");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_game_ends_when_its_display_goes() {
    let Session { mut program, desktop, .. } = Session::event_log(&["--hz", "0"]);
    drop(desktop);
    assert_eq!(program.wait_exit().code(), Some(1));
    assert!(!program.stderr().contains("panicked"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_closed_pipe_is_no_panic() {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$0" --no-window | head -n 1"#]).arg(example("event_log", &[]));
    let mut program = Program::start(&mut shell);
    program.wait_exit();
    assert_eq!(program.log.history().field("type"), ["ready"]);
    assert!(!program.stderr().contains("panicked"));
}
