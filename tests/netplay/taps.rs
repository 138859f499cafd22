//! Presses in a `TickInput`, which last for one tick only.

use std::cell::Cell;

use allegretto::actions::TickInput;

use crate::network::Pair;

allegretto::actions! {
    enum Act {
        Hit = [],
        Duck = [],
    }
}

#[test]
fn taps_in_a_stall_all_arrive_in_order_and_leave_no_lag() {
    let mut pair = Pair::<TickInput<Act>>::connected(0, [2, 2]);
    let tap = |action| {
        let mut input = TickInput::default();
        input.tap(action);
        input
    };
    // The other side is frozen, so most of these come while the world stands still.
    let taps: Vec<_> = (0..60).map(|n| if n % 3 == 0 { Act::Duck } else { Act::Hit }).collect();
    taps.iter().for_each(|&action| pair.sides[0].tick(tap(action)));
    assert!(pair.sides[0].stalls > 40);
    let edges = pair.settle().into_iter().flat_map(|[input, _]| input.edges().collect::<Vec<_>>());
    let presses: Vec<_> = edges.filter(|edge| edge.1).map(|edge| edge.0).collect();
    assert_eq!(presses, taps);

    // With the backlog gone, a tap shows after the input delay alone.
    let seen = Cell::new(false);
    let [side, other] = &mut pair.sides;
    (0..8).for_each(|_| other.tick(TickInput::default()));
    for input in [tap(Act::Hit), TickInput::default(), TickInput::default()] {
        assert!(!seen.get());
        let watch = |_: &mut u64, [own, _]: [TickInput<Act>; 2]| seen.set(own.pressed(Act::Hit));
        side.session.tick(&side.events.clock(), input, watch);
    }
    assert!(seen.get());
}

#[test]
fn a_press_is_not_guessed_to_come_again() {
    let mut pair = Pair::<TickInput<Act>>::connected(0, [0, 0]);
    pair.network.borrow_mut().delay = (4, 4);
    let mut press = TickInput::default();
    press.hold(Act::Hit, true);
    for tick in 0..30 {
        pair.tick([if tick == 0 { press } else { press.predict() }, TickInput::default()]);
    }
    assert_eq!(pair.sides[1].session.rollbacks(), 1);
}
