//! Keys are places, text is what the layout makes, and downs pair with ups.

use crate::support::{Desktop, Driver, Input, Lines, Session, all_keys, lists, sleep_ms};
use crate::{event_log_on, idle_event_log};
use serde_json::Value;

const MODIFIERS_AND_LOCKS: &str = "LeftShift RightShift LeftControl RightControl LeftAlt \
    RightAlt LeftSuper RightSuper CapsLock NumLock ScrollLock";

/// Plays keys under the given `setxkbmap` arguments, and checks that each went down and up.
#[track_caller]
fn play(keymap: &str, script: &str) -> Lines {
    let mut user = idle_event_log();
    let keymap: Vec<_> = keymap.split(' ').collect();
    user.desktop.run("setxkbmap", &keymap);
    user.keys(script);
    let lines = user.settle();
    let presses: Vec<_> = (script.split_whitespace())
        .map(|word| match word.starts_with(['+', '-']) {
            true => word.to_owned(),
            false => format!("+{word} -{word}"),
        })
        .collect();
    assert_eq!(lines.presses(), presses.join(" "));
    lines
}

/// Holds a key until it repeats with this character.
fn wait_repeat(user: &Session, character: &str) {
    user.log().wait(&format!("{character} to repeat"), |line| {
        line["repeat"] == true && line["char"] == character
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn every_key_keeps_its_name_in_every_layout() {
    // With no window manager, no key is a shortcut.
    let mut user = event_log_on(Desktop::without_manager(), &["--hz", "0"]);
    user.set_focus(true);
    for layout in ["us", "fr", "ru", "de", "us(dvorak)", "ara", "jp"] {
        user.set_layout(layout);
        for (key, _) in all_keys().filter(|&(key, _)| key != "F9") {
            user.tap(key);
            let lines = user.settle();
            assert_eq!(lines.presses(), format!("+{key} -{key}"), "in {layout}");
            if layout == "us" {
                let silent = MODIFIERS_AND_LOCKS.split(' ').any(|name| name == key);
                let expected = match silent {
                    true => &["key_down", "key_up"][..],
                    false => &["key_down", "key_char", "key_up"],
                };
                assert_eq!(lines.of("key_").field("type"), expected, "for {key}");
            }
        }
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn control_characters_are_not_text() {
    let lines = play("us", "Enter Tab Backspace Escape Delete +LeftControl C -LeftControl");
    let characters = lines.of("key_char");
    assert_eq!(characters.field("char"), vec![Value::Null; 6]);
    assert!(lists(&characters[5], "mods", "Ctrl"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn alt_gr_types_and_is_neither_alt_nor_ctrl() {
    let lines = play("de", "+RightAlt Q E -RightAlt Q");
    assert_eq!(lines.text(), "@€q");
    assert_eq!(lines.of("key_char").field("key"), ["Q", "E", "Q"]);
    for name in ["Alt", "Ctrl"] {
        assert!(!lines.listing("mods", name).contains(&true), "{lines:?}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn each_modifier_is_listed_while_it_is_held() {
    for (key, name) in [
        ("RightShift", "Shift"),
        ("LeftControl", "Ctrl"),
        ("RightControl", "Ctrl"),
        ("LeftAlt", "Alt"),
        ("RightAlt", "Alt"),
        ("LeftSuper", "Logo"),
    ] {
        let lines = play("us", &format!("+{key} J -{key}")).of("key_");
        assert_eq!(lines.listing("mods", name), [true, true, true, true, false], "{key}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn shift_lasts_until_both_shift_keys_are_up() {
    let lines = play("us", "+LeftShift +RightShift -LeftShift A -RightShift A");
    assert_eq!(lines.text(), "Aa");
    let ups = lines.of("key_up");
    assert_eq!(ups.listing("mods", "Shift"), [true, true, false, false]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn caps_lock_changes_letters_only() {
    let lines = play("us", "CapsLock A Key1 +LeftShift A -LeftShift CapsLock A");
    assert_eq!(lines.text(), "A1aa");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn caps_lock_works_beyond_ascii() {
    assert_eq!(play("ru", "CapsLock W CapsLock W").text(), "Цц");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn num_lock_changes_the_text_but_not_the_key() {
    let lines = play("us", "Kp1 NumLock Kp1 KpDecimal NumLock Kp1");
    let expected = [Value::Null, "1".into(), ".".into(), Value::Null];
    assert_eq!(lines.of("key_char").field("char"), expected);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_key_remapped_to_ctrl_keeps_its_place_and_acts_as_ctrl() {
    let lines = play("us -option ctrl:nocaps", "+CapsLock A -CapsLock A").of("key_char");
    assert_eq!(lines.listing("mods", "Ctrl"), [true, false]);
    assert_eq!(lines.text(), "a");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn dead_keys_combine_with_shift_and_space() {
    let script = "LeftBracket +LeftShift E -LeftShift LeftBracket Space \
        +LeftShift LeftBracket -LeftShift I E";
    assert_eq!(play("fr", script).text(), "Ê^ïe");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_dead_key_that_fits_no_letter_types_its_sign() {
    assert_eq!(play("fr", "LeftBracket X E").text(), "^xe");
    // Then one dead key after another, one that Escape gives up, and one before Enter.
    let script =
        "D O N Apostrophe T Space GraveAccent Apostrophe X Apostrophe Escape Apostrophe Enter";
    assert_eq!(play("us -variant intl", script).text(), "don't `'x'");
    assert_eq!(play("us -option compose:menu", "Menu O Q A").text(), "oqa");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_compose_key_composes() {
    let lines = play("us -option compose:menu", "Menu O C Menu Minus Minus Minus A");
    assert_eq!(lines.text(), "©—a");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_second_group_is_used_after_its_toggle() {
    let lines = play("us,ru -option grp:caps_toggle", "W CapsLock W CapsLock W");
    assert_eq!(lines.text(), "wцw");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_layout_and_locks_from_before_the_start_count() {
    let desktop = Desktop::start();
    desktop.run("setxkbmap", &["fr"]);
    desktop.run("xdotool", &["key", "Caps_Lock"]);
    let mut user = event_log_on(desktop, &["--hz", "0"]);
    user.tap("W");
    assert_eq!(user.settle().text(), "Z");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_layout_and_locks_changed_in_another_window_count() {
    let mut user = idle_event_log();
    user.set_focus(false);
    user.desktop.run("setxkbmap", &["us,ru", "-option", "grp:menu_toggle"]);
    user.keys("Menu CapsLock");
    user.set_focus(true);
    user.tap("W");
    let lines = user.settle();
    assert_eq!((lines.presses().as_str(), lines.text().as_str()), ("+W -W", "Ц"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_held_key_outlasts_a_change_of_layout() {
    let mut user = idle_event_log();
    user.set_repeat(200, 25);
    user.key("W", true);
    wait_repeat(&user, "w");
    user.set_layout("fr");
    wait_repeat(&user, "z");
    user.key("W", false);
    let lines = user.settle();
    assert_eq!(lines.presses(), "+W -W");
    assert!(lines.of("key_char").iter().all(|line| line["key"] == "W"));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn text_is_read_in_the_layout_of_its_own_time() {
    // The game is asleep in a redraw while both keys come.
    let mut user = Session::event_log(&["--hz", "0", "--draw-ms", "1000"]);
    // The server announces a keymap at the first key, which the game must have fetched.
    user.settle();
    user.log().wait_type("redraw");
    user.tap("W");
    user.set_layout("ru");
    user.tap("W");
    assert_eq!(user.settle().text(), "wц");
}

/// No keyboard has a key with this code.
const SPARE_KEY: u32 = 8;

fn type_on_spare_key(user: &Session, char: char) {
    user.desktop.x.remap(SPARE_KEY, Some(char));
    user.send([true, false].map(|down| Input::Key(SPARE_KEY, down)));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn an_on_screen_keyboard_types_what_the_layout_lacks() {
    let mut user = idle_event_log();
    user.settle();
    for char in "ñ€ж漢😀".chars() {
        type_on_spare_key(&user, char);
        assert_eq!(user.settle().text(), char.to_string());
        user.desktop.x.remap(SPARE_KEY, None);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_key_that_is_remapped_again_before_the_game_looks_never_types_a_wrong_letter() {
    let mut user = idle_event_log();
    user.settle();
    user.program.freeze();
    for char in "Привет".chars() {
        type_on_spare_key(&user, char);
        user.tap("Period");
    }
    user.program.signal(libc::SIGCONT);
    assert_eq!(user.settle().text(), ".....т.");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn editing_goes_by_what_the_layout_makes_of_a_key() {
    for (keymap, script, logical) in [
        ("us -variant colemak", "A CapsLock", ["A", "Backspace"]),
        ("us -option caps:swapescape", "CapsLock Kp4", ["Escape", "Left"]),
        ("us", "NumLock Kp4 +LeftShift Kp4 -LeftShift", ["Kp4", "Left"]),
    ] {
        assert_eq!(play(keymap, script).of("key_char").field("logical"), logical, "{keymap}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn keys_keep_their_places_under_the_older_key_codes() {
    let mut user = idle_event_log();
    user.desktop.run("setxkbmap", &["-rules", "base", "-model", "pc105", "us"]);
    let codes = [98, 104, 100, 108, 25, 162];
    user.send(codes.into_iter().flat_map(|code| [true, false].map(|down| Input::Key(code, down))));
    let keys = user.settle().of("key_down").field("key");
    assert_eq!(keys, ["Up", "Down", "Left", "KpEnter", "W", "MediaPlayPause"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_held_modifier_does_not_repeat() {
    let mut user = idle_event_log();
    user.set_repeat(100, 50);
    user.key("LeftShift", true);
    sleep_ms(400);
    user.key("LeftShift", false);
    assert_eq!(user.settle().of("key_").field("type"), ["key_down", "key_up"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn no_repeat_comes_when_the_user_has_switched_it_off() {
    let mut user = idle_event_log();
    user.set_repeat(100, 50);
    user.desktop.run("xset", &["r", "off"]);
    user.key("A", true);
    sleep_ms(800);
    user.key("A", false);
    assert_eq!(user.settle().text(), "a");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn pause_and_ctrl_alt_end_are_plain_keys() {
    let lines = play("us", "Pause +LeftControl +LeftAlt End -LeftAlt -LeftControl");
    assert_eq!(lines.of("key_char").field("key"), ["Pause", "End"]);
    assert_eq!(lines.of("close").len(), 0);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_press_may_type_several_characters() {
    // Cyrillic has no letter with an acute, so the table gives the letter and a combining accent.
    let mut user = idle_event_log();
    user.desktop.run("setxkbmap", &["us(intl),ru", "-option", "grp:caps_toggle"]);
    user.keys("Apostrophe CapsLock F");
    let lines = user.settle();
    assert_eq!(lines.text(), "а\u{301}");
    assert_eq!(lines.of("key_down").field("key"), ["Apostrophe", "CapsLock", "F"]);
}
