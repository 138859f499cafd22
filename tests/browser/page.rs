//! The page round the game: hidden tabs, the canvas, and what the player sees of a failure.

use serde_json::json;

use crate::harness::{Headless, Site, Windowed};
use crate::support::cases::take_ticks;
use crate::support::{Driver, sleep_ms};

/// Waits for this failure, in the console and on the page.
fn expect_failure(user: &Headless, cause: &str) {
    user.tab.wait(&format!(
        "document.getElementById('status')?.textContent.includes({})",
        json!(cause)
    ));
    user.log().wait_type("error");
    sleep_ms(100);
    user.log().take();
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_hidden_tab_gives_no_burst_and_no_stuck_key() {
    let mut user = Headless::event_log(&[]);
    user.key("W", true);
    user.settle();
    user.tab.call("Target.createTarget", json!({ "url": "about:blank" }));
    user.tab.wait("document.hidden");
    sleep_ms(1000);
    user.log().take();
    user.tab.call("Page.bringToFront", json!({}));
    let frame = user.log().take_through("the first frame", |line| line["type"] == "redraw");
    let ticks = frame.of("tick");
    assert!(ticks.len() <= 2 && ticks.numbers("skipped").iter().sum::<f64>() >= 58.0, "{frame:?}");
    user.log().take_through("a tick", |line| line["type"] == "tick");
    assert_eq!(take_ticks(&user, 1).last().unwrap()["down"], json!([]));
    user.settle();
    let all = user.log().history().filter(|line| line["key"] != "F9");
    assert_eq!(all.presses(), "+W -W");
    assert!(all.of("switch_").field("type").ends_with(&[json!("switch_out"), json!("switch_in")]));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_fixed_window_keeps_its_size_and_its_title_stays_text() {
    let user = Headless::open(Site::example("browser_probe", "")).ready();
    let seen = user.tab.eval("[canvas.width, canvas.height, document.title]");
    assert_eq!(seen, json!([320, 200, "a <b>probe</b>"]));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn places_and_sizes_follow_a_canvas_that_the_page_lays_out() {
    let style = "<style>#glcanvas { position: fixed; left: 200px; top: 100px; width: 300px; height: 300px }</style>";
    let mut user = Headless::open(Site::event_log(&[]).with_html(style)).ready();
    user.move_to(210, 120);
    user.log().wait("the pointer", |line| line["x"] == 10.0 && line["y"] == 20.0);
    user.move_to(10, 10);
    user.log().wait_type("mouse_leave");
    user.click("Right");
    user.tab.eval("canvas.style.width = '250px'");
    assert_eq!(user.log().wait_type("resize")["width"], 250.0);
    assert_eq!(user.log().take().presses(), "");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_panic_and_an_error_are_shown() {
    for (key, cause) in [("P", "the <b>probe</b> was told to panic"), ("Q", "was told to fail")] {
        let mut user = Headless::open(Site::example("browser_probe", "")).ready();
        user.tap(key);
        expect_failure(&user, cause);
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_browser_without_webgl_is_told_so() {
    let script = "<script>HTMLCanvasElement.prototype.getContext = () => null</script>";
    expect_failure(&Headless::open(Site::event_log(&[]).with_html(script)), "no WebGL");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_page_without_the_plugin_is_told_so() {
    let page = "<canvas id=glcanvas></canvas><script src=gl.js></script><script>load('game.wasm')</script>";
    let user = Headless::open(Site::event_log(&[]).with("index.html", page));
    let error = user.log().take_through("the error", |line| line["type"] == "error");
    assert!(error.last().unwrap()["text"].as_str().unwrap().contains("lacks allegretto's plugin"));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn keys_still_come_in_full_screen() {
    let mut user = Windowed::open(Site::example("browser_probe", ""), &[]).ready();
    user.tap("F");
    user.tab.wait("document.fullscreenElement && canvas.width == screen.width");
    user.settle();
    user.tap("W");
    assert_eq!(user.settle().presses(), "+W -W");
}
