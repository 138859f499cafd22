//! Down, pressed and released.

use std::time::Duration;

use allegretto::actions::Bindings;
use allegretto::{KeyInput, PadRepeat};

use super::*;

#[test]
fn a_tap_or_a_click_of_no_length_is_down_for_one_tick() {
    let mut rig = Rig::new();
    rig.tap(Key::Space).tap(Key::Space);
    rig.input(Input::Button(Button::Left, true)).input(Input::Button(Button::Left, false));
    let actions = rig.tick();
    for action in [Act::Jump, Act::Fire] {
        assert!(actions.down(action) && actions.pressed(action) && actions.released(action));
        assert!(!actions.held(action));
        assert_eq!(actions.value(action), 1.0);
    }
    assert_eq!(actions.presses(Act::Jump), 2);
    assert_eq!(rig.down(), []);
}

#[test]
fn an_action_with_two_keys_lasts_until_both_are_up() {
    let mut rig = Rig::new();
    assert!(rig.press(Key::A).tick().pressed(Act::Left));
    assert!(!rig.press(Key::Left).tick().pressed(Act::Left));
    let actions = rig.release(Key::A).tick();
    assert!(actions.held(Act::Left) && !actions.released(Act::Left));
    assert_eq!(actions.ticks_held(Act::Left), 3);
    let actions = rig.release(Key::Left).tick();
    assert!(!actions.down(Act::Left) && actions.released(Act::Left));
}

#[test]
fn actions_age_when_the_keys_do() {
    let (mut events, _) = Events::<()>::simulated_with_display(Rate::hz(60).unwrap());
    let actions = Actions::new(&mut events);
    events.clock().start(Rate::hz(60).unwrap());
    events.inject(Input::key(Key::Space, true)).unwrap();
    while !matches!(block_on(events.next()), Event::Tick(_)) {}
    assert!(actions.pressed(Act::Jump));
    assert!(matches!(block_on(events.next()), Event::Redraw(_)));
    assert!(!actions.pressed(Act::Jump));
}

#[test]
fn starting_the_clock_forgets_taps_even_those_still_in_the_queue() {
    let mut rig = Rig::new();
    rig.events.clock().stop();
    rig.tap(Key::Space).press(Key::D).actions.tap(Act::Zoom);
    for down in [true, false] {
        rig.events.inject(Input::key(Key::W, down)).unwrap();
    }
    rig.clock.advance(Duration::from_millis(1));
    rig.events.clock().resume();
    assert_eq!(rig.down(), [Act::Right]);
    assert!(!rig.actions.pressed(Act::Right));
}

#[test]
fn losing_the_focus_or_a_pad_lets_go() {
    let mut rig = Rig::new();
    rig.press(Key::LeftShift).press(Key::A).pad(PadButton::South, true).axis(PadAxis::LeftY, 1.0);
    assert_eq!(rig.down(), [Act::Left, Act::Down, Act::Jump, Act::Sprint]);
    assert_eq!(rig.input(Input::Pad(0, false)).down(), [Act::Left, Act::Sprint]);
    assert_eq!(rig.input(Input::Focus(false)).down(), []);
}

#[test]
fn a_chord_hides_its_parts_and_needs_its_modifier_first() {
    let mut rig = Rig::new();
    assert_eq!(rig.press(Key::RightControl).press(Key::S).down(), [Act::Save]);
    assert_eq!(rig.release(Key::RightControl).down(), []);
    assert_eq!(rig.release(Key::S).press(Key::S).press(Key::LeftControl).down(), [Act::Down]);
    // No chord has Ctrl and D.
    assert_eq!(rig.release(Key::S).press(Key::D).down(), [Act::Right]);
}

#[test]
fn a_chord_of_plain_keys_or_pad_buttons_takes_any_order() {
    let mut rig = Rig::new();
    assert_eq!(rig.tap(Key::Q).tap(Key::E).down(), []);
    assert_eq!(rig.press(Key::E).tap(Key::Q).down(), [Act::Special]);
    assert_eq!(rig.press(Key::Q).release(Key::E).tap(Key::E).tick().presses(Act::Special), 2);
    rig.pad(PadButton::LeftShoulder, true).pad(PadButton::South, true);
    assert_eq!(rig.down(), [Act::Special]);
}

#[test]
fn modifiers_are_the_systems() {
    let mut rig = Rig::new();
    let sticky = |down| {
        Input::Key(KeyInput { mods: Mods::CTRL | Mods::SHIFT, ..KeyInput::new(Key::S, down) })
    };
    assert_eq!(rig.input(sticky(true)).input(sticky(false)).down(), [Act::Sprint, Act::Save]);
    assert_eq!(rig.down(), []);
    let caps = KeyInput { modifier: Some(Mods::CTRL), ..KeyInput::new(Key::CapsLock, true) };
    assert_eq!(rig.input(Input::Key(caps)).tap(Key::S).down(), [Act::Save]);
}

#[test]
fn each_notch_of_the_wheel_is_a_tap() {
    let mut rig = Rig::new();
    assert_eq!(rig.scroll(3.0).scroll(-1.0).tick().presses(Act::Zoom), 3);
    for _ in 0..9 {
        assert_eq!(rig.scroll(0.1).down(), []);
    }
    assert_eq!(rig.scroll(0.1).down(), [Act::Zoom]);
    // Turning back drops the fraction.
    assert_eq!(rig.scroll(-0.9).scroll(1.0).down(), [Act::Zoom]);
    assert_eq!(rig.scroll(f32::MAX).tick().presses(Act::Zoom), 256);
}

#[test]
fn game_code_holds_an_action_as_one_more_key() {
    let mut rig = Rig::new();
    rig.actions.hold(Act::Jump, true);
    rig.actions.hold(Act::Jump, true);
    assert_eq!(rig.tick().presses(Act::Jump), 1);
    assert!(rig.tap(Key::Space).tick().held(Act::Jump));
    rig.press(Key::Space).actions.hold(Act::Jump, false);
    assert!(rig.tick().held(Act::Jump));
    rig.release(Key::Space).actions.tap(Act::Fire);
    assert_eq!(rig.down(), [Act::Fire]);
    assert_eq!(rig.down(), []);
}

#[test]
fn a_menu_gets_one_event_for_each_press_and_repeat() {
    let (mut events, clock) = Events::<()>::simulated_with_display(Rate::hz(60).unwrap());
    let actions = Actions::new(&mut events);
    events.set_pad_repeat(Some(PadRepeat::default()));
    let mut count = |input, ms| {
        events.inject(input).unwrap();
        let (end, mut counts) = (clock.now() + Duration::from_millis(ms), (0, 0));
        while let Some(event) = block_on(events.next_until(end)) {
            counts.0 += u32::from(actions.pressed_by(Act::Up, &event));
            counts.1 += u32::from(actions.repeated_by(Act::Up, &event));
        }
        counts
    };
    assert_eq!(count(Input::key(Key::W, true), 50), (1, 1));
    assert_eq!(count(Input::key(Key::W, true), 50), (0, 1));
    assert_eq!(count(Input::key(Key::W, false), 50), (0, 0));
    assert_eq!(count(Input::PadButton(0, PadButton::DPadUp, true), 500), (1, 3));
}

#[test]
fn each_player_can_have_a_pad() {
    let mut rig = Rig::new();
    let south = |pad, down| Input::PadButton(pad, PadButton::South, down);
    rig.input(south(0, true)).input(south(1, true)).tick();
    assert!(rig.input(south(1, false)).tick().held(Act::Jump));
    rig.actions.set_pads(&[1]);
    assert_eq!(
        rig.axis(PadAxis::LeftX, 1.0).input(south(0, false)).input(south(0, true)).down(),
        []
    );
    assert_eq!(rig.input(south(1, true)).down(), [Act::Jump]);
}

#[test]
fn actions_made_late_know_what_is_held_and_in_which_order() {
    let mut rig = Rig::new();
    rig.press(Key::D).press(Key::LeftControl).tick();
    rig.press(Key::A).press(Key::S).tick();
    rig.tap(Key::Space).tap(Key::Space).release(Key::D).press(Key::Right);
    let late = Actions::<Act>::new(&mut rig.events);
    for _ in 0..2 {
        assert_eq!(format!("{:?}", rig.tick()), format!("{late:?}"));
        assert_eq!(late.axis(Act::Left, Act::Right), 1.0);
    }
    let in_a_tick = Actions::<Act>::new(&mut rig.events);
    assert_eq!(rig.tick().ticks_held(Act::Left), in_a_tick.ticks_held(Act::Left));
}

#[test]
fn an_action_with_one_key_always_agrees_with_that_key() {
    for seed in 0..50 {
        let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(seed));
        for _ in 0..200 {
            match random.u8(..9) {
                0..=3 => _ = rig.input(Input::key(Key::Space, random.bool())),
                4 => _ = rig.input(Input::Focus(random.u8(..4) > 0)),
                5 => rig.events.age_input(),
                6 => {
                    rig.events.clock().stop();
                    rig.events.clock().resume();
                }
                _ => _ = rig.tick(),
            }
            let (keys, actions, key, jump) =
                (rig.events.keyboard(), &rig.actions, Key::Space, Act::Jump);
            assert_eq!(
                (keys.down(key), keys.held(key), keys.released(key)),
                (actions.down(jump), actions.held(jump), actions.released(jump)),
                "seed {seed}"
            );
            assert_eq!(
                (keys.presses(key), keys.ticks_held(key)),
                (actions.presses(jump), actions.ticks_held(jump)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_click_or_the_wheel_knows_a_modifier_that_was_held_before_the_focus_came() {
    let (mut rig, mut bindings) = (Rig::new(), Bindings::default());
    bindings.set(Act::Special, [Modifier::Ctrl + Button::Left, Modifier::Ctrl + Wheel::Up]);
    rig.actions.set_bindings(bindings);
    let click = |down| Input::Button(Button::Left, down);
    assert_eq!(rig.input(Input::Mods(Mods::CTRL)).input(click(true)).down(), [Act::Special]);
    assert_eq!(rig.input(click(false)).scroll(1.0).down(), [Act::Special]);
    rig.input(Input::Mods(Mods::empty())).input(click(true)).input(click(false));
    assert_eq!(rig.scroll(1.0).down(), [Act::Fire, Act::Zoom]);
    // Shift has no up of its own here, and must not stick.
    rig.input(Input::Mods(Mods::SHIFT)).input(click(true)).input(click(false)).tick();
    assert_eq!(rig.down(), []);
}

#[test]
fn a_held_stick_repeats_the_way_it_leans_most() {
    let (mut events, clock) = Events::<()>::simulated();
    let actions = Actions::new(&mut events);
    events.set_pad_repeat(Some(PadRepeat::default()));
    let mut count = |axis, value, ms| {
        events.inject(Input::PadAxis(0, axis, value)).unwrap();
        let (end, mut counts) = (clock.now() + Duration::from_millis(ms), (0, 0));
        while let Some(event) = block_on(events.next_until(end)) {
            counts.0 += u32::from(actions.repeated_by(Act::Up, &event));
            counts.1 += u32::from(actions.repeated_by(Act::Right, &event));
        }
        counts
    };
    assert_eq!(count(PadAxis::LeftY, -0.9, 300), (1, 0));
    // A thumb that trembles does not start the delay again.
    assert_eq!(count(PadAxis::LeftY, -0.95, 200), (2, 0));
    assert_eq!(count(PadAxis::LeftX, 0.8, 500), (2, 1));
    count(PadAxis::LeftX, 0.0, 1);
    assert_eq!(count(PadAxis::LeftY, -0.3, 1000), (0, 0));
    assert_eq!(events.poll(), None);
}

#[test]
fn a_menu_goes_by_what_the_layout_makes_of_a_key_and_play_by_its_place() {
    let Rig { mut events, actions, .. } = Rig::new();
    let mut stroke = |key, down| {
        let input =
            KeyInput { modifier: None, logical: Some(Key::Left), ..KeyInput::new(key, down) };
        events.inject(Input::Key(input)).unwrap();
        let mut counts = (0, 0);
        while let Some(event) = events.poll() {
            counts.0 += u32::from(actions.pressed_by(Act::Left, &event));
            counts.1 += u32::from(actions.repeated_by(Act::Left, &event));
        }
        assert!(!actions.down(Act::Left));
        counts
    };
    assert_eq!(
        [true, true, false].map(|down| stroke(Key::CapsLock, down)),
        [(1, 1), (0, 1), (0, 0)]
    );
    // One has a binding of its own, and the other may be a second player's.
    assert_eq!([Key::Space, Key::Kp4].map(|key| stroke(key, true)), [(0, 0); 2]);
}

#[test]
fn actions_that_are_switched_off_get_nothing_of_a_menu() {
    let mut rig = Rig::new();
    let buffer = Buffer::new(&rig.actions);
    rig.press(Key::D).tap(Key::Space).actions.hold(Act::Fire, true);
    rig.actions.set_enabled(false);
    assert!(rig.actions.released(Act::Right) && !buffer.has(Act::Jump, 9));
    rig.press(Key::Space).axis(PadAxis::LeftY, 0.3).actions.tap(Act::Zoom);
    assert_eq!((rig.down(), rig.actions.value(Act::Down)), (vec![], 0.0));
    rig.actions.set_enabled(true);
    assert_eq!(rig.down(), []);
    assert_eq!(rig.release(Key::Space).tap(Key::Space).down(), [Act::Jump]);
}
