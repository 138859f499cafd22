//! What is particular to keys and text on Windows.

use crate::Wine;
use crate::support::{Driver, Input, Lines, all_keys, key_code};
use serde_json::{Value, json};

/// Sends the steps, and takes their lines.
fn play(user: &mut Wine, steps: &str) -> Lines {
    user.send(steps);
    user.settle()
}

/// The messages of a tap on this scan code, with `between` posted after its down. The virtual key
/// is one that types nothing, so that Wine adds no character of its own.
fn posted_tap(code: u32, between: &str) -> String {
    format!("post:100:87:{code:x}0001 {between} post:101:87:c{code:03x}0001 ")
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn every_key_has_its_name() {
    let mut user = Wine::event_log(&[]);
    // F9 is the marker, openbox takes PrintScreen, and Wine adds taps of the locks to keep in step.
    let plain = |key: &str| !["F9", "PrintScreen"].contains(&key) && !key.ends_with("Lock");
    for (key, _) in all_keys().filter(|(key, _)| plain(key)) {
        user.tap(key);
        assert_eq!(user.settle().presses(), format!("+{key} -{key}"));
    }
    let locks = [0x3a, 0x145, 0x46].map(|code| posted_tap(code, "")).concat();
    assert_eq!(
        play(&mut user, &locks).of("key_down").field("key"),
        ["CapsLock", "NumLock", "ScrollLock"]
    );
    // A volume key disturbs no other key.
    let lines = play(&mut user, "key:57:11:0 key:af:30:1 key:af:30:3 key:57:11:2");
    assert_eq!(lines.presses(), "+W +VolumeUp -VolumeUp -W");
    // Windows sends only this key's up.
    assert_eq!(play(&mut user, "post:101:2c:c1370001").presses(), "+PrintScreen -PrintScreen");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn russian_and_dead_keys_type_and_leave_no_key_down() {
    let mut user = Wine::event_log(&[]);
    for (layout, script, text) in [("fr", "LeftBracket E", "ê"), ("ru", "W", "ц")] {
        user.set_layout(layout);
        user.keys(script);
        let lines = user.settle();
        assert_eq!(lines.text(), text);
        assert_eq!(lines.of("key_down").len(), lines.of("key_up").len(), "{lines:?}");
    }
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn characters_go_with_their_keys() {
    let mut user = Wine::event_log(&[]);
    let mut typed = |steps: &str| {
        let lines = play(&mut user, steps).of("key_char");
        Value::from_iter(lines.iter().map(|line| json!([line["key"], line["char"]])))
    };
    let dead = posted_tap(0x1a, "post:103:5e:0");
    assert_eq!(typed(&posted_tap(0x11, "post:102:446:0")), json!([["W", "ц"]]));
    assert_eq!(
        typed(&(dead.clone() + &posted_tap(0x12, "post:102:ea:0"))),
        json!([["LeftBracket", null], ["E", "ê"]])
    );
    assert_eq!(
        typed(&(dead + &posted_tap(0x2d, "post:102:5e:0 post:102:78:0"))),
        json!([["LeftBracket", null], ["Unknown", "^"], ["X", "x"]])
    );
    assert_eq!(typed(&posted_tap(0x1e, "post:102:d83d:0 post:102:de00:0")), json!([["A", "😀"]]));
    // Half a pair is dropped alone.
    assert_eq!(typed("post:102:d83d:0 post:102:61:0 post:102:de00:0"), json!([["Unknown", "a"]]));

    // Colemak's Caps Lock is `VK_BACK`.
    let lines = play(&mut user, "post:100:8:3a0001 post:101:8:c03a0001").of("key_char");
    assert_eq!([lines.field("key"), lines.field("logical")], [["CapsLock"], ["Backspace"]]);
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn on_screen_keyboards_and_input_methods_type_beyond_the_first_plane() {
    let mut user = Wine::event_log(&[]);
    let packets = ["e9", "d83d", "de00"].map(|unit| format!("key:0:{unit}:4 key:0:{unit}:6 "));
    let lines = play(&mut user, &packets.concat());
    assert_eq!((lines.text(), lines.presses()), ("é😀".into(), "".into()));
    // `WM_IME_CHAR`, which miniquad would swallow.
    assert_eq!(play(&mut user, "post:286:65e5:1 post:286:d842:1 post:286:dfb7:1").text(), "日𠮷");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn alt_gr_brings_no_ctrl() {
    let mut user = Wine::event_log(&[]);
    user.set_layout("fr");
    user.tap("W");
    assert_eq!(user.settle().text(), "z");

    // Windows puts a left Ctrl before each of AltGr's messages, repeats too.
    let (down, up) = ("key:a2:1d:0 key:a5:38:1", "key:a2:1d:2 key:a5:38:3");
    let lines = play(&mut user, &format!("{down} {down} key:26:48:1 key:26:48:3 {up}"));
    assert_eq!(lines.presses(), "+RightAlt +Up -Up -RightAlt");
    let mods = lines.of("key_").field("mods");
    assert_eq!(mods[..4], [(); 4].map(|()| json!(["AltGr"])));
    assert_eq!(mods[4], json!([]));

    user.keys("LeftControl");
    assert_eq!(user.settle().presses(), "+LeftControl -LeftControl");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn both_shift_keys_go_up_one_by_one() {
    let mut user = Wine::event_log(&["--hz", "0"]);
    // A tap is sent in one go, so no stall can make it repeat.
    user.keys("+LeftShift +RightShift -LeftShift A -RightShift");
    let script = "+LeftShift +RightShift -LeftShift +A -A -RightShift";
    let lines = user.settle();
    assert_eq!((lines.presses(), lines.text()), (script.into(), "A".into()));

    // Windows sends nothing for the first release. Here the key's state changes under a message
    // that names another key.
    user.send("key:a0:2a:0 key:a1:36:0");
    user.log().wait("both downs", |line| line["key"] == "RightShift");
    user.send("key:a0:58:2");
    let lines = user.log().take_through("the silent release", |line| line["type"] == "key_up");
    assert_eq!(lines.presses(), "+LeftShift +RightShift -LeftShift");
    assert_eq!(play(&mut user, "key:a1:36:2").presses(), "-RightShift");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_burst_into_a_slow_game_keeps_every_key() {
    let mut user = Wine::event_log(&["--draw-ms", "50"]);
    let keys = ["A", "B", "C"].into_iter().cycle().take(600);
    let taps = keys.flat_map(|key| [true, false].map(|down| Input::Key(key_code(key), down)));
    user.x.send(taps);
    let lines = user.settle();
    assert_eq!(lines.presses(), ["+A -A +B -B +C -C"; 200].join(" "));
    assert_eq!(lines.text(), "abc".repeat(200));
}
