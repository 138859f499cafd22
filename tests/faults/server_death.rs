//! When the X server dies, the game gets `Close`, can save its work, and `run` returns an error.

use crate::player::tally;
use crate::support::{Program, sleep_ms, wait_for};
use allegretto::replay::Recording;
use std::process::Command;

/// A game on a server that the test has no connection to: Xlib would end the test along with it.
struct Doomed {
    game: Program,
    server: Program,
}

impl Doomed {
    fn start(options: &[&str]) -> Doomed {
        let mut game = tally();
        let server = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"];
        let server = Program::start(Command::new("Xvfb").args(server)).quiet();
        let number: u32 = wait_for("Xvfb to start", || server.stdout().trim().parse().ok());
        let game = Program::start(game.args(options).env("DISPLAY", format!(":{number}")));
        game.log.wait_type("ready");
        Doomed { game, server }
    }

    fn order(&mut self, command: &str, answer: &str) {
        self.game.tell(command);
        self.game.log.wait_type(answer);
    }

    fn kill_server(&mut self) {
        // Clients see the same hang-up as from a crash, and the socket's file is removed.
        self.server.signal(libc::SIGTERM);
        self.server.wait_exit();
    }

    #[track_caller]
    fn assert_closes(&mut self) -> serde_json::Value {
        let status = self.game.wait_exit();
        self.game.log.wait_type("close");
        self.game.log.wait_type("returned");
        assert_eq!(status.code(), Some(1));
        assert!(self.game.stderr().contains("the display has gone"));
        self.game.log.wait_type("report")
    }
}

impl Drop for Doomed {
    fn drop(&mut self) {
        self.kill_server();
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn while_idle() {
    let mut doomed = Doomed::start(&["--idle"]);
    sleep_ms(200);
    doomed.kill_server();
    doomed.assert_closes();
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn in_the_middle_of_a_frame() {
    let mut doomed = Doomed::start(&[]);
    doomed.order("stall in a frame", "stalled");
    doomed.kill_server();
    doomed.game.tell("go");
    doomed.assert_closes();
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_game_that_ignores_the_close_is_ended() {
    for style in ["loop waiting", "loop polled"] {
        let mut doomed = Doomed::start(&["--idle", "--stubborn"]);
        doomed.game.tell(style);
        doomed.order("say looping", "looping");
        doomed.kill_server();
        assert_eq!(doomed.game.wait_exit().code(), Some(1));
        // A loop that shows frames by itself may be ended before the second.
        assert!(matches!(doomed.game.log.history().of("close").len(), 1 | 2));
        assert!(doomed.game.stderr().contains("X server"));
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn at_any_moment_of_any_loop() {
    for run in 0..6 {
        let mut doomed = Doomed::start(&[]);
        doomed.game.tell(["loop continuous", "loop polled"][run % 2]);
        doomed.order("say looping", "looping");
        sleep_ms(run as u64 * 7);
        doomed.kill_server();
        doomed.assert_closes();
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn while_a_recording_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rec");
    let mut doomed = Doomed::start(&["--record", path.to_str().unwrap()]);
    doomed.order("work 1000", "worked");
    doomed.order("stall in a frame", "stalled");
    doomed.kill_server();
    doomed.game.tell("go");
    let report = doomed.assert_closes();

    let recording = Recording::open(&path).unwrap();
    assert!(recording.is_complete());
    let (mut events, mut notches, mut ticks) = (recording.events(), 0, 0);
    loop {
        match allegretto::block_on(events.next()) {
            allegretto::Event::<()>::MouseAxes(axes) if axes.dw != 0.0 => notches += 1,
            allegretto::Event::Tick(tick) => ticks = tick.count,
            allegretto::Event::Close => break,
            _ => {}
        }
    }
    assert_eq!((notches, Some(ticks)), (2000, report["ticks"].as_u64()));
}
