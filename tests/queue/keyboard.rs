//! The key byte, repeats, modifiers and text.

use allegretto::{KeyByte, KeyInput};

use super::*;

#[test]
fn the_byte_follows_its_table() {
    let (mut events, _) = simulated();
    events.clock().start(hz(30.0));
    let mut step = |input: Option<bool>| {
        match input {
            Some(down) => inject(&events, [Input::key(Key::A, down)]),
            None => drop(until_tick(&mut events)),
        }
        drain(&mut events);
        events.keyboard().byte(Key::A)
    };
    assert_eq!(step(Some(true)), KeyByte::SEEN | KeyByte::RELEASED);
    assert_eq!(step(None), KeyByte::SEEN);
    assert_eq!(step(Some(false)), KeyByte::empty());
    assert_eq!(step(Some(true)), KeyByte::all());
    assert_eq!(step(Some(false)), KeyByte::RELEASED);
    assert_eq!(step(None), KeyByte::empty());
}

#[test]
fn ticks_held_lasts_into_the_tick_that_sees_the_release() {
    let (mut events, _) = simulated();
    events.clock().start(hz(30.0));
    let mut seen = Vec::new();
    for tick in 0..5 {
        if tick == 0 || tick == 3 {
            inject(&events, [Input::key(Key::X, tick == 0)]);
        }
        until_tick(&mut events);
        seen.push((events.keyboard().ticks_held(Key::X), events.keyboard().released(Key::X)));
    }
    assert_eq!(seen, [(1, false), (2, false), (3, false), (3, true), (0, false)]);
}

#[test]
fn state_changes_as_events_are_taken_and_not_by_peeking() {
    let (mut events, _) = simulated();
    inject(&events, tap(Key::A));
    let before = events.input().clone();
    assert!(matches!(events.peek(), Some(Event::KeyDown(_))));
    assert_eq!(*events.input(), before);
    assert!(events.drop_next());
    assert!(events.keyboard().held(Key::A), "its up is still in the queue");
    drain(&mut events);
    assert!(events.keyboard().pressed(Key::A) && !events.keyboard().held(Key::A));
    events.age_input();
    assert_eq!(*events.input(), before);
}

#[test]
fn starting_the_clock_forgets_taps_made_while_it_stood() {
    let (mut events, clock) = simulated();
    inject(&events, tap(Key::Enter));
    inject(&events, [Input::key(Key::Right, true)]);
    drain(&mut events);
    // This one is still in the queue at the start.
    inject(&events, tap(Key::Space));
    clock.advance(ms(1));
    events.clock().start(hz(60.0));
    inject(&events, tap(Key::X));
    until_tick(&mut events);
    assert_eq!(events.keyboard().all(Keyboard::pressed).collect::<Vec<_>>(), [Key::X]);
    assert_eq!(events.keyboard().all(Keyboard::down).collect::<Vec<_>>(), [Key::X, Key::Right]);
}

#[test]
fn a_second_down_repeats_and_a_lone_up_is_dropped() {
    let (mut events, _) = simulated();
    let (down, up) = (Input::key(Key::Down, true), Input::key(Key::Down, false));
    let shift = Input::key(Key::LeftShift, true);
    inject(&events, [up, down, down, down, up, up, shift, shift]);
    assert_eq!(brief(&mut events), "+Down *Down *Down -Down +LeftShift");
}

#[test]
fn shift_holds_until_both_keys_are_up() {
    let (mut events, _) = simulated();
    let keys = [
        (Key::LeftShift, true),
        (Key::RightShift, true),
        (Key::LeftShift, false),
        (Key::RightShift, false),
    ];
    for (at, (key, down)) in keys.into_iter().enumerate() {
        // As X11 reports them: from before the event.
        let mods = if at == 0 { Mods::empty() } else { Mods::SHIFT };
        inject(&events, [Input::Key(KeyInput { mods, ..KeyInput::new(key, down) })]);
    }
    let shifted = drain(&mut events).into_iter().map(|event| match event {
        Event::KeyDown(key) | Event::KeyUp(key) => key.mods == Mods::SHIFT,
        other => panic!("{other:?}"),
    });
    assert_eq!(shifted.collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn overlapping_unknown_keys_pair_up_and_keep_their_text() {
    let (mut events, _) = simulated();
    let key =
        |code, down, text| Input::Key(KeyInput { code, text, ..KeyInput::new(Key::Unknown, down) });
    inject(
        &events,
        [
            key(1, true, Some('é')),
            key(2, true, Some('😀')),
            key(1, false, None),
            key(2, false, None),
        ],
    );
    let all = drain(&mut events);
    let text = all.iter().filter_map(|event| match event {
        Event::KeyChar(typed) if !typed.repeat => typed.char,
        _ => None,
    });
    assert_eq!(text.collect::<String>(), "é😀");
    assert_eq!(all.iter().filter(|event| matches!(event, Event::KeyUp(_))).count(), 2);
}

#[test]
fn losing_the_focus_lets_go_and_then_shuts_keys_out() {
    let (mut events, _) = simulated();
    inject(
        &events,
        [Input::key(Key::W, true), Input::Button(Button::Left, true), Input::Focus(false)],
    );
    inject(&events, tap(Key::A));
    inject(&events, [Input::Focus(false), Input::Focus(true), Input::key(Key::W, false)]);
    assert_eq!(brief(&mut events), "+W +Left -W -Left SwitchOut SwitchIn");
}

#[test]
fn names_and_labels() {
    let (events, _) = simulated();
    assert!(Key::ALL.iter().all(|&key| Key::from_name(&key.name().to_uppercase()) == Some(key)));
    let labels = [Key::W, Key::Key0, Key::GraveAccent, Key::Space, Key::Kp1, Key::World1];
    assert_eq!(labels.map(|key| events.key_label(key)), ["W", "0", "`", "Space", "Kp1", "World1"]);
}
