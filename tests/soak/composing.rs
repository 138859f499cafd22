//! Long typing through an input method.

use crate::mixed::{assert_flat, footprint};
use crate::scaled;
use crate::support::{Desktop, Driver, Engine, Framework, InputMethod, Session, example};
use std::process::Command;
use std::time::Instant;

#[test]
#[ignore = "takes minutes: run tests/soak/run"]
fn twelve_thousand_syllables_through_an_input_method() {
    let (mut method, desktop) =
        (InputMethod::new(Framework::IBus, Engine::Hangul), Desktop::start());
    method.start(&desktop);
    let mut command = Command::new(example("event_log", &[]));
    method.adopt(&mut command).args(["--text", "--hz", "0"]);
    let mut user = Session::start(desktop, &mut command, "event_log").ready();
    method.switch_on(&mut user);
    let (start, rounds, mut footprints) = (Instant::now(), scaled(300), Vec::new());
    for round in 0..rounds {
        user.keys(&"G K S R M F Space ".repeat(20));
        assert_eq!(InputMethod::settle(&mut user).text(), "한글 ".repeat(20), "round {round}");
        footprints.push(footprint(&user.program));
    }
    println!("composing: {} syllables in {:.0?}", rounds * 40, start.elapsed());
    assert_flat(&footprints);
}
