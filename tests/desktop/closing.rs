//! Every way to end a game gives `Close` first.

use crate::game::{self, Game};
use crate::neighbour::Neighbour;
use crate::support::{Driver, Session, on_time, sleep_ms};
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};
use x11rb::protocol::xproto::ConnectionExt;

#[track_caller]
fn assert_closes(mut game: Session) {
    assert!(game.program.wait_exit().success());
    let lines = game.log().history();
    assert_eq!((lines.of("close").len(), lines.of("returned").len()), (1, 1));
}

fn press_close_button(game: &Session) {
    game.desktop.run("wmctrl", &["-i", "-c", &format!("{:#x}", game.window)]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_signal_gives_close_and_the_second_ends_the_process() {
    let mut game = game::start(&[]);
    game.program.signal(libc::SIGTERM);
    assert_closes(game);
    let mut game = game::start(&["--stubborn", "--portable"]);
    for signal in [libc::SIGHUP, libc::SIGHUP, libc::SIGTERM] {
        game.program.signal(signal);
        game.log().take_through("a close", |line| line["type"] == "close");
    }
    game.program.signal(libc::SIGTERM);
    assert_eq!(game.program.wait_exit().signal(), Some(libc::SIGTERM));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn two_signals_at_once_as_from_timeout_give_one_close() {
    for signal in [libc::SIGTERM, libc::SIGINT] {
        on_time(|| {
            let (mut game, start) = (game::start(&["--stubborn"]), Instant::now());
            game.program.signal(signal);
            sleep_ms(5);
            game.program.signal(signal);
            if start.elapsed() > Duration::from_millis(45) {
                return Err(format!("the signals took {:?}", start.elapsed()));
            }
            game.log().take_through("a close", |line| line["type"] == "close");
            assert_eq!(game.settle().of("close").len(), 0);
            Ok(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_games_own_signal_handler_is_left_alone() {
    let mut game = game::start(&["--own-handler"]);
    for _ in 0..2 {
        game.program.signal(libc::SIGTERM);
        assert_eq!(game.settle().of("close").len(), 0);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_destroyed_window_gives_close() {
    let idle = game::start(&[]);
    let mut drawing = Session::event_log(&[]);
    for game in [&idle, &drawing] {
        let neighbour = Neighbour::on(&game.desktop);
        neighbour.conn.destroy_window(game.window as u32).unwrap().check().unwrap();
    }
    assert_closes(idle);
    assert!(drawing.program.wait_exit().success());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_game_that_asks_a_question_with_no_window_is_told_again_and_then_ended() {
    let mut game = game::start(&["--stubborn"]);
    let neighbour = Neighbour::on(&game.desktop);
    neighbour.conn.destroy_window(game.window as u32).unwrap().check().unwrap();
    assert_eq!(game.program.wait_exit().code(), Some(1));
    assert_eq!(game.log().history().of("close").len(), 2);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn request_quit_and_the_close_button_each_give_one_close() {
    let mut game = game::start(&["--stubborn"]);
    game.call("request_quit");
    game.log().take_through("a close", |line| line["type"] == "close");
    press_close_button(&game);
    game.log().take_through("a close", |line| line["type"] == "close");
    game.by_hand("A B");
    assert_eq!(game.settle().of("close").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_window_can_lose_its_queue_get_another_and_close_with_none() {
    let mut game = Session::example("desktop_detach", &[], &[]);
    let reach = |game: &Session, kind| game.log().take_through(kind, |line| line["type"] == kind);
    reach(&game, "attached");
    game.tap("D");
    reach(&game, "dropped");
    game.tap("A");
    reach(&game, "attached");
    press_close_button(&game);
    reach(&game, "close");
    game.keys("W D");
    assert_eq!(reach(&game, "dropped").presses(), "+W +D");
    assert_eq!(game.close(), Some(0));
}
