//! Directions, motions, charge and standing still.

use allegretto::actions::TickInput;
use allegretto::buffer::{Dir, History, Motion};

use super::*;

const FIREBALL: Motion = Motion::QUARTER_CIRCLE_FORWARD;
const PUNCH: Act = Act::Fire;

struct Fighter {
    history: History<Act>,
    input: TickInput<Act>,
}

/// A fighter who has played `script`.
fn after(script: &str) -> Fighter {
    let history = History::new().with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    let mut fighter = Fighter { history, input: TickInput::default() };
    fighter.play(script);
    fighter
}

impl Fighter {
    /// Each word is a tick, or as many as follow its `x`. Its digit is a direction as on a keypad,
    /// and its `P` a tap of punch.
    fn play(&mut self, script: &str) -> &mut Fighter {
        for word in script.split_whitespace() {
            let (word, ticks) = word.split_once('x').unwrap_or((word, "1"));
            for _ in 0..ticks.parse().unwrap() {
                self.input = self.input.predict();
                let ways =
                    [(Act::Left, "147"), (Act::Right, "369"), (Act::Up, "789"), (Act::Down, "123")];
                for (action, digits) in ways {
                    self.input.hold(action, digits.contains(&word[..1]));
                }
                if word.ends_with('P') {
                    self.input.tap(PUNCH);
                }
                self.history.push(self.input);
            }
        }
        self
    }

    fn does(&mut self, motion: Motion) -> bool {
        self.history.take_motion(motion, PUNCH, 3)
    }

    fn dashes(&mut self) -> bool {
        self.history.take_motion(Motion::DASH_FORWARD, None, 1)
    }
}

#[test]
fn a_fireball_comes_out_of_a_long_crouch_but_not_of_a_crouching_punch() {
    for right in ["2x30 3x3 6x2 6P", "2 3 6P", "2x500 3 6 5 5P", "1x9 2 3 6 9P", "6x9 3 2 3 6P 5 5"]
    {
        assert!(after(right).does(FIREBALL), "{right}");
    }
    for wrong in ["2x5 3x3 3P", "6x5 3P", "2 3 6 3P", "2 5 6P", "6 3 2P", "2 3P 6", "2 3 6P 5x3"] {
        let mut fighter = after(wrong);
        assert!(!fighter.does(FIREBALL), "{wrong}");
        assert!(fighter.history.has(PUNCH, 9), "a miss uses nothing");
    }
}

#[test]
fn a_motion_has_exactly_its_ticks() {
    assert!(after("2 3x7 6x7 6P").does(FIREBALL));
    assert!(!after("2 3x7 6x8 6P").does(FIREBALL));
    assert!(after("2 3x7 6x8 6P").does(FIREBALL.within(16)));
    assert!(!after("2 3 6P").does(Motion::new(&[], 9)));
}

#[test]
fn real_keys_make_a_fireball_even_inside_one_tick() {
    let mut rig = Rig::new();
    let mut buffer =
        Buffer::new(&rig.actions).with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    rig.press(Key::S);
    (0..30).for_each(|_| _ = rig.tick());
    rig.press(Key::D).tap(Key::Space).tick();
    assert!(!buffer.has_motion(FIREBALL, Act::Jump, 1));
    rig.release(Key::D).press(Key::D).release(Key::S).tap(Key::Space).tick();
    assert!(buffer.take_motion(FIREBALL, Act::Jump, 1));
}

#[test]
fn a_motion_is_used_once() {
    let mut fighter = after("2 3 6P");
    assert!(fighter.history.has_motion(FIREBALL, PUNCH, 1) && fighter.does(FIREBALL));
    assert!(!fighter.history.has(PUNCH, 1));
    assert!(!fighter.play("6P").does(FIREBALL) && !fighter.play("5 6P").does(FIREBALL));
    assert!(fighter.play("5x3 2 3 6P").does(FIREBALL));
}

#[test]
fn each_of_the_usual_motions_is_found_and_mirrored() {
    for (motion, right, left) in [
        (FIREBALL, "2 3 6P", "2 1 4P"),
        (Motion::QUARTER_CIRCLE_BACK, "2 1 4P", "2 3 6P"),
        (Motion::DRAGON_PUNCH, "6x40 5 2 3P", "4 1 2 1P"),
        (Motion::HALF_CIRCLE_FORWARD, "4 1 2 3 6P", "6 3 2 1 4P"),
        (Motion::HALF_CIRCLE_BACK, "6 3 2 1 4P", "4 1 2 3 6P"),
        (Motion::CHARGE_BACK_FORWARD, "4x45 6P", "6x45 5 4P"),
    ] {
        assert!(after(right).does(motion) && !after(left).does(motion), "{right}");
        let mut turned = after(left);
        turned.history.set_facing(Side::Left);
        assert!(turned.does(motion), "{left}");
    }
}

#[test]
fn there_are_eight_directions_and_the_later_opposite_wins() {
    for (digit, x, y) in (0..9).map(|at| (at + 1, at % 3 - 1, 1 - at / 3)) {
        let direction = after(&digit.to_string()).history.direction();
        assert_eq!((direction.x(), direction.y()), (x, y));
    }
    let Fighter { mut history, mut input } = after("4");
    for (held, direction) in [(true, Dir::Forward), (false, Dir::Back)] {
        input = input.predict();
        input.hold(Act::Right, held);
        history.push(input);
        assert_eq!(history.direction(), direction);
    }
}

#[test]
fn a_charge_needs_its_time_and_a_diagonal_charges_both_ways() {
    let boom = Motion::CHARGE_BACK_FORWARD;
    assert!(!after("4x44 6P").does(boom) && !after("4x30 5 4x30 6P").does(boom));
    assert!(!after("4x45 5x12 6P").does(boom));
    assert!(after("4x20 1x25 6P").does(boom));
    let mut crouched = after("1x45 3P");
    assert!(crouched.does(boom) && !crouched.play("2 3P").does(boom));
    assert!(crouched.play("2x3 9P").does(Motion::CHARGE_DOWN_UP));
    // More taps than the history has room for.
    assert!(after("4Px200 6P").history.take_motion(boom, PUNCH, 1));
}

#[test]
fn a_dash_is_two_taps_and_nothing_else() {
    assert!(after("6x3 5x3 6").dashes());
    for wrong in ["6x30 5 6", "6 5 4 5 6", "6 3 6", "6 5x14 6", "6 5 6 6"] {
        assert!(!after(wrong).dashes(), "{wrong}");
    }
    let mut fighter = after("6 5 6");
    assert!(fighter.dashes() && !fighter.dashes() && !fighter.play("5 6").dashes());
    assert!(fighter.play("5 6").dashes());
    assert!(fighter.play("2 3P").does(Motion::DRAGON_PUNCH));
}

#[test]
fn nothing_grows_older_in_hit_stop() {
    let mut fighter = after("2x4");
    fighter.history.set_frozen(true);
    fighter.play("2x20");
    assert_eq!(fighter.history.ticks_held(Act::Down), 4);
    fighter.play("3x20 6P 5x20").history.set_frozen(false);
    assert!(fighter.play("5").does(FIREBALL));
}

#[test]
fn a_release_tells_how_long_the_press_lasted() {
    let mut history = after("8x7 5P").history;
    assert_eq!((history.held(Act::Up), history.ticks_held(Act::Up)), (false, 0));
    assert_eq!(
        [Act::Up, Act::Up, PUNCH].map(|it| history.take_release(it, 1)),
        [Some(7), None, Some(1)]
    );
    assert_eq!(after("8x7 5 5").history.take_release(Act::Up, 1), None);
}

#[test]
fn clearing_drops_motions_and_keeps_a_charge() {
    let mut fighter = after("2 3 6");
    fighter.history.clear();
    assert!(!fighter.play("6P").does(FIREBALL));
    fighter.play("4x45").history.clear();
    assert!(fighter.play("6P").does(Motion::CHARGE_BACK_FORWARD));
}

#[test]
fn a_buffer_that_is_made_late_knows_what_is_held() {
    let mut rig = Rig::new();
    rig.press(Key::D).tick();
    rig.press(Key::A).tick();
    let buffer =
        Buffer::new(&rig.actions).with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    assert_eq!((buffer.direction(), buffer.ticks_held(Act::Right)), (Dir::Back, 2));
    assert!(!buffer.has(Act::Left, 9));
}

#[test]
fn a_motion_may_start_in_the_direction_that_ended_the_last() {
    let mut fighter = after("2 3 6P");
    assert!(fighter.does(FIREBALL) && fighter.play("6x60 5 2 3P").does(Motion::DRAGON_PUNCH));
}
