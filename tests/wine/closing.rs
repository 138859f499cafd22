//! Every way to end a game gives it `Close`, and the time to save.

use crate::Wine;
use crate::support::{Driver, Program};

/// Waits for one `Close`, and checks that the game lives on.
#[track_caller]
fn take_close(user: &mut Wine) {
    user.log().take_through("`Close`", |line| line["type"] == "close");
    assert!(user.settle().of("close").is_empty());
}

fn wait_end(user: &mut Wine) -> Option<i32> {
    user.x.program.wait_exit().code()
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn quitting_closing_the_console_and_destroying_the_window_give_close() {
    let mut user = Wine::probe(&[]);
    for command in ["request_quit", "close_console"] {
        user.ask(command);
        take_close(&mut user);
    }
    user.ask("destroy");
    user.log().wait_type("close");
    user.x.program.tell("exit");
    assert_eq!(wait_end(&mut user), Some(0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn ctrl_c_gives_close_and_a_second_ends_the_game() {
    let mut user = Wine::probe(&[]);
    // Wine makes a console's Ctrl+C of it.
    user.x.program.signal(libc::SIGINT);
    take_close(&mut user);
    user.x.program.signal(libc::SIGINT);
    wait_end(&mut user);
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_games_own_console_handler_comes_first_and_the_sessions_end_waits() {
    let mut user = Wine::probe(&["own_handler"]);
    user.x.program.signal(libc::SIGINT);
    user.log().wait_type("own_handler");
    assert!(user.settle().of("close").is_empty());

    let mut ender = Program::start(&mut user.neighbour("wineboot", &["--end-session"]));
    user.log().wait_type("close");
    // No marker key here: after five seconds Wine's question about the game takes the focus.
    user.draw_frames(5);
    assert!(ender.is_running());
    user.x.program.tell("exit");
    assert_eq!(wait_end(&mut user), Some(0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_window_takes_a_second_queue_and_closes_with_none() {
    let mut user = Wine::probe(&[]);
    user.order(&["attach_again"]);
    user.tap("A");
    assert_eq!(user.settle().presses(), "+A -A");
    user.x.program.tell("detach");
    user.log().wait_type("detached");
    assert_eq!(user.close(), Some(0));
}
