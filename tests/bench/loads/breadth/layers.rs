//! The layers on the queue: scripts, replays, actions, the input buffer and the text field.

use std::hint::black_box;

use allegretto::actions::{Actions, Bindings};
use allegretto::buffer::Buffer;
use allegretto::replay::{Ghost, Recorder, Recording};
use allegretto::testing::Script;
use allegretto::text::{Motion, TextField};
use allegretto::{block_on, prelude::*};

use super::queue::key;
use super::{Cases, batch, each};

allegretto::actions! {
    enum Act { Left = [], Right = [], Up = [], Down = [] }
}

pub fn time(cases: &mut Cases) {
    scripts(cases);
    replays(cases);
    actions(cases);
    buffer(cases);
    text(cases);
}

fn scripts(cases: &mut Cases) {
    let game = || {
        Script::new(async |mut events| {
            events.clock().start(Rate::hz(60).unwrap());
            while events.next().await != Event::Close {}
        })
    };
    cases.under(100, 100_000, "ticks");
    cases.time("`Script::ticks`, per tick", |count| {
        batch(count, game, |script| _ = script.ticks(count as u64))
    });
    cases.time("`Script::tap` and a tick", |count| {
        batch(count, game, |script| (0..count).for_each(|_| _ = script.tap(Key::A).ticks(1)))
    });
}

pub fn ticking() -> Events {
    let (mut events, _) = Events::simulated();
    events.clock().start(Rate::hz(60).unwrap());
    events
}

/// A key goes down or up before every tick.
fn play(events: &mut Events, ticks: usize) {
    for n in 0..ticks {
        events.inject(key(n)).unwrap();
        while !matches!(block_on(events.next()), Event::Tick(_)) {}
    }
}

pub fn record(events: &mut Events, ticks: usize) -> Recording {
    let recorder = Recorder::in_memory(events, 0);
    play(events, ticks);
    recorder.finish()
}

fn replays(cases: &mut Cases) {
    cases.under(100, 100_000, "ticks");
    cases.time("a key and a tick, not recorded", |count| {
        batch(count, ticking, |events| play(events, count))
    });
    cases.time("the same with a `Recorder`", |count| {
        batch(count, ticking, |events| record(events, count))
    });
    let read = |call, read: fn(&Recording)| {
        cases.time(call, |count| {
            let recording = record(&mut ticking(), count);
            batch(count, || (), |()| read(&recording))
        });
    };
    read("`Recording::from_bytes`, per tick", |recording| {
        black_box(Recording::from_bytes(recording.as_bytes()).unwrap());
    });
    read("a replay, per tick", |recording| {
        let mut events = recording.events::<()>();
        while block_on(events.next()) != Event::ReplayEnd {}
    });
    read("`Ghost::tick`", |recording| {
        let mut ghost = Ghost::new(recording);
        while ghost.tick(|event, _| _ = black_box(event)) {}
    });
}

fn bindings(count: usize) -> Bindings<Act> {
    let mut bindings = Bindings::empty();
    let others = Key::ALL.iter().filter(|key| ![Key::A, Key::S, Key::D, Key::W].contains(key));
    let keys = [Key::A, Key::S, Key::D, Key::W].iter().chain(others).take(count);
    keys.zip(Act::ALL.iter().cycle()).for_each(|(&key, &act)| bindings.add(act, key));
    bindings
}

fn actions(cases: &mut Cases) {
    cases.under(4, 100, "bindings");
    let bound = |call, act: fn(&mut Events, &Actions<Act>)| {
        cases.time(call, |count| {
            let mut events = ticking();
            let actions = Actions::with_bindings(&mut events, bindings(count));
            play(&mut events, 1);
            each(|_| act(&mut events, black_box(&actions)))
        });
    };
    bound("a tap and two ticks through `Actions`", |events, _| play(events, 2));
    bound("the six queries of an action", |_, actions| {
        let act = Act::Left;
        black_box((actions.down(act), actions.held(act), actions.pressed(act)));
        black_box((actions.released(act), actions.presses(act), actions.ticks_held(act)));
    });
    bound("`Actions::vector`", |_, actions| {
        black_box(actions.vector(Act::Left, Act::Right, Act::Up, Act::Down));
    });
    cases.time("`to_toml` and `from_toml`, per binding", |count| {
        let both_ways = |from: &mut Bindings<Act>| Bindings::<Act>::from_toml(&from.to_toml());
        batch(count, || bindings(count), |from| both_ways(from).unwrap())
    });
}

fn buffer(cases: &mut Cases) {
    cases.under(10, 1000, "past presses");
    let ask = |call, ask: fn(&mut Buffer<Key>) -> bool| {
        cases.time(call, |count| {
            let mut events = ticking();
            let mut buffer = Buffer::keys(&mut events);
            play(&mut events, 2 * count);
            each(|_| ask(&mut buffer))
        });
    };
    // Asking for what is not there is both the usual case and the slowest.
    ask("`Buffer::take`", |buffer| buffer.take(Key::Space, 6));
    ask("`take_double`", |buffer| buffer.take_double(Key::Space, 15));
    ask("`take_sequence`", |buffer| buffer.take_sequence(&[Key::S, Key::D, Key::Space], 15));
}

fn text(cases: &mut Cases) {
    cases.under(20, 1000, "letters");
    let filled = |count| {
        let mut field = TextField::new(count + 1);
        field.set_text(&"déjà vu ".chars().cycle().take(count).collect::<String>());
        field
    };
    cases.time("`TextField`, left and right", |count| {
        let mut field = filled(count);
        each(|n| field.move_cursor([Motion::Left, Motion::Right][n % 2], false))
    });
    // These have to read the text: for the limit, or for its words.
    cases.time("`insert` and `delete`, per letter held", |count| {
        let mut field = filled(count);
        each(|_| (field.insert("é"), field.delete(Motion::Left))) / count as f64
    });
    cases.time("a move by a word, per letter held", |count| {
        let (mut field, motions) = (filled(count), [Motion::WordLeft, Motion::WordRight]);
        each(|n| field.move_cursor(motions[n % 2], false)) / count as f64
    });
    cases.time("`set_text`, per letter", |count| batch(count, || (), |()| filled(count)));
}
