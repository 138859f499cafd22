//! The game in a real window, judged by what it shows, what it saves and when it sleeps.

use std::fs;
use std::process::Command;

use macroquad::color::Color;
use tempfile::{TempDir, tempdir};

use crate::art::{AMBER, LIME, PALE};
use crate::support::{Desktop, Driver, Picture, Session, example, sleep_ms, wait_until};

/// Places on the frames of buttons, which are amber while chosen.
const PLAY: (i32, i32) = (240, 223);
const RESUME: (i32, i32) = (240, 273);
const FIRST_OPTION: (i32, i32) = (100, 121);
/// On a stroke of the name entry's heading.
const HIGH_SCORE: (i32, i32) = (48, 70);

fn is(picture: &Picture, (x, y): (i32, i32), colour: Color) -> bool {
    let wanted: [u8; 4] = colour.into();
    picture.at(x, y).into_iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 2)
}

#[track_caller]
fn see(user: &Session, place: (i32, i32), colour: Color) {
    let what = format!("{colour:?} at {place:?}");
    user.wait_picture(&what, |picture| is(picture, place, colour).then_some(()));
}

/// Where the ship is across the screen, while it stays at the height that it starts at.
fn ship(picture: &Picture) -> Option<i32> {
    (0..picture.width).find(|&x| is(picture, (x, 566), PALE))
}

/// Which pixels of the score are lit.
fn score(picture: &Picture) -> Vec<bool> {
    (0..120).flat_map(|x| (12..36).map(move |y| is(picture, (x, y), PALE))).collect()
}

/// It starts in an empty folder, which is also its home.
fn start() -> (Session, TempDir) {
    let (home, mut command) = (tempdir().unwrap(), Command::new(example("shooter", &[])));
    command.current_dir(&home).env("HOME", home.path()).env_remove("XDG_CONFIG_HOME");
    command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    let desktop = Desktop::start();
    // Away from the buttons.
    desktop.run("xdotool", &["mousemove", "0", "0"]);
    let user = Session::start(desktop, &mut command, "shooter");
    see(&user, PLAY, AMBER);
    (user, home)
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_run_is_played_signed_and_saved_in_the_users_settings() {
    let (mut user, home) = start();
    user.keys("Enter +Left");
    user.wait_picture("the ship at the left", |picture| ship(picture).filter(|&x| x < 200));
    user.keys("-Left");
    let zero = score(&user.screenshot());
    // Where the enemies come is down to chance, but a bomb reaches them all.
    user.wait_picture("an enemy", |picture| picture.find(LIME).filter(|all| all.height > 60));
    user.keys("+Space X");
    user.wait_picture("a score", |picture| (score(picture) != zero).then_some(()));
    user.keys("-Space Escape Up Enter");
    see(&user, HIGH_SCORE, PALE);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);

    user.type_text("Ada");
    user.keys("Enter Up Enter");
    assert_eq!(user.program.wait_exit().code(), Some(0));
    let scores = fs::read_to_string(home.path().join(".config/allegretto-shooter/scores.txt"));
    assert!(scores.unwrap().ends_with("0 Ada\n"));
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_pause_and_its_options_cost_no_wake_ups() {
    let (mut user, _home) = start();
    user.keys("Enter Escape");
    see(&user, RESUME, AMBER);
    user.program.assert_falls_asleep();
    user.keys("Down Enter");
    see(&user, FIRST_OPTION, AMBER);
    user.program.assert_falls_asleep();
    user.keys("Escape Escape +Left");
    user.wait_picture("the ship to move", |picture| ship(picture).filter(|&x| x < 200));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn without_the_focus_it_sleeps_on_every_screen() {
    let (mut user, _home) = start();
    let sleeps = |user: &mut Session, then_shows| {
        user.set_focus(false);
        see(user, then_shows, AMBER);
        user.program.assert_falls_asleep();
        user.set_focus(true);
    };
    sleeps(&mut user, PLAY);
    user.wait_picture("the attract mode", ship);
    sleeps(&mut user, PLAY);
    user.keys("Enter +Space");
    user.wait_picture("the game", ship);
    sleeps(&mut user, RESUME);
    user.keys("-Space");
    see(&user, RESUME, AMBER);
    assert_eq!(user.close(), Some(0));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_held_alt_enter_switches_full_screen_once_and_the_desktops_own_is_remembered_too() {
    let (mut user, home) = start();
    let saved =
        || fs::read_to_string(home.path().join(".config/allegretto-shooter/fullscreen.txt"));
    user.set_repeat(100, 30);
    for (full, text) in [(true, "1\n"), (false, "0\n")] {
        user.keys("+LeftAlt +Enter");
        wait_until("the new size", || (user.area().width > 480) == full);
        sleep_ms(400);
        user.keys("-Enter -LeftAlt");
        wait_until("the setting", || saved().is_ok_and(|saved| saved == text));
        assert_eq!(user.area().width > 480, full);
    }

    // Until a request has had time to take effect, the game is told what it asked for.
    sleep_ms(1100);
    let window = user.window.to_string();
    user.desktop.run("wmctrl", &["-i", "-r", &window, "-b", "add,fullscreen"]);
    wait_until("the desktop's own full screen", || user.area().width > 480);
    user.program.wait_all_threads("sleeping");
    assert_eq!((user.close(), saved().unwrap().as_str()), (Some(0), "1\n"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn in_a_wide_window_the_picture_is_centred_and_clicks_follow_it() {
    let (mut user, _home) = start();
    user.resize(880, 640);
    user.wait_picture("the bars", |picture| {
        picture.find_where(|pixel| pixel != [0; 3]).filter(|lit| (lit.x, lit.width) == (200, 480))
    });
    user.move_to(440, 295);
    user.click("Left");
    see(&user, (200 + FIRST_OPTION.0, FIRST_OPTION.1), AMBER);
}
