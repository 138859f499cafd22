//! The input cases on the two backends that run on X.

mod x11 {
    use crate::support::{Session, cases::input_cases};

    input_cases!("needs Xvfb: run tests/run", Session::event_log);
}

mod portable {
    use crate::support::cases::{input_cases, take_frames};
    use crate::support::{Driver, Session};

    fn start(options: &[&str]) -> Session {
        Session::event_log(&[options, &["--portable"]].concat())
    }

    // macroquad's feed has no key places (4, 5), dead keys (6), side buttons (8), releases outside
    // the window (9) or warp (12).
    input_cases!("needs Xvfb: run tests/run", start;
        case_01_short_taps, case_02_repeat, case_03_focus_loss, case_07_modifiers, case_10_wheel,
        case_11_relative, case_13_suspend, case_14_slow_logic, case_15_resize_and_close);

    #[test]
    #[ignore = "needs Xvfb: run tests/run"]
    fn text_follows_the_layout() {
        let mut user = start(&[]);
        for (layout, text) in [("fr", "z&"), ("ru", "ц1")] {
            user.set_layout(layout);
            user.keys("W Key1");
            let lines = user.settle();
            assert_eq!(lines.text(), text);
            crate::assert_paired(&lines);
        }
    }

    #[test]
    #[ignore = "needs Xvfb: run tests/run"]
    fn a_drag_outlasts_a_trip_outside_and_a_release_there_shows_on_return() {
        let mut user = start(&[]);
        let mut visit = |x, then: Option<bool>| {
            user.move_to(x, 240);
            let mut lines = take_frames(&user, 3);
            then.into_iter().for_each(|down| user.button("Left", down));
            lines.0.extend(user.settle().0);
            lines.presses()
        };
        assert_eq!(visit(320, Some(true)), "+Left");
        assert_eq!(visit(700, None), "");
        assert_eq!(visit(320, None), "");
        assert_eq!(visit(700, Some(false)) + &visit(320, None), "-Left");
    }
}
