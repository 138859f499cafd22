//! The input cases on the two backends that run on X.

mod x11 {
    use crate::support::{Session, cases::input_cases};

    input_cases!("needs Xvfb: run tests/run", Session::event_log);
}
