//! `event_log --record` and `--replay`, as processes.

use std::process::Command;

use serde_json::Value;

use super::support::{Driver, Lines, Program, Session, example, on_time, wait_until};
use super::{Recording, ms};

/// What a replay must repeat.
fn essence(lines: &Lines) -> Vec<Value> {
    let mut lines = lines.filter(|line| line["type"] != "ready" && line["type"] != "redraw").0;
    lines.iter_mut().for_each(|line| line["now_us"] = Value::Null);
    lines
}

fn windowless(options: &[&str]) -> Program {
    Program::start(Command::new(example("event_log", &[])).arg("--no-window").args(options))
}

fn scratch() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rec").to_str().unwrap().to_owned();
    (folder, path)
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_replay_prints_what_the_run_printed() {
    for backend in [&[][..], &["--portable"]] {
        let (_folder, path) = scratch();
        let mut run = Session::event_log(&[backend, &["--record", &path]].concat());
        run.move_to(100, 100);
        run.tap("Space");
        run.wheel(2, -1);
        run.button("Left", true);
        run.key("W", true);
        run.log().wait("W in a tick", |line| line["down"][0] == "W");
        run.suspend(ms(400));
        run.log().wait("a skip", |line| line["skipped"].as_u64() > Some(0));
        run.resize(500, 400);
        run.log().wait("the new size", |line| line["width"] == 500.0);
        run.set_focus(false);
        assert_eq!(run.close(), Some(0));
        let printed = essence(&run.log().history());

        let mut command = run.desktop.command(example("event_log", &[]));
        run.set_focus(false);
        let mut replay = Program::start(command.args(backend).args(["--replay", &path]));
        replay.log.wait_type("redraw");
        run.tap("Z");
        for replay in [&mut replay, &mut windowless(&["--replay", &path])] {
            assert_eq!(replay.wait_exit().code(), Some(0));
            assert_eq!(essence(&replay.log.history()), printed);
        }
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_replay_ignores_live_input_but_can_be_closed() {
    let (_folder, path) = scratch();
    super::record(|events| _ = super::brief(events, ms(600_000))).save(&path).unwrap();
    let mut replay = Session::event_log(&["--replay", &path]);
    replay.tap("Space");
    replay.move_to(50, 50);
    replay.resize(300, 300);
    let so_far = replay.log().history().of("tick").len() as u64;
    replay.log().wait("more ticks", |line| line["count"].as_u64() > Some(so_far + 20));
    assert_eq!(replay.close(), Some(0));
    let others = essence(&replay.log().history().filter(|line| line["type"] != "tick"));
    assert!(matches!(&others[..], [only] if only["type"] == "close"), "{others:?}");
}

#[test]
#[ignore = "builds an example: run tests/run"]
fn a_kill_loses_less_than_a_second_and_the_rest_plays_in_real_time() {
    on_time(|| {
        let (_folder, path) = scratch();
        let mut run = windowless(&["--record", &path]);
        run.log.wait("90 ticks", |line| line["count"].as_u64() >= Some(90));
        run.signal(libc::SIGKILL);
        run.wait_exit();
        let mut replay = windowless(&["--replay", &path]);
        assert_eq!(replay.wait_exit().code(), Some(0));
        assert!(replay.stderr().contains("cut short"));
        let (printed, played) = (essence(&run.log.history()), essence(&replay.log.history()));
        let both = printed.len().min(played.len());
        assert_eq!(printed[..both], played[..both]);

        let times = replay.log.history().numbers("now_us");
        let late = (times[times.len() - 1] - times[0]) / 1e6
            - Recording::open(&path).unwrap().duration().as_secs_f64();
        match (printed.len() - both, late) {
            (..30, -0.05..0.1) => Ok(()),
            (lost, _) => Err(format!("{lost} ticks lost, {late} s late")),
        }
    });
}

#[test]
#[ignore = "builds an example: run tests/run"]
fn bad_files_are_refused_and_left_alone() {
    let (_folder, path) = scratch();
    std::fs::write(&path, "my notes").unwrap();
    for (option, cause) in [("--record", "exists"), ("--replay", "not an allegretto recording")] {
        let mut program = windowless(&[option, &path]);
        assert_eq!(program.wait_exit().code(), Some(1));
        assert!(program.stderr().contains(cause));
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
}

#[test]
#[ignore = "builds an example: run tests/run"]
fn a_file_that_cannot_grow_is_reported_and_the_ticks_go_on() {
    let (_folder, path) = scratch();
    let limited = r#"trap '' XFSZ; ulimit -f 8; exec "$0" --no-window --hz 2000 --record "$1""#;
    let mut shell = Command::new("sh");
    let run = Program::start(shell.args(["-c", limited]).arg(example("event_log", &[])).arg(&path));
    wait_until("the report", || run.stderr().contains("run.rec: File too large"));
    run.log.take();
    run.log.wait_type("tick");
    assert!(!Recording::open(path).unwrap().is_complete());
}
