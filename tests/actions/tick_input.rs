//! A tick's input as a small value.

use allegretto::actions::TickInput;
use allegretto::buffer::{History, Motion};

use super::steady::any_input;
use super::*;

#[test]
fn it_keeps_taps_their_order_and_analog_values() {
    let mut rig = Rig::new();
    rig.press(Key::W).tick();
    rig.tap(Key::Space).release(Key::W).press(Key::Space).axis(PadAxis::LeftX, -0.3);
    let input = rig.tick().tick_input();
    let edges = [(Act::Jump, true), (Act::Jump, false), (Act::Up, false), (Act::Jump, true)];
    assert!(input.edges().eq(edges));
    assert!(input.held(Act::Jump) && input.released(Act::Up) && !input.down(Act::Up));
    assert_eq!(input.presses(Act::Jump), 2);
    assert!((input.axis(Act::Left, Act::Right) + 0.3).abs() <= 0.5 / 255.0 + 1e-6);
    assert_eq!(size_of_val(&input), 16);
}

#[test]
fn it_agrees_with_the_actions_and_predicts_a_tick_without_input() {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(1));
    let mut buffer =
        Buffer::new(&rig.actions).with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    let mut history = History::new().with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    let mut last = TickInput::default();
    for _ in 0..3000 {
        let inputs = random.u8(..4);
        (0..inputs).for_each(|_| _ = rig.input(any_input(&mut random)));
        let actions = rig.tick();
        let input = actions.tick_input();
        history.push(input);
        for &act in Act::ALL {
            assert_eq!(
                (input.down(act), input.held(act), input.released(act), input.presses(act)),
                (actions.down(act), actions.held(act), actions.released(act), actions.presses(act))
            );
            assert!((input.value(act) - actions.value(act)).abs() <= 1.0 / 255.0);
            assert_eq!(history.take_double(act, 9), buffer.take_double(act, 9));
            assert_eq!(history.take_release(act, 2), buffer.take_release(act, 2));
            assert_eq!(history.ticks_held(act), buffer.ticks_held(act));
        }
        let dash = Motion::DASH_FORWARD;
        assert_eq!(history.take_motion(dash, None, 1), buffer.take_motion(dash, None, 1));
        assert_eq!(history.direction(), buffer.direction());
        // A flick may end short of the stick's rest, where its value is not that of the tap.
        if inputs == 0 && Act::ALL.iter().all(|&act| last.held(act) || !last.pressed(act)) {
            assert_eq!(input, last.predict());
        }
        last = input;
    }
}

#[test]
fn edges_that_do_not_fit_come_in_the_next_ticks() {
    let mut rig = Rig::new();
    rig.scroll(4.0).tap(Key::Space).press(Key::A);
    let first = rig.tick().tick_input();
    assert!(first.presses(Act::Zoom) == 4 && !first.down(Act::Jump) && !first.down(Act::Left));
    let second = rig.tick().tick_input();
    assert!(second.edges().eq([(Act::Jump, true), (Act::Jump, false), (Act::Left, true)]));

    // A spinning wheel loses notches rather than a key's tap.
    rig.scroll(200.0).tap(Key::Space).scroll(200.0);
    assert_eq!((0..5).map(|_| rig.tick().tick_input().presses(Act::Jump)).sum::<u32>(), 1);
    assert_eq!(rig.tick().tick_input().edges().count(), 0);
}

#[test]
fn a_bot_makes_the_same_value_as_a_device() {
    let mut rig = Rig::new();
    let mut bot = TickInput::default();
    bot.set_value(Act::Right, 0.75);
    bot.tap(Act::Jump);
    assert_eq!(bot, rig.axis(PadAxis::LeftX, 0.75).tap(Key::Space).tick().tick_input());
    bot = bot.predict();
    bot.hold(Act::Right, false);
    assert_eq!(bot, rig.axis(PadAxis::LeftX, 0.0).tick().tick_input());
    assert_eq!(bot.predict(), TickInput::default());
}

#[test]
fn two_ticks_as_one_lose_no_tap() {
    let mut first = TickInput::default();
    first.tap(Act::Jump);
    first.set_value(Act::Left, 0.6);
    let mut second = first.predict();
    second.hold(Act::Left, false);
    (0..4).for_each(|_| second.tap(Act::Zoom));
    let both = first.then(second);
    assert!(both.edges().take(4).eq([
        (Act::Jump, true),
        (Act::Jump, false),
        (Act::Left, true),
        (Act::Left, false)
    ]));
    assert_eq!((both.presses(Act::Zoom), both.value(Act::Left)), (2, 0.6));
}

#[test]
fn of_five_analog_values_the_nearest_to_a_key_is_rounded() {
    let (mut input, values) = (TickInput::default(), [0.2, 0.96, 0.4, 0.6, 0.8]);
    Act::ALL.iter().zip(values).for_each(|(&act, value)| input.set_value(act, value));
    assert_eq!(std::array::from_fn(|at| input.value(Act::ALL[at])), [0.2, 1.0, 0.4, 0.6, 0.8]);
}

#[cfg(feature = "serde")]
#[test]
fn any_bytes_give_an_error_or_a_value_that_can_be_used() {
    let (mut random, mut history) = (fastrand::Rng::with_seed(1), History::<Act>::new());
    let mut valid = 0;
    for _ in 0..5000 {
        let words = [(); 4]
            .map(|()| (0..4).fold(u32::MAX, |word, _| word & random.u32(..)) >> random.u32(..32));
        let bytes = postcard::to_allocvec(&words).unwrap();
        if let Ok(input) = postcard::from_bytes::<TickInput<Act>>(&bytes) {
            assert_eq!(postcard::to_allocvec(&input).unwrap(), bytes);
            history.push(input.then(input.predict()));
            assert!(Act::ALL.iter().all(|&act| history.held(act) == input.held(act)));
            valid += 1;
        }
    }
    assert!((500..4900).contains(&valid), "{valid}");
}
