//! Firefox and WebKit. Each test runs several checks in one browser, and prints their names.

use crate::harness::{Bridge, Browser, Site, Windowed};
use crate::support::cases::*;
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
    cases!(browser; case_09_drag_outside case_10_wheel case_11_relative case_08_side_buttons);
}

fn timing(browser: Browser) {
    cases!(browser; case_13_suspend case_14_slow_logic case_15_resize_and_close);
}

fn text(browser: Browser) {
    text::cut_and_paste(browser.open(text::field()).ready());
    text::dead_keys(browser.event_log(&["--text"]));
}

fn shooter(browser: Browser) {
    let user: Windowed<Bridge> = browser.open(Site::example("shooter", "audio"));
    shooter::play_and_sign(user);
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
