//! The input cases. No page can move a free pointer, which rules out case 12, and a dead key accents
//! a letter only while the game wants text.

mod windowed {
    use crate::harness::Windowed;

    crate::support::cases::input_cases!("needs Chromium: run tests/browser/run", Windowed::event_log;
        case_01_short_taps, case_02_repeat, case_03_focus_loss, case_04_french, case_05_russian,
        case_07_modifiers, case_08_side_buttons, case_09_drag_outside,
        case_10_wheel, case_11_relative, case_13_suspend, case_14_slow_logic,
        case_15_resize_and_close);

    crate::support::cases::input_cases!("needs Chromium: run tests/browser/run",
        |_| Windowed::event_log(&["--text"]); case_06_dead_key);
}

/// Here the focus goes to another part of the page, rather than to another window.
mod headless {
    use crate::harness::Headless;

    crate::support::cases::input_cases!("needs Chromium: run tests/browser/run", Headless::event_log;
        case_01_short_taps, case_03_focus_loss, case_08_side_buttons, case_09_drag_outside,
        case_10_wheel);
}
