//! Without the focus a game gets no keys, holds no grab and sees nothing of other windows.

use crate::support::cases::{take_frames, take_ticks};
use crate::support::{Desktop, Driver, Input, Session, lists, sleep_ms, wait_until};
use crate::{assert_paired, event_log_on, idle_event_log};

fn leave(user: &mut Session) {
    user.set_focus(false);
    user.log().wait_type("switch_out");
}

fn come_back(user: &mut Session) {
    user.set_focus(true);
    user.log().wait_type("switch_in");
}

fn move_to_other_window(user: &Session) {
    let other = Desktop::OTHER_WINDOW;
    user.send([Input::MoveTo(other.x + 70, other.y + 70)]);
}

/// A grab goes with the focus and comes back with it, even in a game that has no clock.
fn grab_follows_the_focus(options: &[&str]) {
    let mut user = Session::event_log(&[&["--hz", "0"], options].concat());
    for _ in 0..3 {
        wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
        user.settle();
        leave(&mut user);
        wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
        move_to_other_window(&user);
        assert!(Desktop::OTHER_WINDOW.contains(user.desktop.x.pointer()));
        for _ in 0..20 {
            user.move_by(1, 1);
        }
        user.click("Left");
        user.wheel(2, 0);
        come_back(&mut user);
        wait_until("the pointer to return", || user.area().contains(user.desktop.x.pointer()));
        let lines = user.settle();
        assert_eq!(lines.presses(), "");
        assert_eq!(["dx", "dy", "dz"].map(|axis| lines.moved(axis)), [0.0; 3]);

        user.move_by(-7, -3);
        let lines = user.settle();
        assert_eq!((lines.moved("dx"), lines.moved("dy")), (-7.0, -3.0));
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_first_focus_is_no_event() {
    let mut user = idle_event_log();
    assert_eq!(user.settle().of("switch_").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_relative_grab_follows_the_focus() {
    grab_follows_the_focus(&["--mouse", "relative"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_confining_grab_follows_the_focus() {
    grab_follows_the_focus(&["--mouse", "confined"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn input_to_another_window_is_unseen() {
    let mut user = idle_event_log();
    leave(&mut user);
    move_to_other_window(&user);
    user.log().take_through("the pointer to leave", |line| line["type"] == "mouse_leave");
    user.keys("S E C R E T");
    user.move_by(10, 10);
    user.click("Left");
    user.wheel(1, 1);
    come_back(&mut user);
    let lines = user.settle();
    assert_eq!(lines.of("key_").len() + lines.of("mouse_").len(), 0, "{lines:?}");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn keys_are_unseen_without_focus_though_the_pointer_is_over_the_window() {
    let mut user = idle_event_log();
    leave(&mut user);
    user.move_to(100, 100);
    user.keys("A B");
    come_back(&mut user);
    assert_eq!(user.settle().of("key_").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_game_without_focus_does_not_warp_the_pointer() {
    let mut user = Session::event_log(&["--recentre"]);
    leave(&mut user);
    user.move_to(100, 100);
    let place = user.desktop.x.pointer();
    take_frames(&user, 10);
    assert_eq!(user.desktop.x.pointer(), place);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_held_button_goes_up_with_the_focus() {
    let mut user = Session::event_log(&[]);
    user.button("Left", true);
    user.log().wait_type("mouse_button_down");
    assert_eq!(take_frames(&user, 3).presses(), "+Left");
    leave(&mut user);
    user.log().wait_type("mouse_button_up");
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
    user.button("Left", false);
    come_back(&mut user);
    user.click("Left");
    assert_eq!(user.settle().presses(), "-Left +Left -Left");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn no_key_is_down_in_a_tick_after_the_focus_has_gone() {
    let mut user = Session::event_log(&[]);
    user.keys("+LeftShift +W");
    user.log().wait("W in a tick", |line| lists(line, "down", "W"));
    leave(&mut user);
    user.log().take_through("W's release", |line| lists(line, "released", "W"));
    for tick in take_ticks(&user, 5).of("tick").iter() {
        assert_eq!(tick["down"], serde_json::json!([]));
    }
    user.keys("-W -LeftShift");
    come_back(&mut user);
    user.tap("A");
    let lines = user.settle();
    assert_eq!(lines.text(), "a");
    assert!(!lines.listing("mods", "Shift").contains(&true));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn shift_pressed_in_another_window_counts_here() {
    let mut user = idle_event_log();
    leave(&mut user);
    user.key("LeftShift", true);
    come_back(&mut user);
    user.keys("A -LeftShift A");
    let lines = user.settle();
    assert_paired(&lines);
    assert_eq!(lines.text(), "Aa");
    assert_eq!(lines.of("key_char").listing("mods", "Shift"), [true, false]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_key_held_through_a_trip_to_another_window_pairs_up() {
    let mut user = idle_event_log();
    user.set_repeat(100, 50);
    user.key("W", true);
    user.log().wait_type("key_down");
    leave(&mut user);
    come_back(&mut user);
    sleep_ms(200);
    user.key("W", false);
    assert_paired(&user.settle());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn alt_tab_leaves_no_key_stuck() {
    let mut user = idle_event_log();
    leave(&mut user);
    come_back(&mut user);
    user.settle();
    user.desktop.run("xset", &["r", "off"]);
    user.keys("+LeftAlt +Tab");
    // The window manager takes the keyboard, and never passes on Alt's release.
    user.desktop.x.wait_for_manager();
    user.keys("-Tab -LeftAlt");
    wait_until("the other window's focus", || user.desktop.x.focused() != user.window);
    come_back(&mut user);
    user.tap("A");
    let lines = user.settle();
    assert_eq!(lines.presses(), "+LeftAlt -LeftAlt +A -A");
    assert_eq!(lines.of("key_char").listing("mods", "Alt"), [false]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_click_that_brings_the_focus_back_pairs_up() {
    let mut user = idle_event_log();
    leave(&mut user);
    user.click("Left");
    user.log().wait_type("switch_in");
    assert_eq!(user.settle().presses(), "+Left -Left");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn with_no_window_manager_keys_follow_the_pointer() {
    let mut user = event_log_on(Desktop::without_manager(), &["--hz", "0"]);
    user.move_to(100, 100);
    user.tap("A");
    user.click("Left");
    user.key("W", true);
    user.move_to(900, 900);
    user.keys("-W B");
    user.move_to(100, 100);
    user.tap("W");
    let lines = user.settle();
    assert_eq!(lines.presses(), "+A -A +Left -Left +W -W +W -W");
    assert_eq!(lines.text(), "aww");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn with_no_window_manager_relative_mode_works() {
    let mut user = event_log_on(Desktop::without_manager(), &["--mouse", "relative"]);
    user.move_to(100, 100);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    take_frames(&user, 3);
    user.settle();
    user.send([Input::MoveBy(50, 0); 40]);
    assert_eq!(user.settle().moved("dx"), 2000.0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn downs_and_ups_pair_up_whatever_the_user_does() {
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut user = Session::event_log(&[]);
        let keys = ["W", "LeftShift", "RightShift", "LeftBracket", "Up"];
        let buttons = ["Left", "Right", "Back"];
        let mut focused = true;
        for _ in 0..150 {
            match random.u8(..20) {
                0 => user.set_layout(random.choice(["us", "fr", "ru"]).unwrap()),
                1 => {
                    focused = !focused;
                    user.set_focus(focused);
                }
                2..5 => user.move_to(random.i32(50..600), random.i32(50..400)),
                5..10 if focused => user.button(random.choice(buttons).unwrap(), random.bool()),
                _ => user.key(random.choice(keys).unwrap(), random.bool()),
            }
            sleep_ms(random.u64(..8));
        }
        keys.iter().for_each(|key| user.key(key, false));
        buttons.iter().for_each(|button| user.button(button, false));
        user.set_focus(true);
        let lines = user.settle();
        assert!(lines.of("key_down").len() > 5, "seed {seed}");
        assert_paired(&lines);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_portable_grab_follows_the_focus() {
    grab_follows_the_focus(&["--mouse", "relative", "--portable"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_click_on_the_window_or_its_title_brings_the_grab_back() {
    let mut user = Session::event_log(&["--hz", "0", "--mouse", "relative"]);
    for (y, presses) in [(100, "+Left -Left"), (-8, "")] {
        leave(&mut user);
        wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
        user.move_to(200, y);
        user.button("Left", true);
        user.log().wait_type("switch_in");
        user.button("Left", false);
        assert_eq!(user.settle().presses(), presses);
        wait_until("the pointer to be held in", || {
            user.move_by(-700, 0);
            user.area().contains(user.desktop.x.pointer())
        });
        user.settle();
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_key_that_the_desktop_has_grabbed_takes_neither_the_focus_nor_held_keys() {
    const VOLUME_UP: u32 = 123;
    let mut user = Session::event_log(&["--hz", "0", "--mouse", "relative"]);
    user.desktop.x.grab_key(VOLUME_UP);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    user.keys("+W +A +D");
    user.send([Input::Key(VOLUME_UP, true)]);
    // These releases go to the desktop: one while the game can ask, and one while it cannot.
    user.key("A", false);
    user.log().wait_type("key_up");
    sleep_ms(400);
    assert!(user.desktop.x.pointer_is_grabbed());
    user.program.freeze();
    user.key("D", false);
    user.send([Input::Key(VOLUME_UP, false)]);
    user.program.signal(libc::SIGCONT);
    assert_eq!(user.settle().presses(), "+W +A +D -A -D");
    user.key("W", false);
    assert_eq!(user.settle().presses(), "-W");
    assert_eq!(user.log().history().of("switch_").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_screen_lock_or_a_window_switcher_frees_the_pointer() {
    let mut user = Session::event_log(&["--hz", "0", "--mouse", "relative"]);
    for (before, after) in [("", ""), ("+LeftAlt", "-LeftAlt")] {
        wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
        user.keys(before);
        user.desktop.x.grab_keyboard(true);
        wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
        user.keys(after);
        user.log().wait_type("switch_out");
        user.desktop.x.grab_keyboard(false);
        user.log().wait_type("switch_in");
        assert_paired(&user.settle());
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn shift_pressed_in_another_window_counts_for_clicks_and_the_wheel() {
    let mut user = idle_event_log();
    user.settle();
    for down in [true, false] {
        leave(&mut user);
        user.key("LeftShift", down);
        come_back(&mut user);
        user.wheel(1, 0);
        user.click("Left");
        assert_eq!(user.settle().of("mouse_").listing("mods", "Shift"), [down; 3]);
    }
}
