//! Tests of the Windows backend under Wine, each on an X server of its own. `tests/wine/run`
//! installs what they need and runs them.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod clipboard;
mod closing;
mod control;
mod drops;
mod keyboard;
mod pointer;
mod session;
mod text;
mod touch;
mod window;

use session::Wine;
use support::cases::input_cases;

// Wine's X driver has no scan codes for a Russian layout (5), and keeps a dead key and its letter
// from the window (6). `keyboard` has the text of both, and the messages that Windows sends.
input_cases!("needs Wine: run tests/wine/run", Wine::event_log;
    case_01_short_taps, case_02_repeat, case_03_focus_loss, case_04_french, case_07_modifiers,
    case_08_side_buttons, case_09_drag_outside, case_10_wheel, case_11_relative, case_12_recentre,
    case_13_suspend, case_14_slow_logic, case_15_resize_and_close);
