//! Hangul and pinyin under IBus and fcitx5, and methods that are absent, late, stalled or dead.

use crate::support::Engine::{self, Hangul, Pinyin};
use crate::support::Framework::{self, Fcitx, IBus};
use crate::support::{Desktop, Driver, InputMethod, Lines, Session, example, wait_until};
use std::process::Command;

fn start(method: &InputMethod, desktop: Desktop, name: &str, arguments: &[&str]) -> Session {
    let mut command = Command::new(example(name, &[]));
    Session::start(desktop, method.adopt(&mut command).args(arguments), name).ready()
}

fn text_log(method: &InputMethod, desktop: Desktop) -> Session {
    start(method, desktop, "event_log", &["--text", "--hz", "0"])
}

fn composing(framework: Framework, engine: Engine) -> (InputMethod, Session) {
    let (mut method, desktop) = (InputMethod::new(framework, engine), Desktop::start());
    method.start(&desktop);
    let mut user = text_log(&method, desktop);
    method.switch_on(&mut user);
    (method, user)
}

/// Plays keys, and checks all that has been typed since the last lines were taken.
#[track_caller]
fn types(user: &mut Session, script: &str, text: &str) -> Lines {
    user.keys(script);
    let lines = InputMethod::settle(user);
    assert_eq!(lines.text(), text);
    lines
}

#[track_caller]
fn wait_draft(user: &Session, text: &str) -> serde_json::Value {
    let is_it = |line: &serde_json::Value| line["type"] == "draft" && line["text"] == text;
    user.log().take_through(&format!("the draft `{text}`"), is_it).0.pop().unwrap()
}

fn hangul(framework: Framework) {
    let (_method, mut user) = composing(framework, Hangul);
    let lines = types(&mut user, "G K S R M F Space Key1", "한글 1");
    assert_eq!(lines.presses(), "+G -G +K -K +S -S +R -R +M -M +F -F +Space -Space +Key1 -Key1");
    let drafts = lines.of("draft").filter(|line| line["text"] != "").field("text");
    assert_eq!(drafts, ["ㅎ", "하", "한", "ㄱ", "그", "글"]);
    assert_eq!(lines.of("draft").last().unwrap()["text"], "");

    // Backspace edits the draft, and the game gets only the Enter that follows the commit.
    let lines = types(&mut user, "G K S Backspace Enter", "하");
    assert_eq!(lines.of("key_char").field("key"), ["Unknown", "Enter"]);

    // fcitx5 looks at Shift as it is now, not as it was at the key.
    user.keys("+LeftShift R");
    wait_draft(&user, "ㄲ");
    types(&mut user, "-LeftShift K Space", "까 ");
    types(&mut user, &"R K Space ".repeat(40), &"가 ".repeat(40));

    // The last syllable outlasts a trip to another window, and comes once.
    user.keys("G K");
    wait_draft(&user, "하");
    user.set_focus(false);
    user.log().wait_type("switch_out");
    user.set_focus(true);
    types(&mut user, "S K Space", "하나 ");
}

fn pinyin(framework: Framework) {
    let (_method, mut user) = composing(framework, Pinyin);
    let lines = types(&mut user, "N I H A O Space", "你好");
    assert_eq!(lines.presses(), "+N -N +I -I +H -H +A -A +O -O +Space -Space");
    assert!(lines.of("draft").len() >= 6, "{lines:?}");
    assert_eq!(lines.of("draft").last().unwrap()["text"], "");
    // Escape gives up the draft, and Enter takes its letters as they are.
    let lines = types(&mut user, "N I Escape H A O Enter", "hao");
    assert_eq!(lines.of("key_char").field("key"), ["Unknown"; 3]);
    user.program.assert_falls_asleep();
}

fn late_stalled_and_dead(framework: Framework) {
    let mut method = InputMethod::new(framework, Hangul);
    let mut user = text_log(&method, Desktop::start());
    types(&mut user, "G K", "gk");

    method.start(&user.desktop);
    method.switch_on(&mut user);
    types(&mut user, "G K Space", "하 ");

    method.signal(libc::SIGSTOP);
    let lines = types(&mut user, "A B C", "abc");
    assert_eq!(lines.presses(), "+A -A +B -B +C -C");
    types(&mut user, "D", "d");
    method.signal(libc::SIGCONT);
    method.switch_on(&mut user);
    types(&mut user, "G K Space", "하 ");

    user.keys("G");
    wait_draft(&user, "ㅎ");
    method.signal(libc::SIGSTOP);
    user.keys("X");
    method.kill();
    user.keys("Y Z");
    let lines = InputMethod::settle(&mut user);
    // G types too if the method died before it said that it was done with it.
    assert!(["xyz", "gxyz"].contains(&lines.text().as_str()), "{lines:?}");
    assert_eq!(lines.of("draft").field("text"), [""]);
    assert_eq!(user.close(), Some(0));
}

fn only_plain_text_goes_to_it(framework: Framework) {
    let (mut method, desktop) = (InputMethod::new(framework, Hangul), Desktop::start());
    method.start(&desktop);
    let mut user = start(&method, desktop, "xinput_text", &[]);
    let switch = |user: &mut Session, key: &str| {
        user.tap(key);
        user.log().take_through(key, |line| line["type"] == "key_up" && line["key"] == key);
    };
    types(&mut user, "W A S D", "wasd");
    switch(&mut user, "F2");
    method.switch_on(&mut user);
    for key in ["F1", "F3"] {
        types(&mut user, "G K Space", "하 ");
        switch(&mut user, key);
        assert_eq!(types(&mut user, "W A S D", "wasd").of("draft").len(), 0);
        switch(&mut user, "F2");
    }
}

macro_rules! under_both {
    ($($test:ident),+) => {$(
        mod $test {
            #[test]
            #[ignore = "needs IBus: run tests/run"]
            fn ibus() {
                super::$test(super::IBus);
            }

            #[test]
            #[ignore = "needs fcitx5: run tests/run"]
            fn fcitx5() {
                super::$test(super::Fcitx);
            }
        }
    )+};
}

under_both!(hangul, pinyin, late_stalled_and_dead, only_plain_text_goes_to_it);

#[test]
#[ignore = "needs fcitx5: run tests/run"]
fn the_drafts_cursor_follows_the_arrow_keys() {
    let (_method, mut user) = composing(Fcitx, Pinyin);
    user.keys("N I H A O Left");
    let mut was_at_end = false;
    user.log().wait("the cursor to leave the end", |line| {
        let Some(text) = line["text"].as_str() else { return false };
        let at_end = line["cursor"] == text.len();
        was_at_end |= at_end && !text.is_empty();
        was_at_end && !at_end
    });
}

#[test]
#[ignore = "needs fcitx5: run tests/run"]
fn stock_fcitx5_shows_its_own_draft_at_the_caret() {
    let (mut method, desktop) = (InputMethod::new(Fcitx, Pinyin), Desktop::start());
    method.configure("fcitx5/conf/xim.conf", "");
    method.configure("fcitx5/config", "[Behavior]\nActiveByDefault=True\n");
    method.start(&desktop);
    let mut user = text_log(&method, desktop);
    wait_until("the engine to compose", || {
        user.keys("N I Escape");
        InputMethod::settle(&mut user).text().is_empty()
    });
    user.keys("N I");
    // The foot of event_log's caret.
    let (x, y) = (user.area().x + 10, user.area().y + 60);
    wait_until("the candidates to show at the caret", || {
        let popup = user.desktop.find_window("Fcitx5 Input Window");
        let area = popup.and_then(|popup| user.desktop.x.area(popup));
        area.is_some_and(|area| (area.x - x).abs() <= 20 && (area.y - y).abs() <= 20)
    });
    types(&mut user, "H A O Space", "你好");
}
