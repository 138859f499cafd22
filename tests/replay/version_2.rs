//! Version 2 of the format, pinned by a file that must never change.

use allegretto::{SavedLayer, Step};

use super::format::{SAMPLE as VERSION_1, file};
use super::*;

const SAMPLE: &[u8] = include_bytes!("version-2.rec");

/// A file of one block that holds the seed 7, `records`, and the end.
fn file_2(records: &[u8]) -> Vec<u8> {
    let mut bytes = file(&[&[&[0, 7], records, &[2]].concat()]);
    bytes[8] = 2;
    bytes
}

fn steps(mut events: Events<u8>) -> Vec<Step> {
    let (sender, steps) = std::sync::mpsc::channel();
    events.record_user_events();
    events.observe(move |step| sender.send(step.clone()).is_ok());
    while block_on(events.next()) != Event::ReplayEnd {}
    steps.try_iter().filter(|step| !matches!(step, Step::Event(_, Event::ReplayEnd))).collect()
}

/// Every kind of step and event: those of version 1, then the new ones.
fn every_step() -> Vec<Step> {
    let mut all = steps(Recording::from_bytes(VERSION_1).unwrap().events());
    let (at, time) = (Point { x: 1.0, y: 2.0 }, Time::from_nanos(2_000_000));
    let mut dropped = Dropped::files(at, ["é.png", "b.png"]);
    (dropped.files[1].bytes, dropped.text) = (Some(vec![1, 2]), Some("text".into()));
    let mut click = allegretto::MouseClick::new(Button::Left, 1.0, 2.0);
    (click.clicks, click.mods) = (2, Mods::SHIFT);
    let mut axes = allegretto::MouseAxes::default();
    (axes.pressure, axes.mods) = (0.5, Mods::CTRL);
    let mut typed = KeyChar::new(Key::CapsLock, None, Mods::empty());
    typed.logical = Key::Backspace;
    let events = [
        Event::MouseDown(click),
        Event::MouseAxes(axes),
        Event::KeyChar(typed),
        Event::DragEnter(at),
        Event::DragMove(at),
        Event::DragLeave,
        Event::Rescale(1.5),
        Event::Hidden,
        Event::Shown,
    ];
    all.extend(events.map(|event| Step::Event(time, event)));
    all.extend([
        Step::Layer(SavedLayer { name: "layer".into(), index: 1, bytes: vec![9] }.into()),
        Step::RecordingStart,
        Step::Preedit(Preedit::new("你h", 3)),
        Step::Event(time, Event::Preedit),
        Step::Dropped(dropped.into()),
        Step::Event(time, Event::Drop(at)),
        Step::User(vec![5]),
        Step::Event(time, Event::User(())),
    ]);
    all
}

struct List(std::vec::IntoIter<Step>);

impl allegretto::Feed for List {
    fn next(&mut self, _: Time) -> allegretto::Fed {
        self.0.next().map_or(allegretto::Fed::End, allegretto::Fed::Step)
    }
}

fn record_every_step() -> Recording {
    let (mut events, _) = Events::<u8>::simulated();
    events.play(List(every_step().into_iter()));
    let recorder = Recorder::in_memory(&mut events, 0xfeed);
    steps(events);
    recorder.finish()
}

#[test]
fn the_sample_plays_every_kind_of_step_and_is_what_is_written() {
    assert_eq!(steps(Recording::from_bytes(SAMPLE).unwrap().events()), every_step());
    assert_eq!(record_every_step().as_bytes(), SAMPLE);
}

#[test]
fn what_a_later_release_adds_is_passed_over_and_what_an_earlier_lacks_is_zero() {
    let key_down = |name: &[u8], rest: &[u8]| {
        let body = [&[3, name.len() as u8], name, rest].concat();
        [&[4, 20, body.len() as u8], &body[..]].concat()
    };
    let (new_event, new_step) = (vec![4, 20, 3, 99, 1, 2], vec![5, 2, 99, 1]);
    let (new_field, new_key) = (key_down(b"A", &[0x81, 1, 0, 42]), key_down(b"Hyper", &[0, 0]));
    let records = [new_event, new_step, new_field, new_key, key_down(b"B", &[])].concat();
    let played = watch(&mut Recording::from_bytes(&file_2(&records)).unwrap().events());
    let down = |key, mods| Event::KeyDown(allegretto::KeyEvent::new(key, mods));
    let expected = [
        (20, down(Key::A, Mods::SHIFT)),
        (30, down(Key::Unknown, Mods::empty())),
        (40, down(Key::B, Mods::empty())),
    ];
    assert_eq!(played.iter().map(|seen| (seen.0.as_nanos(), seen.1)).collect::<Vec<_>>(), expected);
}

#[test]
fn fuzzed_records_are_refused_or_play_sound_numbers_to_their_end() {
    let mut played = 0;
    for seed in 0..3000 {
        let (random, mut records) =
            (&mut Rng::with_seed(seed), SAMPLE[24..SAMPLE.len() - 1].to_vec());
        for _ in 0..random.u8(1..3) {
            let at = random.usize(..records.len() - 2);
            match random.bool() {
                true => records[at] = random.u8(..),
                false => records[at..at + 2].copy_from_slice(&[0x80, 0x7f]),
            }
        }
        if let Ok(recording) = Recording::from_bytes(&file_2(&records)) {
            let text = format!("{:?}", watch(&mut recording.events()).last());
            assert!(!text.contains("NaN") && !text.contains("inf,"), "seed {seed}");
            played += 1;
        }
    }
    assert!((300..2900).contains(&played), "{played} were readable");
}

#[test]
fn a_large_drop_is_recorded_whole() {
    let dropped = Dropped::text(Point::default(), "é".repeat(1 << 20));
    let recording = record(|events| {
        events.inject(dropped.clone()).unwrap();
        brief(events, ms(10));
    });
    assert!(watch(&mut recording.events())[0].3 == Some(dropped));
}

#[test]
fn the_input_state_goes_through_any_serde_format() {
    let (random, (mut events, _)) = (&mut Rng::with_seed(1), ticking());
    for _ in 0..300 {
        inject(&events, [random_input(random)]);
        block_on(events.next());
        let json = serde_json::to_string(events.input()).unwrap();
        assert_eq!(&serde_json::from_str::<InputState>(&json).unwrap(), events.input());
    }
    assert!(serde_json::from_str::<Key>("\"Spcae\"").unwrap_err().to_string().contains("Spcae"));
}
