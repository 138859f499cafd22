//! Hidden tabs, Back, and storage that tabs share.

use serde_json::{Value, json};

use crate::harness::{Headless, Page, Site, Tab};
use crate::support::cases::take_ticks;
use crate::support::{Driver, sleep_ms};

/// The probe adds a word to this at `Hidden`, `Shown` and `Close`, and for the key A.
const STORY: &str = "localStorage['probe/story.txt']";

#[track_caller]
fn wait_story(tab: &Tab, story: &str) {
    tab.wait(&format!("{STORY} == '{story} '"));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_hidden_tab_gives_no_burst_and_no_stuck_key() {
    let mut user = Headless::event_log(&[]);
    user.key("W", true);
    user.settle();
    user.tab.open_another("about:blank");
    user.log().take_through("`Hidden`", |line| line["type"] == "hidden");
    // It answers once the game's last frames are over.
    user.tab.wait("document.hidden");
    sleep_ms(1000);
    user.tab.call("Page.bringToFront", json!({}));
    // One tick stands for the whole second. A backlog would make up 15 of its periods.
    let late = |line: &Value| line["skipped"].as_u64() >= Some(30);
    let late = user.log().take_through("the tick that was missed", late).0.pop().unwrap();
    assert!(late["skipped"].as_u64() >= Some(58), "{late}");
    assert_eq!(take_ticks(&user, 1).last().unwrap()["down"], json!([]));
    user.settle();
    let all = user.log().history().filter(|line| line["key"] != "F9");
    assert_eq!(all.presses(), "+W -W");
    assert_eq!((all.of("hidden").len(), all.of("shown").len()), (1, 1));
    assert!(all.of("switch_").field("type").ends_with(&[json!("switch_out"), json!("switch_in")]));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn two_tabs_add_to_one_text_and_a_hidden_one_saves_at_once() {
    let mut first = Headless::open(Site::probe()).ready();
    first.tap("A");
    wait_story(&first.tab, "A");
    // The second game starts with an empty page in front, so that the order of the words is sure.
    let second = first
        .tab
        .open_another(first.tab.eval("new URL('blank.html', location).href").as_str().unwrap());
    wait_story(&second, "A Hidden");
    second.go(first.tab.eval("location.href").as_str().unwrap());
    second.wait_ready();
    second.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "code": "KeyA", "key": "a" }));
    wait_story(&first.tab, "A Hidden A");
    second.go_away();
    wait_story(&first.tab, "A Hidden A Hidden Close");
    first.tab.call("Page.bringToFront", json!({}));
    wait_story(&second, "A Hidden A Hidden Close Shown");
}

/// Goes to another page and Back, and checks that the browser had kept the game's.
fn away_and_back(user: &Headless, story_meanwhile: &str) {
    user.tab.eval("addEventListener('pagehide', event => sessionStorage.kept = event.persisted)");
    user.tab.go_away();
    wait_story(&user.tab, story_meanwhile);
    user.tab.wait("sessionStorage.kept == 'true'");
    user.tab.send("Runtime.evaluate", json!({ "expression": "history.back()" }));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_page_that_is_kept_for_back_closes_and_starts_again() {
    let mut user = Headless::open(Site::probe()).ready();
    user.tab.eval("window.first = true");
    away_and_back(&user, "Hidden Close");
    user.tab.wait("window.wasm_exports && !window.first");
    user.tab.wait_running();
    user.tap("A");
    wait_story(&user.tab, "Hidden Close A");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_game_that_outlives_close_goes_on_after_back() {
    let mut user = Headless::open(Site::probe()).ready();
    user.tap("O");
    user.settle();
    away_and_back(&user, "Hidden Close");
    wait_story(&user.tab, "Hidden Close Shown");
    user.tab.wait("document.hasFocus()");
    user.tap("A");
    wait_story(&user.tab, "Hidden Close Shown A");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn bytes_are_stored_and_a_full_storage_says_so() {
    let mut user = Headless::open(Site::probe()).ready();
    user.tap("B");
    let line = user.log().wait_type("bytes");
    assert_eq!(line["kept"], true);
    assert!(line["refusal"].as_str().unwrap().contains("storage is full"), "{line}");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn hidden_is_handled_at_once_behind_a_tick_that_came_after_the_last_refresh() {
    let user = Headless::open(Site::probe()).ready();
    // Steady frames teach the pacer a grid. The page is then hidden late in a period.
    let heard = user.tab.eval(&format!(
        "const until = time => {{ while (performance.now() < time); }};
        const step = 40, counts = [];
        let hidden = false, stamp = performance.now();
        Object.defineProperty(document, 'hidden', {{ get: () => hidden }});
        const setHidden = now => (hidden = now, document.dispatchEvent(new Event('visibilitychange')));
        const frame = () => (until(stamp += step), animation(stamp));
        for (let i = 0; i < 90; i++) frame();
        for (let i = 0; i < 5; i++) {{
            until(stamp + step / 2);
            setHidden(true);
            counts.push(({STORY} ?? '').split('Hidden').length - 1);
            setHidden(false);
            frame(), frame();
        }}
        counts"
    ));
    assert_eq!(heard, json!([1, 2, 3, 4, 5]));
}
