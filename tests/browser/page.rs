//! The page round the game: the canvas as a window, loading, and what the player sees of a failure.

use serde_json::json;

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::Driver;

/// Waits for this failure, in the console and on the page.
fn expect_failure(user: &Headless, cause: &str) {
    user.tab.wait_status(cause);
    user.tab.wait_status("Start again");
    let errors = user.log().take().of("error");
    assert!(errors.len() == 1 && errors[0]["text"].as_str().unwrap().contains(cause), "{errors:?}");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_fixed_window_keeps_its_size_and_its_title_stays_text() {
    let user = Headless::open(Site::probe()).ready();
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
        let mut user = Headless::open(Site::probe()).ready();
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
    let page = "<canvas id=glcanvas></canvas><script src=gl.js></script>
        <script>WebAssembly.compileStreaming = null; load('game.wasm')</script>";
    let user = Headless::open(Site::event_log(&[]).with("index.html", page));
    let error = user.log().take_through("the error", |line| line["type"] == "error");
    assert!(error.last().unwrap()["text"].as_str().unwrap().contains("lacks allegretto's plugin"));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn full_screen_goes_on_and_off_and_keys_still_come() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    for page in
        ["document.fullscreenElement && canvas.width == screen.width", "canvas.width == 320"]
    {
        user.tap("F");
        user.tab.wait(page);
        user.tab.wait("document.hasFocus()");
        user.settle();
        user.tap("W");
        assert_eq!(user.settle().presses(), "+W -W");
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn loading_shows_its_progress() {
    let (site, gate) = Site::probe().gated();
    let user = Headless::open(site);
    user.tab.wait_status("50%");
    drop(gate);
    let user = user.ready();
    assert_eq!(user.tab.eval("document.getElementById('status').innerHTML"), "");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_failure_to_load_gives_its_true_cause() {
    let user = Headless::open(Site::probe().without("game.wasm"));
    expect_failure(&user, "Cannot load game.wasm: the server answered 404");
    user.tab.go(&Site::probe().with("game.wasm", "<html>Sign in</html>").serve());
    expect_failure(&user, "magic");
    user.tab.go(&Site::probe().without("gl.js").serve());
    user.tab.wait_status("Cannot load gl.js");
    user.tab.go(&Site::probe().without("allegretto/keys.js").serve());
    user.tab.wait_status("Cannot load the scripts");
    user.tab.go(concat!("file://", env!("CARGO_TARGET_TMPDIR"), "/web-browser_probe-/index.html"));
    user.tab.wait_status("has to come from a web server");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_game_that_loses_its_graphics_can_save_and_the_player_is_told() {
    let user = Headless::open(Site::probe()).ready();
    user.tab.eval("gl.getExtension('WEBGL_lose_context').loseContext()");
    expect_failure(&user, "WebGL context was lost");
    assert_eq!(user.tab.eval("localStorage['probe/story.txt']"), "Close ");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_window_calls_reach_the_page() {
    let mut user = Headless::open(Site::probe()).ready();
    user.tap("I");
    let line = user.log().wait_type("window");
    assert_eq!(line["done"], json!([true, true, true, true, false, false]));
    assert_eq!(line["monitor"], user.tab.eval("[screen.width, screen.height]"));
    user.tab.wait("canvas.width == 400 && canvas.height == 300");
    assert_eq!(
        user.tab.eval("[document.title, canvas.style.cursor]"),
        json!(["<é>", "nwse-resize"])
    );
    let icon = "fetch(document.querySelector('link[rel=icon]').href).then(reply => reply.blob())
        .then(createImageBitmap).then(icon => {
            const context = new OffscreenCanvas(1, 1).getContext('2d');
            context.drawImage(icon, 0, 0);
            return [icon.width, icon.height, ...context.getImageData(0, 0, 1, 1).data];
        })";
    assert_eq!(user.tab.eval(icon), json!([3, 2, 255, 0, 0, 255]));
    user.tap("K");
    user.tab.wait("/^url.*png.* 2 1, default$/.test(canvas.style.cursor)");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_dense_display_gets_a_sharp_picture_in_the_same_units() {
    let mut user = Headless::open(Site::blank());
    let set_ratio = |user: &Headless, ratio: f64| {
        let metrics =
            json!({ "width": 640, "height": 480, "deviceScaleFactor": ratio, "mobile": false });
        user.tab.call("Emulation.setDeviceMetricsOverride", metrics);
    };
    set_ratio(&user, 2.0);
    user.tab.go(&Site::event_log(&[]).serve());
    user = user.ready();
    assert_eq!(user.tab.eval("[canvas.width, canvas.height]"), json!([1280, 960]));
    set_ratio(&user, 3.0);
    assert_eq!(user.log().wait_type("rescale")["scale"], 3.0);
    user.move_to(600, 50);
    user.log().wait("the pointer", |line| line["x"] == 600.0 && line["y"] == 50.0);
    assert_eq!(user.log().history().of("resize").len(), 0);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_picture_stays_while_the_game_awaits_something_else() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    let middle =
        |user: &Windowed| user.wait_picture("the page", |picture| Some(picture.at(320, 240)));
    crate::support::wait_until("the picture", || middle(&user) == [0, 0, 255]);
    user.tap("Z");
    user.log().wait_type("awaiting");
    user.tab.wait_frames(10);
    assert_eq!(middle(&user), [0, 0, 255]);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn the_displays_period_is_learnt_from_the_frames_stamps() {
    // 30 Hz, with stamps that are rounded as Firefox's are.
    let display = "<script>
        const step = 1000 / 30, last = () => step * Math.floor(performance.now() / step);
        requestAnimationFrame = draw =>
            setTimeout(() => draw(Math.floor(last())), last() + step + 2 - performance.now())
    </script>";
    let user = Headless::open(Site::probe().with_html(display));
    user.log().wait("a period of 33.3 ms", |line| {
        line["period_ms"].as_f64().is_some_and(|period| (period - 33.333).abs() < 0.05)
    });
}
