//! Random games give the same answers live, replayed, after a seek, and from any snapshot.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;

use allegretto::actions::{ActionState, Bindings};
use allegretto::buffer::Motion;
use allegretto::players::Players;
use allegretto::replay::{Recorder, Recording, Timeline};
use allegretto::{PadRepeat, Step};
use fastrand::Rng;

use super::steady::any_input;
use super::*;

/// The keys on which the game changes its own layers.
const COMMANDS: [Key; 9] =
    [Key::F1, Key::F2, Key::F3, Key::F4, Key::F5, Key::F6, Key::F7, Key::F8, Key::F9];

struct Game {
    actions: Actions<Act>,
    buffer: Buffer<Act>,
    keys: Buffer<Key>,
    players: Players<Act>,
}

fn any_bindings(random: &mut Rng) -> Bindings<Act> {
    let mut bindings = Bindings::default();
    for _ in 0..random.u8(..3) {
        let key = random.choice([Key::A, Key::D, Key::Q, Key::Space]).unwrap();
        bindings.rebind(*random.choice(Act::ALL).unwrap(), key);
    }
    bindings
}

fn buffer_of(actions: &Actions<Act>) -> Buffer<Act> {
    Buffer::new(actions).with_directions(Act::Left, Act::Right, Act::Up, Act::Down)
}

fn ask(actions: &Actions<Act>, event: &Event, answers: &mut impl Hasher) {
    for &act in Act::ALL {
        (actions.down(act), actions.held(act), actions.released(act), actions.presses(act))
            .hash(answers);
        (actions.ticks_held(act), actions.value(act).to_bits()).hash(answers);
        (actions.pressed_by(act, event), actions.repeated_by(act, event)).hash(answers);
    }
    let (x, y) = actions.vector(Act::Left, Act::Right, Act::Up, Act::Down);
    (x.to_bits(), y.to_bits(), actions.tick_input(), actions.listening()).hash(answers);
}

impl Game {
    fn new(events: &mut Events, bindings: Bindings<Act>) -> Game {
        let second = bindings.clone().with_keys([(Act::Left, Key::Q), (Act::Jump, Key::J)]);
        let players = Players::new(events, [bindings.clone(), second]);
        let actions = Actions::with_bindings(events, bindings);
        Game { buffer: buffer_of(&actions), keys: Buffer::keys(events), actions, players }
    }

    /// Gives a digest of every answer, unless the event may be one that ends a recorder's pause.
    fn handle(&mut self, event: &Event) -> Option<u64> {
        let Game { actions, buffer, keys, players } = self;
        match *event {
            Event::KeyDown(down) => match down.key {
                Key::F1 => actions.listen(Act::Left),
                Key::F2 => actions.set_enabled(!actions.is_enabled() || down.mods.is_empty()),
                Key::F3 => actions.set_pads(if down.mods.is_empty() { &[0, 1] } else { &[1] }),
                Key::F4 => actions.hold(Act::Fire, !actions.held(Act::Fire)),
                Key::F5 => buffer.set_frozen(!down.mods.is_empty()),
                Key::F6 => *buffer = buffer_of(actions),
                Key::F7 => players.listen(1, Act::Right),
                Key::F8 => players.leave(0),
                Key::F9 => actions.tap(Act::Jump),
                _ => {}
            },
            Event::KeyUp(up) if up.forced => return None,
            Event::MouseUp(up) if up.forced => return None,
            Event::PadStick(to) if (to.x, to.y) == (0.0, 0.0) => return None,
            Event::PadTrigger(to) if to.value == 0.0 => return None,
            Event::PadUp(_) | Event::ReplayEnd | Event::Close => return None,
            _ => {}
        }
        let answers = &mut DefaultHasher::new();
        if let Some(heard) = actions.captured() {
            (heard.binding, heard.conflicts).hash(answers);
            actions.rebind(heard.action, heard.binding);
        }
        if let Some(heard) = players.captured() {
            (heard.binding, heard.conflicts).hash(answers);
            players.rebind(heard.player, heard.action, heard.binding);
        }
        ask(actions, event, answers);
        for player in 0..2 {
            ask(&players[player], event, answers);
            (players.has_joined(player), players.pad(player)).hash(answers);
        }
        format!("{:?}", players.poll()).hash(answers);
        for &act in Act::ALL {
            (buffer.take_double(act, 9), buffer.has(act, 40), buffer.ticks_held(act)).hash(answers);
            buffer.take_release(act, 3).hash(answers);
        }
        (buffer.direction(), buffer.take_motion(Motion::DASH_BACK, None, 2)).hash(answers);
        (keys.take_sequence(&[Key::A, Key::D], 30), keys.ticks_held(Key::S)).hash(answers);
        Some(answers.finish())
    }

    /// Checks that snapshots, stored and read back, follow the steps to the next event.
    fn next_event(
        &self,
        events: &mut Events,
        steps: &RefCell<Vec<Step>>,
        json: bool,
    ) -> Option<Event> {
        let before = (self.actions.snapshot(), self.buffer.snapshot());
        let mut copy = before.clone();
        (copy.0, copy.1) = match json {
            true => serde_json::from_str(&serde_json::to_string(&before).unwrap()).unwrap(),
            false => postcard::from_bytes(&postcard::to_allocvec(&before).unwrap()).unwrap(),
        };
        assert_eq!(copy, before);
        steps.borrow_mut().clear();
        let event = events.poll();
        for step in steps.borrow().iter() {
            copy.0.step(step);
            copy.0.changes().for_each(|change| copy.1.apply(change));
        }
        assert_eq!(copy, (self.actions.snapshot(), self.buffer.snapshot()));
        event
    }
}

/// Plays a game, and gives its recording and the answers at each recorded event.
fn play(seed: u64) -> (Recording, Vec<(Event, u64)>) {
    let ((mut events, clock), mut random) = (Events::simulated(), Rng::with_seed(seed));
    let steps = Rc::new(RefCell::new(Vec::new()));
    let seen = steps.clone();
    events.observe(move |step| {
        seen.borrow_mut().push(step.clone());
        true
    });
    let delay = Duration::from_millis(30);
    events.set_pad_repeat(Some(PadRepeat { delay, interval: delay }));
    if random.bool() {
        events.clock().start(Rate::hz(60).unwrap());
    }
    let mut game = Game::new(&mut events, any_bindings(&mut random));
    let (mut recorder, mut answers) = (None::<Recorder<_>>, Vec::new());
    for turn in 0..300 {
        if turn == seed % 60 {
            recorder = Some(Recorder::in_memory(&mut events, seed));
        }
        match (random.u8(..100), &mut recorder) {
            (0..2, Some(recorder)) => recorder.pause(&mut events),
            (2..8, Some(recorder)) => recorder.resume(&mut events),
            (8, _) => events.clock().stop(),
            (9..13, _) => events.clock().start(Rate::hz(random.u32(30..120)).unwrap()),
            // As from a file, which the replay knows nothing of.
            (13..15, _) => game.actions.set_bindings(any_bindings(&mut random)),
            (15..17, _) => game = Game::new(&mut events, any_bindings(&mut random)),
            (17, _) => {
                game.actions.set_bindings(any_bindings(&mut random));
                events.clock().start(Rate::hz(60).unwrap());
            }
            (18..20, _) => events.inject(Input::Focus(random.u8(..4) > 0)).unwrap(),
            (20..24, _) => events.inject(Input::Pad(random.u32(..3), random.bool())).unwrap(),
            (24..28, _) => {
                events.inject(Input::PadButton(1, PadButton::DPadUp, random.bool())).unwrap();
            }
            (28..38, _) => {
                let key = random.choice(COMMANDS).unwrap();
                events.inject(Input::key(key, true)).unwrap();
                events.inject(Input::key(key, false)).unwrap();
            }
            (38..60, _) => clock.advance(Duration::from_millis(17)),
            _ => events.inject(any_input(&mut random)).unwrap(),
        }
        loop {
            let event = match random.u8(..8) {
                0 => game.next_event(&mut events, &steps, random.bool()),
                _ => events.poll(),
            };
            let Some(event) = event else { break };
            let recorded = recorder.as_ref().is_some_and(|recorder| !recorder.is_paused());
            answers.extend(game.handle(&event).filter(|_| recorded).map(|it| (event, it)));
            // The next turn may come inside a tick's handler.
            if matches!(event, Event::Tick(_)) {
                break;
            }
        }
    }
    (recorder.unwrap().finish(), answers)
}

#[test]
fn every_answer_is_the_same_live_replayed_and_after_a_seek() {
    let mut compared = 0;
    for seed in 0..60 {
        let ((recording, live), mut random) = (play(seed), Rng::with_seed(!seed));
        compared += live.len();

        // The replay's game has other bindings, and is made before or after the replay starts.
        let (mut events, _) = Events::simulated();
        let own = any_bindings(&mut random);
        let early = random.bool().then(|| Game::new(&mut events, own.clone()));
        recording.replay().speed(f64::INFINITY).start(&mut events);
        let mut game = early.unwrap_or_else(|| Game::new(&mut events, own.clone()));
        let mut expected = live.iter().enumerate();
        while let Some(event) = events.poll().filter(|&event| event != Event::ReplayEnd) {
            if let Some(answers) = game.handle(&event) {
                let (at, expected) = expected.next().unwrap();
                assert_eq!(&(event, answers), expected, "seed {seed}, event {at}");
            }
            assert_eq!((game.actions.bindings(), game.players[0].bindings()), (&own, &own));
        }
        assert_eq!(expected.next(), None, "seed {seed}");
        assert_eq!(game.actions.snapshot().bindings(), own, "seed {seed}");

        let mut timeline = Timeline::new(&recording, 0);
        let mut game = Game::new(timeline.events(), own);
        for _ in 0..4 {
            timeline.seek(random.u64(..=recording.ticks()), |at: &mut usize, event, _| {
                if let Some(answers) = game.handle(&event) {
                    assert_eq!((event, answers), live[*at], "seed {seed}, event {at} after a seek");
                    *at += 1;
                }
            });
        }
    }
    assert!(compared > 5000, "{compared}");
}

#[test]
fn a_restored_snapshot_answers_as_the_original() {
    let mut rig = Rig::new();
    let mut buffer = Buffer::new(&rig.actions);
    rig.actions.rebind(Act::Jump, Key::J);
    rig.press(Key::D).press(Key::A).scroll(0.5).tap(Key::J);
    let (state, history): (ActionState<Act>, _) = (rig.actions.snapshot(), buffer.snapshot());

    let mut other = Rig::new();
    buffer = Buffer::new(&other.actions);
    other.actions.restore(&state);
    buffer.restore(&history);
    assert_eq!(other.actions.bindings(), rig.actions.bindings());
    assert_eq!(other.scroll(0.5).down(), [Act::Left, Act::Right, Act::Jump, Act::Zoom]);
    assert_eq!(other.actions.axis(Act::Left, Act::Right), -1.0);
    assert!(buffer.take_sequence(&[Act::Right, Act::Left, Act::Jump, Act::Zoom], 1));
}
