//! What the two sides agree on, whatever the network does.

use std::time::Duration;

use allegretto::netplay::{Options, checksum, sync_test};
use allegretto::prelude::*;
use allegretto::replay::{Recording, Timeline};

use crate::network::{Pair, rate, update};

/// The values in order, with each run as one.
fn changes(values: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut values: Vec<_> = [0].into_iter().chain(values).chain([0]).collect();
    values.dedup();
    values
}

#[test]
fn both_sides_confirm_every_change_of_input_through_delay_loss_and_outages() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pair = Pair::connected(seed, [random.usize(..=8), random.usize(..=8)]);
        pair.network.borrow_mut().delay = (2, 2 + seed);
        let mut given = vec![[0u8; 2]];
        for tick in 0..400 {
            pair.network.borrow_mut().loss = if tick % 200 > 180 { 1.0 } else { 0.1 };
            let last = given[tick];
            given.push(last.map(|value| if random.u8(..4) == 0 { random.u8(..) } else { value }));
            pair.tick(given[tick + 1]);
        }
        pair.network.borrow_mut().loss = 0.0;
        pair.run_until(|pair| pair.sides[0].confirmed.len() > 400);
        let confirmed = pair.settle();
        for (player, side) in pair.sides.iter().enumerate() {
            let of = |inputs: &[[u8; 2]]| changes(inputs.iter().map(|both| both[player]));
            assert_eq!(of(&confirmed), of(&given), "seed {seed}");
            assert!(side.stalls > 0 && side.session.rollbacks() > 0, "seed {seed}");
        }
    }
}

#[test]
fn a_slow_crystal_is_met_by_the_clocks_rate_and_not_by_stalls() {
    let mut pair = Pair::<u8>::new(0, |side| Options::new(side, rate()));
    pair.network.borrow_mut().untimed = true;
    pair.connect();
    pair.network.borrow_mut().delay = (3, 3);
    let (mut due, slowness) = ([Duration::ZERO; 2], [1.0, 1.008]);
    while pair.sides[0].confirmed.len() < 6000 {
        let next = usize::from(due[1] < due[0]);
        pair.network.borrow_mut().now = (due[next].as_secs_f64() * 60.0) as u64;
        let side = &mut pair.sides[next];
        side.tick(0);
        let rate = side.events.clock().rate().unwrap();
        assert!((58.79..61.21).contains(&rate.as_hz()), "{rate:?}");
        due[next] += rate.period().mul_f64(slowness[next]);
        assert_eq!(side.stalls, 0);
    }
    assert!((98.0..103.0).contains(&due[0].as_secs_f64()), "{due:?}");
}

#[test]
fn an_online_match_replays_and_seeks_from_its_file() {
    let mut pair = Pair::connected(0, [1, 2]);
    pair.network.borrow_mut().delay = (2, 6);
    (0..500u32).for_each(|tick| pair.tick([(tick / 7) as u8, (tick / 5) as u8]));
    for side in &pair.sides {
        let recording = Recording::from_bytes(side.session.recording(7).as_bytes()).unwrap();
        let ticks = side.confirmed.len() as u64;
        assert_eq!((recording.seed(), recording.ticks()), (7, ticks));
        assert!(recording.duration().abs_diff(rate().period() * ticks as u32).as_millis() < 1);
        let mut timeline = Timeline::with_user_events(&recording, 1);
        timeline.events().record_user_events();
        for tick in [ticks, 1, 333, 332, 16, 17] {
            let world = timeline.seek(tick, |world, event: Event<[u8; 2]>, _| {
                if let Event::User(inputs) = event {
                    update(world, inputs);
                }
            });
            assert_eq!(*world, side.confirmed[tick as usize - 1].1, "tick {tick}");
        }
    }
}

#[test]
fn the_sync_test_names_the_tick_that_reads_outside_the_world() {
    let inputs = || (1..=40u8).map(|n| [n, 0]);
    assert_eq!(sync_test(1, inputs(), update), Ok(()));
    for faulty in [1, 2, 20, 40] {
        let mut outside = 0;
        let result = sync_test(0u64, inputs(), |world, [n, _]| {
            outside += 1;
            *world += if n == faulty { outside } else { 1 };
        });
        assert_eq!(result.unwrap_err().tick, u64::from(faulty));
    }
}

#[test]
fn the_checksum_does_not_depend_on_the_width_of_a_number() {
    // The check value of CRC-32.
    assert_eq!(checksum(b"123456789"), 0xcbf4_3926);
    assert_eq!(checksum(&vec![300usize, 5]), checksum(&vec![300u32, 5]));
}

/// With the nudge of at most 2%, that keeps a match within 3% of real time.
#[test]
fn a_bad_network_stalls_at_most_one_tick_in_a_hundred() {
    let mut pair = Pair::<u8>::connected(0, [2, 2]);
    let mut network = pair.network.borrow_mut();
    (network.delay, network.loss) = ((2, 4), 0.05);
    drop(network);
    (0..600u32).for_each(|n| pair.tick([(n / 7) as u8, (n / 5) as u8]));
    assert!(pair.sides.iter().all(|side| side.stalls <= 6));
}
