//! The window: waiting, the system's own loops, and what macroquad still sees.

use crate::Wine;
use crate::session::{OWN_TITLE_BAR, Prefix, example, renamed};
use crate::support::cases::{require, take_ticks};
use crate::support::{Driver, Input, Program, on_time, sleep_ms, wait_until};
use serde_json::json;

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn an_idle_game_sleeps_until_a_sender_wakes_it() {
    let mut user = Wine::start(&example("waker"), "waker", &[]);
    // Wine runs a timer of its own while the pointer is over the window.
    user.move_to(700, 240);
    user.x.program.assert_falls_asleep();
    user.x.program.tell("wake up");
    assert_eq!(user.log().wait_type("user")["line"], "wake up");
    assert_eq!(user.close(), Some(0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn the_game_goes_on_while_its_title_bar_is_dragged() {
    let program = renamed("event_log", OWN_TITLE_BAR);
    let mut user = Wine::start(&program, "event_log", &["--hz", "10"]);
    on_time(|| {
        user.move_to(200, 12);
        user.settle();
        let before = user.x.area();
        // Halfway to the next tick, so that the press finds the game waiting inside a frame.
        user.log().take();
        take_ticks(&user, 1);
        sleep_ms(50);
        user.button("Left", true);
        wait_until("the window to move", || {
            user.x.send([Input::MoveBy(1, 0)]);
            sleep_ms(20);
            user.x.area().x != before.x
        });
        let mut lines = user.log().take();
        lines.0.extend(take_ticks(&user, 10).0);
        user.button("Left", false);
        lines.0.extend(take_ticks(&user, 3).0);
        assert_eq!(lines.presses(), "");
        let ticks = lines.of("tick");
        let times = ticks.numbers("now_us");
        let gap = times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        // Only the timer in the system's loop draws more often than the game ticks.
        let redraws = lines.of("redraw").len();
        require(
            gap < 400_000.0 && redraws > 2 * ticks.len(),
            format!("{redraws} redraws, and {gap} µs between two ticks"),
        )
    });
    user.tap("A");
    assert_eq!(user.settle().text(), "a");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn macroquad_still_sees_input_whether_the_loop_waits_or_polls() {
    for fixture in ["handlers", "plain_loop"] {
        let mut user = Wine::start(&example(fixture), fixture, &[]);
        user.move_to(123, 45);
        user.key("W", true);
        user.button("Left", true);
        user.log().take_through("a frame that shows the input", |line| {
            line["w_down"] == true
                && line["left_down"] == true
                && line["mouse"] == json!([123.0, 45.0])
        });
        user.key("W", false);
        user.button("Left", false);
        user.log().take_through("a frame that shows the releases", |line| {
            line["w_down"] == false && line["left_down"] == false
        });
        assert_eq!(user.close(), Some(0));
    }
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn alt_f4_closes_an_idle_game_once() {
    let mut user = Wine::event_log(&["--hz", "0"]);
    user.send("key:a4:38:0 key:73:3e:0 key:73:3e:2 key:a4:38:2");
    user.log().wait_type("close");
    user.x.program.wait_exit();
    assert_eq!(user.log().history().of("close").len(), 1);
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn the_portable_backend_runs_on_windows_too() {
    let mut user = Wine::event_log(&["--portable"]);
    user.keys("+LeftShift A -LeftShift");
    user.wheel(2, -1);
    let lines = user.settle();
    assert_eq!((lines.text(), lines.moved("dz"), lines.moved("dw")), ("A".into(), 2.0, -1.0));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn no_opengl_driver_is_a_clear_error() {
    let (program, _prefix) = (example("event_log"), Prefix::take());
    let mut game = Program::start(Prefix::command("wine").arg(program).env_remove("DISPLAY"));
    wait_until("the error", || game.stderr().contains("the display has no OpenGL driver"));
    wait_until("the game to end", || !game.is_running());
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn frames_are_aimed_at_the_compositors_refreshes() {
    let mut user = Wine::probe(&[]);
    // Wine has no compositor, so the probe stands in for one. Its monitor has 59.94 Hz.
    user.order(&["refresh 59500", "continuous on"]);
    wait_until("a frame that is due at a refresh", || {
        let state = user.ask("state");
        let period = state["period_us"].as_u64().unwrap();
        period.abs_diff(16_807) < 20 && state["off_refresh_ms"].as_f64().is_some_and(|ms| ms < 0.3)
    });

    // This one tells of another monitor.
    user.order(&["refresh 144000"]);
    user.wait_state(json!({ "period_us": 16_683, "off_refresh_ms": null }));
}
