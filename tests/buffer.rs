//! The input buffer.

use allegretto::block_on;
use allegretto::buffer::MAX_PRESSES;
use allegretto::prelude::*;

allegretto::actions! {
    enum Act { Down = [Key::S], Right = [Key::D], Punch = [Key::J], Jump = [Key::Space] }
}

const FIREBALL: &[Act] = &[Act::Down, Act::Right, Act::Punch];

fn game() -> (Events, Actions<Act>, Buffer<Act>) {
    let (mut events, _) = Events::simulated();
    let actions = Actions::new(&mut events);
    let buffer = Buffer::new(&actions);
    events.clock().start(Rate::hz(60).unwrap());
    (events, actions, buffer)
}

/// Taps the key of each character, and goes on to the next tick's handler at each dot.
fn play(events: &mut Events, script: &str) {
    for char in script.chars() {
        if char == '.' {
            while !matches!(block_on(events.next()), Event::Tick(_)) {}
            continue;
        }
        let key = Key::ALL.iter().find(|key| key.us_char() == Some(char)).unwrap();
        for down in [true, false] {
            events.inject(Input::key(*key, down)).unwrap();
        }
        while events.drop_next() {}
    }
}

/// The buffer of a new game, after `script`.
fn after(script: &str) -> Buffer<Act> {
    let (mut events, _actions, buffer) = game();
    play(&mut events, script);
    buffer
}

#[test]
fn a_press_waits_for_exactly_so_many_ticks() {
    assert!(after(" .").has(Act::Jump, 1));
    assert!(!after(" .").has(Act::Jump, 0));
    assert!(!after(" ..").has(Act::Jump, 1));
    assert!(after(" ......").take(Act::Jump, 6));
    assert!(!after(" .......").take(Act::Jump, 6));
    assert!(after(" .......").take(Act::Jump, u32::MAX));
}

#[test]
fn each_press_is_used_once_oldest_first() {
    let mut buffer = after(" .. j.");
    assert!(buffer.take(Act::Jump, 6));
    assert!(buffer.take(Act::Jump, 1));
    assert!(!buffer.take(Act::Jump, 6));
    assert!(buffer.has(Act::Punch, 1));
}

#[test]
fn holding_a_key_is_one_press() {
    let (mut events, _actions, mut buffer) = game();
    for pressed in [true, false, false] {
        events.inject(Input::key(Key::Space, true)).unwrap();
        play(&mut events, ".");
        assert_eq!(buffer.take(Act::Jump, 6), pressed);
    }
}

#[test]
fn a_double_tap_is_two_presses_close_together() {
    assert!(after("dd.").take_double(Act::Right, 1));
    assert!(after("d...d.").take_double(Act::Right, 4));
    assert!(!after("d....d.").take_double(Act::Right, 4));
    let mut thrice = after("d.d.d.");
    assert!(thrice.take_double(Act::Right, 9) && !thrice.take_double(Act::Right, 9));
}

#[test]
fn a_sequence_needs_its_true_order_even_inside_one_tick() {
    assert!(after("sdj.").take_sequence(FIREBALL, 1));
    for wrong in ["sjd.", "dsj.", "djs.", "jsd.", "jds."] {
        let mut buffer = after(wrong);
        assert!(!buffer.take_sequence(FIREBALL, 1), "{wrong}");
        assert!(buffer.has(Act::Down, 1), "a miss uses nothing");
    }
    assert!(!after("s...d.j.").has_sequence(FIREBALL, 4));
    assert!(!after("sdj.").has_sequence(&[], 4));
}

#[test]
fn a_sequence_uses_its_own_presses_and_no_others() {
    let mut buffer = after("d.s. .d.j.");
    assert!(buffer.take_sequence(FIREBALL, 9));
    assert!(!buffer.has(Act::Punch, 9) && !buffer.has(Act::Down, 9));
    assert!(buffer.has_sequence(&[Act::Right, Act::Jump], 9));
    buffer.forget(Act::Right);
    assert!(!buffer.has(Act::Right, 9) && buffer.has(Act::Jump, 9));
    buffer.clear();
    assert!(!buffer.has(Act::Jump, 9));
}

#[test]
fn presses_from_a_menu_do_not_reach_the_game() {
    let (mut events, _actions, buffer) = game();
    let keys = Buffer::keys(&mut events);
    events.clock().stop();
    play(&mut events, " ");
    assert!(buffer.has(Act::Jump, 6) && keys.has(Key::Space, 6));
    events.clock().resume();
    play(&mut events, ".");
    assert!(!buffer.has(Act::Jump, 6) && !keys.has(Key::Space, 6));
}

#[test]
fn keys_can_be_buffered_without_actions() {
    let (mut events, ..) = game();
    let keys = Buffer::keys(&mut events);
    play(&mut events, "i.dd.q.d.");
    let code = [Key::I, Key::D, Key::D, Key::Q, Key::D];
    assert!(keys.has_sequence(&code, 4) && !keys.has_sequence(&code, 3));
}

#[test]
fn a_full_buffer_drops_its_oldest_press() {
    let (_events, mut actions, buffer) = game();
    actions.tap(Act::Jump);
    (1..MAX_PRESSES).for_each(|_| actions.tap(Act::Punch));
    assert!(buffer.has(Act::Jump, 1));
    actions.tap(Act::Down);
    assert!(!buffer.has(Act::Jump, 1) && buffer.has(Act::Down, 1));
}
