//! What a recording holds of actions, and what a replay leaves behind.

use allegretto::actions::{ActionState, Bindings};
use allegretto::replay::{Recorder, Recording};
use allegretto::{Fed, Feed, Step, TextInput, Time};

use super::*;

/// What `ask` says at each tick of a replay.
fn replayed<T>(recording: &Recording, ask: impl Fn(&Actions<Act>) -> T) -> Vec<T> {
    let mut events: Events = recording.events();
    let actions = Actions::new(&mut events);
    let ticks = std::iter::from_fn(|| events.poll()).filter(|it| matches!(it, Event::Tick(_)));
    ticks.map(|_| ask(&actions)).collect()
}

fn across(actions: &Actions<Act>) -> f32 {
    actions.axis(Act::Left, Act::Right)
}

#[test]
fn the_later_press_wins_though_both_came_before_the_recording() {
    for (stick_first, axis) in [(true, -1.0), (false, 1.0)] {
        let mut rig = Rig::new();
        rig.events.clock().stop();
        match stick_first {
            true => rig.axis(PadAxis::LeftX, 1.0).press(Key::A),
            false => rig.press(Key::A).axis(PadAxis::LeftX, 1.0),
        };
        let recorder = Recorder::in_memory(&mut rig.events, 0);
        rig.actions = Actions::new(&mut rig.events);
        rig.events.clock().resume();
        assert_eq!(across(rig.tick()), axis);
        assert_eq!(replayed(&recorder.finish(), across), [axis]);
    }
}

#[test]
fn the_later_press_wins_though_both_came_in_a_pause_of_the_recorder() {
    let mut rig = Rig::new();
    let mut recorder = Recorder::in_memory(&mut rig.events, 0);
    recorder.pause(&mut rig.events);
    rig.press(Key::D).press(Key::A);
    recorder.resume(&mut rig.events);
    assert_eq!(across(rig.tick()), -1.0);
    assert_eq!(replayed(&recorder.finish(), across), [-1.0]);
}

#[test]
fn a_replay_has_the_recorded_bindings_and_gives_the_players_back() {
    let mut rig = Rig::new();
    let recorder = Recorder::in_memory(&mut rig.events, 0);
    rig.actions.rebind(Act::Jump, Key::J);
    rig.actions.set_pads(&[]);
    rig.actions.hold(Act::Fire, true);
    rig.tap(Key::J).tick();
    rig.actions.listen(Act::Up);
    rig.actions.set_bindings(Bindings::empty());
    rig.tick();
    let recording = recorder.finish();

    let mut rig = Rig::new();
    recording.replay().start(&mut rig.events);
    // The game sets up as it always does, with the player's file.
    rig.actions.rebind(Act::Jump, Key::K);
    let own = rig.actions.bindings().clone();
    assert_eq!(rig.down(), [Act::Jump, Act::Fire]);
    rig.actions.rebind(Act::Jump, Key::L);
    assert_eq!(rig.actions.bindings(), &own);
    while block_on(rig.events.next()) != Event::ReplayEnd {}
    rig.tick();
    assert_eq!(rig.tap(Key::J).tap(Key::L).down(), []);
    assert_eq!(rig.tap(Key::K).pad(PadButton::DPadUp, true).down(), [Act::Up, Act::Jump]);
    assert_eq!(rig.actions.bindings(), &own);
}

#[test]
fn a_recording_outlives_a_change_to_the_enum() {
    mod later {
        use allegretto::prelude::*;
        allegretto::actions! { pub enum Act { Wave = [Key::V], Jump = [Key::Space] } }
    }
    let mut rig = Rig::new();
    let _buffer = Buffer::new(&rig.actions);
    rig.actions.rebind(Act::Jump, Key::J);
    rig.press(Key::A).tap(Key::J);
    let recorder = Recorder::in_memory(&mut rig.events, 0);
    rig.tap(Key::V).tick();

    let mut events: Events = recorder.finish().events();
    let actions = Actions::new(&mut events);
    let buffer = Buffer::new(&actions);
    while !matches!(events.poll().unwrap(), Event::Tick(_)) {}
    let (jump, wave) = (later::Act::Jump, later::Act::Wave);
    assert!(buffer.has_sequence(&[jump, wave], 1));
    assert_eq!(actions.tick_input().edges().count(), 4);
}

struct Steps(std::vec::IntoIter<Step>);

impl Feed for Steps {
    fn next(&mut self, _: Time) -> Fed {
        self.0.next().map_or(Fed::End, Fed::Step)
    }
}

#[test]
fn damaged_layers_do_no_harm() {
    let make = |events: &mut Events| {
        let actions = Actions::<Act>::new(events);
        let buffer =
            Buffer::new(&actions).with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
        let players = allegretto::players::Players::new(events, [Bindings::<Act>::default()]);
        (actions, buffer, players)
    };
    let mut rig = Rig::new();
    let kept = make(&mut rig.events);
    rig.actions = Actions::new(&mut Events::<()>::headless());
    rig.press(Key::S).tap(Key::D).pad(PadButton::South, true).axis(PadAxis::LeftX, -0.7);
    let (snapshot, mut random) = (rig.events.snapshot(), fastrand::Rng::with_seed(1));
    drop(kept);
    for _ in 0..1000 {
        let mut steps = snapshot.clone();
        for step in &mut steps {
            if let Step::Layer(saved) = step {
                let at = random.usize(..saved.bytes.len());
                let byte = random.u8(..);
                saved.bytes[at] = random.choice([0, 1, 40, 255, byte]).unwrap();
            }
        }
        steps.push(Step::Event(Time::ZERO, Event::SwitchOut));
        let (mut events, _) = Events::simulated();
        let (mut actions, mut buffer, mut players) = make(&mut events);
        events.play(Steps(steps.into_iter()));
        while let Some(event) = events.poll() {
            let (x, y) = actions.vector(Act::Left, Act::Right, Act::Up, Act::Down);
            assert!(x.abs() <= 1.0 && y.abs() <= 1.0);
            buffer.take_motion(allegretto::buffer::Motion::CHARGE_DOWN_UP, Act::Jump, u32::MAX);
            buffer.take_release(Act::Right, u32::MAX);
            let (heard, input) = (actions.captured(), actions.tick_input());
            drop(format!("{event:?}{heard:?}{input:?}{buffer:?}{:?}", players.captured()));
        }
        assert_eq!(actions.snapshot().bindings(), Bindings::default());
        assert!(!players.has_joined(0));
    }
    assert!(serde_json::from_str::<ActionState<Act>>("{}").is_err());
}

/// Makes a recording, and calls for the typing at some point.
type Way = fn(&mut Rig, &dyn Fn(&mut Rig)) -> Recording;

/// The bytes of a recording around which `word` was typed by `type_it`.
fn recording_of(word: &[Key], type_it: Way) -> Vec<u8> {
    let mut rig = Rig::new();
    let _layers = (Buffer::new(&rig.actions), Buffer::keys(&mut rig.events));
    let typing = |rig: &mut Rig| word.iter().for_each(|&key| _ = rig.tap(key));
    type_it(&mut rig, &typing).as_bytes().to_vec()
}

#[test]
fn no_history_spells_a_password_into_a_recording() {
    let ways: [Way; 4] = [
        |rig, typing| {
            typing(rig);
            rig.tick();
            rig.tick();
            Recorder::in_memory(&mut rig.events, 0).finish()
        },
        |rig, typing| {
            let mut recorder = Recorder::in_memory(&mut rig.events, 0);
            rig.events.clock().stop();
            recorder.pause(&mut rig.events);
            typing(rig);
            recorder.resume(&mut rig.events);
            recorder.finish()
        },
        |rig, typing| {
            let mut buffer = Buffer::new(&rig.actions);
            buffer.set_frozen(true);
            typing(rig);
            rig.tick();
            rig.tick();
            Recorder::in_memory(&mut rig.events, 0).finish()
        },
        |rig, typing| {
            let recorder = Recorder::in_memory(&mut rig.events, 0);
            rig.events.set_text_input(Some(TextInput::at(Default::default()).secret()));
            typing(rig);
            rig.events.set_text_input(None);
            let _late = Actions::<Act>::new(&mut rig.events);
            rig.actions.set_bindings(Bindings::default());
            rig.tick();
            recorder.finish()
        },
    ];
    for (way, type_it) in ways.into_iter().enumerate() {
        let (one, other) = ([Key::S, Key::A, Key::D, Key::X], [Key::W, Key::W, Key::Y]);
        assert_eq!(recording_of(&one, type_it), recording_of(&other, type_it), "way {way}");
    }
}
