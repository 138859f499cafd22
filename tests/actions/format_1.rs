//! A recording of format 1 gives the answers that it gave when it was made.

use std::fmt::Write;

use allegretto::replay::Recording;

use super::*;

/// One line for each tick. New actions take over now and then, as at the start of a round.
fn answers(recording: &Recording) -> String {
    let mut events: Events = recording.events();
    let mut actions = Actions::new(&mut events);
    let (mut buffer, mut keys) = (Buffer::new(&actions), Buffer::keys(&mut events));
    let mut text = String::new();
    while let Some(event) = events.poll().filter(|&event| event != Event::ReplayEnd) {
        for &act in Act::ALL.iter().filter(|&&act| actions.repeated_by(act, &event)) {
            write!(text, "{}{act} ", if actions.pressed_by(act, &event) { '+' } else { '*' })
                .unwrap();
        }
        let Event::Tick(tick) = event else { continue };
        if tick.count % 4 == 0 {
            actions = Actions::new(&mut events);
            buffer = Buffer::new(&actions);
        }
        for &act in Act::ALL.iter().filter(|&&act| actions.down(act) || actions.released(act)) {
            let flags = [actions.held(act), actions.released(act), buffer.take_double(act, 3)];
            let (presses, ticks) = (actions.presses(act), actions.ticks_held(act));
            let [held, released, double] = flags.map(u8::from);
            write!(
                text,
                "{act}:{held}{released}{double},{presses},{ticks},{} ",
                actions.value(act)
            )
            .unwrap();
        }
        let vector = actions.vector(Act::Left, Act::Right, Act::Up, Act::Down);
        writeln!(text, "{vector:?} {}", keys.take_sequence(&[Key::A, Key::D], 5)).unwrap();
    }
    text
}

#[test]
fn it_gives_the_same_answers_at_every_tick() {
    let answers = answers(&Recording::from_bytes(include_bytes!("format-1.rec")).unwrap());
    let expected = include_str!("format-1.txt");
    for (tick, (got, expected)) in answers.lines().zip(expected.lines()).enumerate() {
        assert_eq!(got, expected, "tick {tick}");
    }
    assert_eq!(answers.lines().count(), expected.lines().count());
}
