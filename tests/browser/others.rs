//! Firefox and WebKit. Each test runs several checks in one browser, and prints their names.
//! On Linux neither gives a page the side buttons, which rules out case 8.

use crate::harness::{Browser, Site};
use crate::support::cases::*;
use crate::support::{Driver, wait_until};
use crate::{shooter, text};

/// Runs the listed input cases.
macro_rules! cases {
    ($browser:expr; $($case:ident)*) => {$(
        println!(stringify!($case));
        $case(|options| $browser.event_log(options));
    )*};
}

fn keys(browser: Browser) {
    cases!(browser; case_01_short_taps case_02_repeat case_03_focus_loss case_04_french
        case_05_russian case_07_modifiers);
    case_06_dead_key(|_| browser.event_log(&["--text"]));
}

fn pointer(browser: Browser) {
    cases!(browser; case_09_drag_outside case_11_relative);

    // Case 10. Here a key may overtake the wheel, and Firefox merges the notches of a slow frame.
    let mut user = browser.event_log(&["--draw-ms", "50"]);
    user.wheel(3, 0);
    user.wheel(5, 0);
    wait_until("eight notches", || user.log().history().moved("dz") >= 8.0);
    let lines = user.settle();
    assert_eq!((lines.moved("dz"), lines.moved("dw"), lines.presses()), (8.0, 0.0, "".into()));
}

fn timing(browser: Browser) {
    cases!(browser; case_13_suspend case_14_slow_logic case_15_resize_and_close);
}

fn text(browser: Browser) {
    text::cut_and_paste(browser.open(text::field()).ready());
    text::dead_keys(browser.event_log(&["--text"]));
}

fn shooter(browser: Browser) {
    shooter::play_and_sign(browser.open(Site::example("shooter", "audio")));
}

macro_rules! in_browser {
    ($browser:ident, $why:literal: $($check:ident)*) => {
        mod $browser {$(
            #[test]
            #[ignore = $why]
            fn $check() {
                super::$check(super::Browser::$browser());
            }
        )*}
    };
}

in_browser!(firefox, "needs Firefox: run tests/browser/run": keys pointer timing text shooter);
in_browser!(webkit, "needs WebKitGTK: run tests/browser/run": keys pointer timing text shooter);
