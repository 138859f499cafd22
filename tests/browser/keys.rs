//! Keys and text.

use serde_json::json;

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::{Driver, all_keys, lists};

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn every_key_has_its_place() {
    let mut user = Windowed::event_log(&[]);
    // Here the function keys are no shortcuts, and the window manager keeps Print Screen.
    user.tab.eval("addEventListener('keydown', event => event.preventDefault())");
    for (key, _) in all_keys().filter(|(key, _)| !["F9", "F11", "PrintScreen"].contains(key)) {
        user.tap(key);
        assert_eq!(user.settle().presses(), format!("+{key} -{key}"));
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn media_and_input_method_keys_have_their_places() {
    let mut user = Headless::event_log(&[]);
    let codes = "BrowserBack BrowserForward AudioVolumeUp AudioVolumeDown AudioVolumeMute VolumeUp \
        MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious \
        Convert NonConvert KanaMode Lang1 Lang2 NumpadComma";
    let keys = "Back Forward VolumeUp VolumeDown VolumeMute VolumeUp \
        MediaPlayPause MediaStop MediaNext MediaPrevious \
        Convert NonConvert KanaMode Hangul Hanja KpComma";
    user.tab.eval(&format!(
        "for (const code of '{codes}'.split(' ')) for (const type of ['keydown', 'keyup'])
            canvas.dispatchEvent(new KeyboardEvent(type, {{ code, key: code }}))"
    ));
    assert_eq!(user.settle().of("key_down").field("key"), keys.split(' ').collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn events_keep_their_own_times_through_a_stall() {
    let user = Headless::open(Site::probe()).ready();
    // An event is stamped when it is made. These arrive together, in one frame.
    user.tab.eval(
        "const field = document.activeElement, made = [];
        const pause = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
        for (const type of ['keydown', 'keyup']) {
            made.push(new KeyboardEvent(type, { code: 'KeyB', key: 'b' }));
            pause(55);
        }
        made.forEach(event => field.dispatchEvent(event));
        window.apart = made[1].timeStamp - made[0].timeStamp",
    );
    let lines = user.log().take_through("the up", |line| line["type"] == "key_up");
    let times = lines.of("key_").numbers("ms");
    let apart = user.tab.eval("apart").as_f64().unwrap();
    assert!((times[1] - times[0] - apart).abs() < 0.01, "{times:?} for {apart} ms");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn repeats_are_marked() {
    let mut user = Headless::event_log(&[]);
    for repeat in [false, true, true] {
        user.raw_key(true, "KeyA", "a", json!({ "text": "a", "autoRepeat": repeat }));
    }
    user.key("A", false);
    let lines = user.settle();
    assert_eq!((lines.presses(), lines.text()), ("+A -A".into(), "aaa".into()));
    assert_eq!(lines.of("key_char").field("repeat"), [false, true, true]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn alt_gr_types_and_labels_follow_the_layout() {
    let mut user = Windowed::event_log(&["--text"]);
    user.set_layout("de");
    user.keys("+RightAlt Q -RightAlt +LeftShift Y -LeftShift Equal Space");
    let lines = user.settle();
    assert_eq!(lines.text(), "@Z'");
    assert_eq!(lines.of("key_char")[0]["mods"], json!(["AltGr"]));

    let mut user = Windowed::open(Site::probe(), &[]).ready();
    user.set_layout("fr");
    user.keys("W L");
    assert_eq!(user.log().wait_type("label")["text"], "Z");
}

/// Makes the page believe that it runs on this system, whose key events the test then plays.
fn on_system(platform: &str) -> Headless {
    let script = format!("Object.defineProperty(navigator, 'platform', {{ value: '{platform}' }})");
    let user = Headless::event_log(&[]);
    user.tab.eval(&format!("void {script}"));
    user
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_false_ctrl_of_windows_and_its_one_shift_up_are_mended() {
    let mut user = on_system("Win32");
    user.tab.eval(
        "for (const [type, code, key, rest] of [
            ['keydown', 'ControlLeft', 'Control', { ctrlKey: true }],
            ['keydown', 'AltRight', 'AltGraph', { modifierAltGraph: true }],
            ['keydown', 'KeyQ', '@', { modifierAltGraph: true, ctrlKey: true, altKey: true }],
            ['keyup', 'KeyQ', '@'], ['keyup', 'ControlLeft', 'Control'], ['keyup', 'AltRight', 'AltGraph'],
            ['keydown', 'ControlLeft', 'Control', { ctrlKey: true }], ['keyup', 'ControlLeft', 'Control'],
            ['keydown', 'ShiftLeft', 'Shift'], ['keydown', 'ShiftRight', 'Shift'], ['keyup', 'ShiftRight', 'Shift'],
        ]) document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, key, ...rest }))",
    );
    let lines = user.settle();
    let presses = "+RightAlt +Q -Q -RightAlt +LeftControl -LeftControl \
        +LeftShift +RightShift -RightShift -LeftShift";
    assert_eq!((lines.presses(), lines.text()), (presses.into(), "@".into()));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_key_under_command_does_not_stick_on_macos() {
    let mut user = on_system("MacIntel");
    user.raw_key(true, "MetaLeft", "Meta", json!({ "modifiers": 4 }));
    user.raw_key(true, "KeyB", "b", json!({ "modifiers": 4 }));
    user.raw_key(false, "MetaLeft", "Meta", json!({}));
    let lines = user.settle();
    assert_eq!((lines.presses(), lines.text()), ("+LeftSuper +B -LeftSuper -B".into(), "".into()));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn game_keys_do_not_scroll_and_shortcuts_still_work() {
    let tall = "<style>html { height: 5000px }</style>";
    let mut user = Windowed::open(Site::event_log(&[]).with_html(tall), &[]).ready();
    user.tab.eval("window.left = []; addEventListener('keydown', e => e.defaultPrevented || left.push(e.code))");
    user.keys("Down Space PageDown End Tab");
    user.wheel(-3, 0);
    user.log().wait("the wheel", |line| line["dz"].as_f64().is_some_and(|dz| dz < 0.0));
    crate::support::cases::take_frames(&user, 20);
    assert_eq!(user.tab.eval("[scrollY, left.filter(code => code != 'F9')]"), json!([0, []]));

    for reload in ["F5", "+LeftControl R -LeftControl"] {
        user.log().take();
        user.keys(reload);
        user.log().take_through("a new start", |line| line["type"] == "ready");
    }
    // The same keys scroll once the game has lost the focus.
    user.tab.eval("document.activeElement.blur()");
    user.tap("Space");
    user.tab.wait("scrollY > 0");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn macroquads_own_input_still_works() {
    let mut user = Headless::open(Site::probe()).ready();
    for down in [true, false] {
        user.key("W", down);
        user.log().take_through("a tick", |line| {
            line["type"] == "tick" && lists(line, "down", "W") == down
        });
        user.log().take_through("macroquad to follow", |line| line["macroquad_w"] == down);
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_portable_backend_works_too() {
    let mut user = Windowed::open(Site::example("browser_portable", ""), &[]).ready();
    assert_eq!(user.log().history().of("ready").field("backend"), ["portable"]);
    user.keys("W Space");
    user.wheel(2, -1);
    user.log().wait("the second wheel", |line| line["dw"].as_f64().is_some_and(|dw| dw != 0.0));
    let lines = user.settle();
    assert_eq!((lines.presses(), lines.text()), ("+W -W +Space -Space".into(), "w ".into()));
    assert_eq!((lines.moved("dz"), lines.moved("dw")), (2.0, -1.0));
}
