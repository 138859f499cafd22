//! The input method. Wine has none, so the probe fills the input context in and posts the messages
//! that Windows documents.

use crate::Wine;
use crate::support::{Driver, Lines};
use serde_json::{Value, json};

// The parts of a `WM_IME_COMPOSITION`.
const PREEDIT: u32 = 0x8;
const CURSOR: u32 = 0x80;
const RESULT: u32 = 0x800;

/// Each preedit with its cursor, and each character, in order.
fn text_lines(lines: &Lines) -> Value {
    let text = lines.iter().filter_map(|line| match line["type"].as_str()? {
        "draft" => Some(json!([line["text"], line["cursor"]])),
        "key_char" => Some(line["char"].clone()),
        _ => None,
    });
    text.collect()
}

fn compose(user: &mut Wine, parts: u32, committed: &str, preedit: &str, cursor: u32) -> Value {
    text_lines(&user.order(&[&format!("compose {parts:x} {committed} {preedit} {cursor}")]))
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn the_input_method_is_on_only_for_text_that_is_no_secret() {
    let mut user = Wine::probe(&[]);
    assert_eq!(user.ask("state")["caret"], Value::Null);
    // miniquad would switch it on with the focus.
    for (focused, line) in [(false, "switch_out"), (true, "switch_in")] {
        user.set_focus(focused);
        user.log().wait_type(line);
    }
    assert_eq!(user.ask("state")["caret"], Value::Null);
    assert_eq!(user.ask("text 10 40")["caret"], json!([10, 40, 12, 60]));
    assert_eq!(user.ask("text 90 40")["caret"], json!([90, 40, 92, 60]));

    assert_eq!(compose(&mut user, PREEDIT, "", "a", 0), json!([["a", 1]]));
    assert_eq!(text_lines(&user.order(&["secret 90 40"])), json!([["", 0]]));
    assert_eq!(user.ask("state")["caret"], Value::Null);
    assert_ne!(user.ask("text 90 40")["caret"], Value::Null);
    assert_eq!(user.ask("play")["caret"], Value::Null);
    user.tap("W");
    assert_eq!(user.settle().text(), "w");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn preedits_and_commits_come_in_order() {
    let mut user = Wine::probe(&[]);
    let user = &mut user;
    // `WM_IME_STARTCOMPOSITION`, and N as `VK_PROCESSKEY`.
    let lines =
        user.order(&["text 0 0", "post 10d 0 0", "post 100 e5 310001", "post 101 4e c0310001"]);
    assert_eq!((lines.presses(), text_lines(&lines)), ("+N -N".into(), json!([])));

    // The system counts the cursor in UTF-16, and we in bytes.
    assert_eq!(compose(user, PREEDIT | CURSOR, "", "𠮷hao", 3), json!([["𠮷hao", 5]]));
    assert_eq!(compose(user, CURSOR, "", "𠮷hao", 2), json!([["𠮷hao", 4]]));
    assert_eq!(compose(user, RESULT, "𠮷好", "", 0), json!([["", 0], "𠮷", "好"]));

    assert_eq!(compose(user, PREEDIT, "", "한", 0), json!([["한", 3]]));
    assert_eq!(compose(user, RESULT | PREEDIT, "하", "나", 0), json!([["", 0], "하", ["나", 3]]));
    assert_eq!(compose(user, 0, "", "", 0), json!([["", 0]]));

    // A Korean method takes Enter, commits, and sends the key again.
    let commit = format!("compose {RESULT:x} 나  0");
    let enter = ["post 100 e5 1c0001", &commit, "post 100 d 1c0001", "post 101 d c01c0001"];
    let lines = user.order(&enter);
    assert_eq!(lines.presses(), "+Enter -Enter");
    assert_eq!(lines.of("key_char").field("key"), ["Unknown", "Enter"]);
    assert_eq!(lines.of("key_char").field("repeat"), [false; 2]);

    compose(user, PREEDIT, "", "か", 0);
    // `WM_IME_ENDCOMPOSITION`.
    assert_eq!(text_lines(&user.order(&["post 10e 0 0"])), json!([["", 0]]));
}
