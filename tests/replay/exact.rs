//! A replay gives the same events, times and input state.

use allegretto::PadRepeat;

use super::*;

/// Takes `count` events while a seeded player and game do all that they can to the queue.
fn live(events: &mut Events, clock: &VirtualClock, random: &mut Rng, count: usize) -> Vec<Seen> {
    let timer = events.timer(random.u64(..));
    timer.start(Rate::hz(7).unwrap());
    let step = |_| {
        match random.u8(..100) {
            0..35 => inject(events, (0..random.u8(1..4)).map(|_| random_input(random))),
            35..45 => clock.advance(Duration::from_nanos(random.u64(..5_000_000))),
            45 => clock.advance(ms(300)),
            46 => events.flush(),
            47 => events.age_input(),
            48 => {
                events.clock().stop();
                events.clock().resume();
            }
            49 => events.clock().start(Rate::hz(59.94).unwrap()),
            50 => events.inject(Preedit::new("你好".repeat(random.usize(..3)), 3)).unwrap(),
            51 => events
                .inject(Dropped::files(Point::default(), [random.char(..).to_string()]))
                .unwrap(),
            _ => {}
        }
        let event = block_on(events.next());
        seen(events, event)
    };
    (0..count).map(step).collect()
}

#[track_caller]
fn assert_same(played: &[Seen], original: &[Seen], seed: u64) {
    for (index, (played, original)) in played.iter().zip(original).enumerate() {
        assert_eq!(played, original, "event {index} of seed {seed}");
    }
    assert_eq!(played.len(), original.len(), "seed {seed}");
}

#[test]
fn from_any_moment_of_any_game_at_any_speed() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (mut events, clock) = ticking();
        events.set_pad_repeat(Some(PadRepeat::default()));
        live(&mut events, &clock, random, seed as usize * 2);
        let recorder = Recorder::in_memory(&mut events, seed);
        let original = live(&mut events, &clock, random, 200);
        let recording = Recording::from_bytes(recorder.finish().as_bytes()).unwrap();
        assert_eq!((recording.seed(), recording.is_complete()), (seed, true));
        assert_same(&watch(&mut recording.events()), &original, seed);

        // On a queue that ticks, and whose player keeps at it.
        let (mut events, _) = ticking();
        recording.replay().speed([1.0, 0.3, 8.0][seed as usize % 3]).start(&mut events);
        let (injector, mut noise) = (events.injector(), random.fork());
        events.observe(move |_| injector.inject(random_input(&mut noise)).is_ok());
        assert_same(&watch(&mut events), &original, seed);
    }
}

#[test]
fn after_a_pause() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let (mut events, clock) = ticking();
        let mut recorder = Recorder::in_memory(&mut events, seed);
        let before = live(&mut events, &clock, random, 100);
        recorder.pause(&mut events);
        live(&mut events, &clock, random, 100);
        recorder.resume(&mut events);
        let after = live(&mut events, &clock, random, 100);
        let played = watch(&mut recorder.finish().events());
        assert_same(&played[..100], &before, seed);
        assert_same(&played[played.len() - 100..], &after, seed);
    }
}

#[test]
fn a_recording_of_a_replay() {
    let (mut events, clock) = ticking();
    let recorder = Recorder::in_memory(&mut events, 0);
    let original = live(&mut events, &clock, &mut Rng::with_seed(1), 500);
    let first = recorder.finish();

    let (mut events, clock) = ticking();
    clock.advance(ms(100_000));
    let recorder = Recorder::in_memory(&mut events, 0);
    first.replay().start(&mut events);
    watch(&mut events);
    let second = recorder.finish();
    assert_same(&watch(&mut second.events()), &original, 1);
    assert!(second.duration() <= first.duration());
}

#[test]
fn a_state_with_everything_held() {
    let (mut events, _) = ticking();
    inject(&events, Key::ALL.iter().map(|&key| Input::key(key, true)));
    inject(&events, Button::ALL.iter().map(|&button| Input::Button(button, true)));
    inject(&events, (0..16).map(|id| Input::Touch(id, FingerPhase::Begin, Point::default())));
    for pad in 0..8 {
        inject(&events, PadButton::ALL.iter().map(|&button| Input::PadButton(pad, button, true)));
    }
    brief(&mut events, ms(35));
    let recording = Recorder::in_memory(&mut events, 0).finish();
    assert_eq!(recording.events::<()>().input(), events.input());
    assert_eq!(events.keyboard().ticks_held(Key::Unknown), 4);
}

#[test]
fn a_pause_hides_what_was_typed_and_leaves_no_key_stuck() {
    let (mut events, _) = ticking();
    let mut recorder = Recorder::in_memory(&mut events, 0);
    inject(&events, [Input::key(Key::LeftShift, true), Input::key(Key::LeftAlt, true)]);
    brief(&mut events, ms(10));
    recorder.pause(&mut events);
    assert!(recorder.is_paused());
    // With the clock stopped, nothing ages the taps away.
    events.clock().stop();
    inject(&events, [Input::key(Key::LeftShift, false)]);
    inject(&events, tap(Key::Semicolon));
    brief(&mut events, ms(60_000));
    recorder.resume(&mut events);
    events.clock().resume();
    brief(&mut events, ms(10));

    let recording = recorder.finish();
    assert!(!String::from_utf8_lossy(recording.as_bytes()).contains("Semicolon"));
    assert_eq!(recording.duration(), ms(20));
    let (mut events, _) = Events::simulated();
    recording.replay().start(&mut events);
    assert_eq!(
        brief(&mut events, ms(20)),
        "+LeftShift +LeftAlt t1 !LeftShift t2 ReplayEnd !LeftAlt"
    );
}

#[test]
fn numbers_that_overflow_leave_the_recording_readable() {
    let recording = record(|events| {
        inject(events, [f32::MIN, f32::MAX].map(|x| Input::PointerMoved(Point { x, y: 0.0 })));
        brief(events, ms(0));
    });
    let last = watch(&mut recording.events()).pop().unwrap().1;
    assert!(matches!(last, Event::MouseAxes(axes) if axes.dx == f32::MAX));
}

#[test]
fn a_replay_pastes_what_was_pasted_and_leaves_the_clipboard_alone() {
    let long = "€".repeat(50_000);
    let (mut events, _) = ticking();
    let recorder = Recorder::in_memory(&mut events, 0);
    block_on(events.next());
    for text in ["first", "", &long] {
        events.set_clipboard(text);
        assert_eq!(events.clipboard().unwrap_or_default(), text);
    }
    let recording = recorder.finish();

    events.set_clipboard("the player's own");
    recording.replay().start(&mut events);
    assert!(matches!(block_on(events.next()), Event::Tick(_)));
    events.set_clipboard("copied in the replay");
    let pasted = [(); 3].map(|()| events.clipboard());
    assert_eq!(pasted, [Some("first".into()), None, Some(long)]);
    assert_eq!(block_on(events.next()), Event::ReplayEnd);
    assert_eq!(events.clipboard().as_deref(), Some("the player's own"));
}
