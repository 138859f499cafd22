//! Living with the rest of macroquad: its UI, coroutines and textures, and other futures.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

use macroquad::color::{BLUE, Color, GREEN, RED};
use support::{Area, Driver, Session, sleep_ms};

fn start() -> (Session, Area) {
    let user = Session::example("beside_macroquad", &[], &[]).ready();
    let red = shows(&user, RED);
    (user, red)
}

fn shows(user: &Session, colour: Color) -> Area {
    user.wait_picture(&format!("a box of {colour:?}"), |picture| picture.find(colour))
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_last_picture_stays_while_a_handler_awaits_another_future() {
    let (mut user, red) = start();
    user.tap("A");
    user.log().wait_type("waiting");
    assert_eq!(user.screenshot().find(RED), Some(red));
    user.program.tell("go on");
    assert_eq!(shows(&user, BLUE), red);
    assert_eq!(user.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_loading_screen_of_the_games_own_is_not_drawn_over() {
    let (mut user, _) = start();
    user.tap("L");
    shows(&user, GREEN);
    assert_eq!(user.screenshot().find(RED), None);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_quick_click_on_a_button_shows_the_next_screen() {
    let (mut user, _) = start();
    user.move_to(20, 8);
    user.program.assert_falls_asleep();
    user.click("Left");
    shows(&user, GREEN);
    user.program.assert_falls_asleep();
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_coroutine_never_hangs_and_waits_its_time_in_continuous_mode() {
    let (mut user, _) = start();
    user.tap("W");
    user.log().take_through("the wait", |line| line["type"] == "waited");
    user.program.assert_falls_asleep();
    user.tap("C");
    sleep_ms(1500);
    user.tap("W");
    let waited = user.log().wait_type("waited")["seconds"].as_f64().unwrap();
    assert!(waited > 0.5, "{waited}");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn textures_are_freed_while_the_window_is_minimised() {
    let (mut user, _) = start();
    user.tap("T");
    user.log().wait_type("tick");
    user.window_command("windowminimize", &[]);
    user.log().take_through("the window to hide", |line| line["type"] == "hidden");
    let mut most = 0;
    user.log().wait("a pile of textures to shrink", |line| {
        let textures = line["textures"].as_u64().unwrap_or(most);
        most = most.max(textures);
        textures + 20 < most
    });
}
