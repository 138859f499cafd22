//! Moves, made with keys at a hand's speed.

use allegretto::prelude::*;

use crate::attacks::Attack;
use crate::fighter::{FULL_HEALTH, State};
use crate::sofa::Sofa;

impl Sofa {
    fn attack(&self, player: usize) -> Option<Attack> {
        match self.world().fighters[player].state {
            State::Attacking { attack, .. } => Some(attack),
            _ => None,
        }
    }

    fn damage(&self) -> [i32; 2] {
        self.world().fighters.map(|fighter| FULL_HEALTH - fighter.health)
    }

    /// Down, down and forward, forward, and a punch.
    fn quarter_circle(&mut self, [down, forward, punch]: [Key; 3], crouch: u64) {
        self.script.press(down).ticks(crouch).press(forward).ticks(2).release(down).ticks(2);
        self.script.tap(punch).ticks(1).release(forward);
    }
}

#[test]
fn a_quarter_circle_after_a_long_crouch_throws_a_fireball_from_either_side() {
    for (player, keys) in [(0, [Key::S, Key::D, Key::F]), (1, [Key::Down, Key::Left, Key::K])] {
        let mut sofa = Sofa::fighting();
        sofa.quarter_circle(keys, 30);
        assert_eq!(sofa.attack(player), Some(Attack::Fireball));
        sofa.script.ticks(80);
        assert_eq!([sofa.damage()[player], sofa.damage()[1 - player]], [0, 9]);
    }
}

#[test]
fn a_crouching_forward_punch_is_no_fireball() {
    let mut sofa = Sofa::fighting();
    sofa.script.press(Key::S).ticks(3).press(Key::D).ticks(3).tap(Key::F).ticks(1);
    assert_eq!(sofa.attack(0), Some(Attack::LowJab));
}

#[test]
fn the_uppercut_the_rush_and_the_dash_have_their_motions() {
    let mut sofa = Sofa::fighting();
    sofa.script.hold(Key::D, 3).press(Key::S).ticks(3).press(Key::D).ticks(2).tap(Key::F).ticks(1);
    assert_eq!(sofa.attack(0), Some(Attack::Uppercut));

    for (charge, attack) in [(60, Attack::Rush), (10, Attack::Kick)] {
        let mut sofa = Sofa::fighting();
        sofa.script.hold(Key::A, charge).press(Key::D).ticks(2).tap(Key::G).ticks(1);
        assert_eq!(sofa.attack(0), Some(attack));
    }

    let mut sofa = Sofa::fighting();
    sofa.script.hold(Key::D, 3).ticks(3).hold(Key::D, 2);
    assert_eq!(sofa.world().fighters[0].state, State::Dashing);
}

#[test]
fn a_tap_between_two_ticks_jumps() {
    let mut sofa = Sofa::fighting();
    sofa.script.tap(Key::W).ticks(1);
    assert_eq!(sofa.world().fighters[0].state, State::Jumping);
}

#[test]
fn all_stands_still_in_hit_stop_and_a_motion_made_in_it_makes_a_combo() {
    let mut sofa = Sofa::close_in();
    sofa.script.tap(Key::G);
    sofa.until(|world| world.hit_stop > 0);
    let places =
        |sofa: &Sofa| (sofa.world().fighters.map(|it| (it.x, it.age)), sofa.world().ticks_left);
    let before = places(&sofa);
    sofa.quarter_circle([Key::S, Key::D, Key::F], 1);
    sofa.until(|world| world.hit_stop == 0);
    assert_eq!(places(&sofa), before);
    sofa.script.ticks(1);
    assert_eq!(sofa.attack(0), Some(Attack::Fireball));
    sofa.until(|world| world.hit_stop > 0);
    assert_eq!((sofa.world().fighters[1].hits_taken, sofa.damage()), (2, [0, 19]));
}

#[test]
fn holding_back_guards_but_a_sweep_needs_a_low_guard() {
    for (sweep, low, damage) in [(false, false, 0), (true, false, 10), (true, true, 0)] {
        let mut sofa = Sofa::close_in();
        sofa.script.press(Key::Right).input(Input::key(Key::Down, low));
        sofa.script.input(Input::key(Key::S, sweep)).tap(Key::G);
        sofa.until(|world| world.hit_stop > 0);
        assert_eq!(sofa.damage(), [0, damage]);
    }
}

#[test]
fn two_punches_in_one_tick_both_land() {
    let mut sofa = Sofa::close_in();
    sofa.script.tap(Key::F).tap(Key::K).ticks(20);
    assert_eq!(sofa.damage(), [5, 5]);
}
