//! The events that tell of the other side.

use allegretto::netplay::{Cause, Options, PeerEvent, Session};
use allegretto::prelude::*;

use crate::network::{End, Pair, Side, rate};

fn playing() -> Pair {
    let mut pair = Pair::new(0, |side| Options::new(side, rate()));
    pair.connect();
    (0..50).for_each(|n| pair.tick([n, n]));
    pair
}

/// How many ticks it takes until there is news, and the news.
fn next_news(side: &mut Side) -> (u32, PeerEvent) {
    let news = (1..10_000).find_map(|ticks| {
        side.tick(0);
        Some((ticks, side.news.pop()?))
    });
    news.expect("no news came")
}

#[test]
fn nobody_answers() {
    let (_, [end, _]) = End::pair(0);
    let mut side = Side::new(end, Options::new(0, rate()), 1);
    assert_eq!(next_news(&mut side), (30 * 60, PeerEvent::Gone(Cause::NoAnswer)));
    assert_eq!(*side.session.world(), 1);
}

#[test]
fn a_frozen_peer_is_silent_then_back_and_at_last_gone() {
    let mut pair = playing();
    let side = &mut pair.sides[0];
    assert_eq!((next_news(side).1, side.stalls), (PeerEvent::Silent, 30));
    pair.run_until(|pair| !pair.sides[0].news.is_empty());
    assert_eq!(pair.sides[0].news.pop(), Some(PeerEvent::Resumed));
    (0..20).for_each(|_| pair.tick([0, 0]));

    let side = &mut pair.sides[0];
    assert_eq!(next_news(side).1, PeerEvent::Silent);
    assert_eq!(next_news(side), (270, PeerEvent::Gone(Cause::TimedOut)));
    assert_eq!(side.events.clock().rate(), Some(rate()));
    let world = *side.session.world();
    (0..20).for_each(|n| pair.tick([n, n]));
    assert_eq!((*pair.sides[0].session.world(), &pair.sides[0].news[..]), (world, &[][..]));
}

#[test]
fn a_peer_that_leaves_is_told_at_once_after_all_its_input_is_played() {
    // Whether the side that stays is ahead of that input, level with it, or behind.
    for (leaver_ticks, stayer_ticks) in (0..6).flat_map(|n| [(n, 0), (0, n)]) {
        let [mut stayer, mut leaver] = playing().sides;
        (0..stayer_ticks).for_each(|_| stayer.tick(0));
        (0..leaver_ticks).for_each(|_| leaver.tick(0));
        leaver.tick(200);
        let both = leaver.session.confirmed_by_both();
        drop(leaver);
        let (ticks, news) = next_news(&mut stayer);
        assert!(ticks < 12 && news == PeerEvent::Gone(Cause::Left), "{news} after {ticks}");
        assert_eq!(stayer.confirmed.last().unwrap().0[1], 200);
        assert!(both > 45 && stayer.session.confirmed_by_both() >= both);
    }
}

#[test]
fn a_tick_is_not_confirmed_by_both_until_the_other_side_has_its_input() {
    let mut pair = playing();
    for _ in 0..10 {
        pair.sides[0].tick(0);
        pair.network.borrow_mut().waiting[1].clear();
        pair.sides[1].tick(0);
    }
    let [a, b] = &pair.sides;
    assert!(a.confirmed.len() > b.confirmed.len());
    assert_eq!(a.session.confirmed_by_both(), b.confirmed.len() as u64);
}

#[test]
fn worlds_that_differ_are_told_once_on_both_sides() {
    let (network, [a, b]) = End::pair(0);
    let sides = [(a, 0), (b, 1)].map(|(end, n)| Side::new(end, Options::new(n, rate()), n as u64));
    let mut pair = Pair::<u8> { network, sides };
    pair.connect();
    (0..200).for_each(|n| pair.tick([n, n]));
    let [a, b] = pair.sides.each_ref().map(|it| allegretto::netplay::checksum(&it.confirmed[29].1));
    assert_eq!(pair.sides[0].news, [PeerEvent::OutOfSync { tick: 30, local: a, remote: b }]);
    assert_eq!(pair.sides[1].news, [PeerEvent::OutOfSync { tick: 30, local: b, remote: a }]);
}

#[test]
fn two_sides_with_one_player_number_are_told_so() {
    for player in 0..2 {
        let mut pair = Pair::<u8>::new(0, |_| Options::new(player, rate()));
        pair.connect();
        (0..60).for_each(|_| pair.tick([0, 0]));
        for side in &pair.sides {
            assert_eq!(side.news, [PeerEvent::Gone(Cause::SamePlayer)]);
        }
    }
}

#[test]
fn bad_options_are_named() {
    for (options, cause) in [
        (Options::new(2, rate()), "no player 2"),
        (Options::new(0, rate()).input_delay(9), "delay of 9"),
        (Options::new(0, Rate::hz(0.5).unwrap()), "0.5 Hz"),
    ] {
        let (_, [end, _]) = End::pair(0);
        let error = Session::<u8, u8>::new(end, options, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
