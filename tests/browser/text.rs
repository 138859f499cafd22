//! Text input and the clipboard. The functions that take a user run in every browser.

use serde_json::json;

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::Driver;

const HOLDER: &str = "document.activeElement.type ?? document.activeElement.tagName";

pub fn field() -> Site {
    Site::example("browser_field", "")
}

/// Plays keys at a hand's speed, and gives the field's text after them.
fn text_after(user: &mut Windowed<impl Page>, keys: &str) -> String {
    user.slowly(keys);
    user.settle();
    let texts = user.log().history().of("field");
    texts.last().unwrap()["text"].as_str().unwrap().into()
}

pub fn cut_and_paste(mut user: Windowed<impl Page>) {
    assert_eq!(text_after(&mut user, "H I +LeftControl A X -LeftControl"), "");
    assert_eq!(text_after(&mut user, "+LeftControl V -LeftControl"), "hi");
    // A copy with nothing selected leaves the clipboard alone.
    assert_eq!(
        text_after(&mut user, "+LeftControl C -LeftControl +LeftShift Insert -LeftShift"),
        "hihi"
    );

    // The page's own field gets what the game cut, and the game what that field cuts.
    user.tab.eval(
        "window.other = document.body.appendChild(document.createElement('input')); other.focus()",
    );
    user.slowly("+LeftControl V -LeftControl O");
    user.tab.wait("other.value == 'hio'");
    user.slowly("+LeftControl A X -LeftControl");
    user.tab.wait("other.value == ''");
    user.tab.eval("other.remove(); canvas.focus()");
    assert_eq!(text_after(&mut user, "+LeftControl V -LeftControl"), "hihihio");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn cut_and_paste_work_at_a_hands_speed() {
    cut_and_paste(Windowed::open(field(), &[]).ready());
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_cut_is_not_lost_where_the_browser_refuses_the_clipboard() {
    let refuse =
        "<script>document.execCommand = () => false; delete Navigator.prototype.clipboard</script>";
    let mut user = Windowed::open(field().with_html(refuse), &[]).ready();
    assert_eq!(text_after(&mut user, "H I +LeftControl A X V V -LeftControl"), "hihi");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_clipboard_works_with_no_text_field() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    user.slowly("+LeftControl C -LeftControl");
    user.settle();
    // A new page knows only what the browser's paste brings.
    user.tab.go(&Site::probe().serve());
    user.log().take_through("the new page", |line| line["type"] == "ready");
    user.tab.wait("document.hasFocus()");
    user.slowly("+LeftControl V -LeftControl");
    assert_eq!(user.settle().of("pasted").field("text"), ["copied é"]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn there_is_a_field_only_while_the_game_wants_text() {
    let mut user = Headless::open(Site::probe()).ready();
    assert_eq!(user.tab.eval("document.querySelectorAll('input, textarea').length"), 0);
    user.key("W", true);
    for (key, holder) in [("T", "text"), ("Y", "password"), ("U", "CANVAS"), ("T", "text")] {
        user.tap(key);
        user.tab.wait(&format!("({HOLDER}) == '{holder}'"));
    }
    // The canvas is 320 by 200, in the middle of the page.
    let caret =
        "(({ x, y, height }) => [x, y, height])(document.activeElement.getBoundingClientRect())";
    assert_eq!(user.tab.eval(caret), json!([160 + 30, 140 + 40, 20]));
    // A tap gives the field the focus afresh, which is what brings up a phone's keyboard.
    user.tab.eval("void (document.activeElement.onfocus = () => window.refocused = true)");
    user.touch("touchStart", &[(0, 320, 240)]);
    user.touch("touchEnd", &[]);
    user.tab.wait("window.refocused");
    assert_eq!(user.settle().presses(), "+W +T -T +Y -Y +U -U +T -T");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn an_input_method_shows_its_draft_and_types_only_what_it_commits() {
    let mut user = Headless::event_log(&["--text"]);
    let stroke = |code: &str, draft: &str, cursor: usize| {
        user.raw_key(true, code, "Process", json!({ "windowsVirtualKeyCode": 229 }));
        let draft = json!({ "text": draft, "selectionStart": cursor, "selectionEnd": cursor });
        user.tab.call("Input.imeSetComposition", draft);
        user.raw_key(false, code, "Process", json!({}));
    };
    stroke("KeyN", "に", 1);
    stroke("KeyH", "にほ", 2);
    stroke("ArrowLeft", "にほ", 1);
    stroke("Backspace", "ほ", 0);
    user.raw_key(true, "Space", "Process", json!({ "windowsVirtualKeyCode": 229 }));
    user.tab.call("Input.insertText", json!({ "text": "日本" }));
    user.raw_key(false, "Space", "Process", json!({}));
    // As from an emoji picker, with no composition.
    user.tab.call("Input.insertText", json!({ "text": "🎵" }));
    let lines = user.settle();
    assert_eq!(lines.presses(), "+N -N +H -H +Left -Left +Backspace -Backspace +Space -Space");
    assert_eq!(lines.of("key_char").field("char"), ["日", "本", "🎵"]);
    assert_eq!(lines.of("draft").field("text"), ["に", "にほ", "にほ", "ほ", "日本", ""]);
    assert_eq!(lines.of("draft").field("cursor"), [3, 6, 3, 0, 6, 0]);
}

pub fn dead_keys(mut user: Windowed<impl Page>) {
    user.set_layout("fr");
    user.slowly("LeftBracket E");
    let lines = user.settle();
    assert_eq!(
        (lines.presses(), lines.text()),
        ("+LeftBracket -LeftBracket +E -E".into(), "ê".into())
    );
    for key in ["Right", "Enter", "Escape", "X"] {
        user.keys(&format!("LeftBracket {key}"));
        assert_eq!(user.settle().presses(), format!("+LeftBracket -LeftBracket +{key} -{key}"));
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_dead_key_accents_a_letter_and_swallows_no_other_key() {
    dead_keys(Windowed::event_log(&["--text"]));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_dead_key_does_not_stick_in_play() {
    let mut user = Windowed::event_log(&[]);
    user.set_layout("fr");
    user.slowly("LeftBracket D");
    assert_eq!(user.settle().presses(), "+LeftBracket -LeftBracket +D -D");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_key_says_what_the_layout_makes_of_it() {
    let mut user = Windowed::event_log(&[]);
    user.session().desktop.run("setxkbmap", &["us", "-variant", "colemak"]);
    user.keys("CapsLock Kp4 KpEnter");
    let typed = user.settle().of("key_char");
    assert_eq!(typed.field("key"), ["CapsLock", "Kp4", "KpEnter"]);
    assert_eq!(typed.field("logical"), ["Backspace", "Left", "KpEnter"]);
}
