//! Packets that no honest peer sends, put straight into the network in memory.

use allegretto::netplay::Options;
use allegretto::netplay::PeerEvent::Connected;
use serde::Serialize;

use crate::allocator::allocations;
use crate::network::{CHECKSUM_REPORT, INPUT, INPUT_ACK, Pair, QUALITY_REPLY, rate};

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn message(magic: u16, kind: u8, body: impl Serialize) -> Vec<u8> {
    sealed(postcard::to_allocvec(&(magic, kind, body)).unwrap())
}

/// Gives side 0 a packet ahead of the true ones.
fn inject(pair: &Pair, packet: Vec<u8>) {
    pair.network.borrow_mut().waiting[0].insert(0, (0, packet));
}

/// The last packet on its way to side 0.
fn overheard(pair: &Pair) -> Option<Vec<u8>> {
    pair.network.borrow().waiting[0].last().map(|(_, packet)| packet.clone())
}

fn damage(packet: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let place = random.usize(..packet.len());
    match random.u8(..4) {
        0 => packet[place] ^= 1 << random.u8(..8),
        1 => packet[place] = packet[place].wrapping_add(random.u8(1..)),
        2 => packet.truncate(place),
        _ => drop(packet.splice(place..place, vec![255; random.usize(1..10)])),
    }
}

#[test]
fn noise_damaged_copies_and_an_earlier_sessions_packets_change_nothing() {
    let mut earlier = Pair::<u8>::new(0, |side| Options::new(side, rate()));
    let mut stale = Vec::new();
    for _ in 0..40 {
        earlier.tick([99, 99]);
        stale.extend(overheard(&earlier));
    }
    let Pair { network, sides } = earlier;
    drop(sides);
    stale.extend(network.borrow().waiting[0].iter().map(|(_, packet)| packet.clone()));

    let mut random = fastrand::Rng::with_seed(1);
    let mut pair = loop {
        // One session in 65,535 draws the same magic number, and cannot tell.
        let mut pair = Pair::<u8>::new(0, |side| Options::new(side, rate()));
        pair.tick([0, 0]);
        if overheard(&pair).unwrap()[..2] != stale[0][..2] {
            break pair;
        }
    };
    for tick in 0..600 {
        if let Some(mut packet) = overheard(&pair) {
            damage(&mut packet, &mut random);
            inject(&pair, packet);
        }
        let length = if tick % 100 == 0 { 65_000 } else { random.usize(..40) };
        inject(&pair, (0..length).map(|_| random.u8(..)).collect());
        inject(&pair, stale[tick * 7 % stale.len()].clone());
        pair.tick([1, 2]);
    }
    pair.sides.iter_mut().for_each(|side| assert_eq!(side.news.remove(0), Connected));
    let confirmed = pair.settle();
    assert!(confirmed.iter().filter(|&&inputs| inputs == [1, 2]).count() > 550);
    assert!(confirmed.iter().flatten().all(|&input| input <= 2));
}

#[test]
fn well_sealed_messages_that_would_break_ggrs_change_nothing() {
    let mut pair = Pair::<u8>::connected(0, [2, 2]);
    (0..40).for_each(|n| pair.tick([n, n]));
    let (magic, _) = postcard::take_from_bytes(&overheard(&pair).unwrap()).unwrap();
    let had = pair.sides[0].confirmed.len() as i32 - 1;
    let input = |gone: bool, last: i32, start: i32, ack: i32, bytes: &[u8]| {
        message(magic, INPUT, (vec![(false, 0), (gone, last)], false, start, ack, bytes))
    };
    // A literal run of three bytes: a length of 1, and the input.
    let one_frame = [6, 1, 0, 7];
    let packets = [
        // Runs that are cut short, or claim far too much.
        input(false, had, had, 0, &[0x80]),
        input(false, had, had, 0, &[0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f]),
        input(false, had, had, 0, &[0xfd, 0xff, 0x03].repeat(1000)),
        input(false, had, had, 0, &[0xff; 12]),
        // More frames than ggrs has room for, and frames past the end of the numbers.
        input(false, had + 299, had, 0, &one_frame.repeat(300)),
        input(false, had + 299, had, had + 299, &one_frame.repeat(300)),
        input(false, i32::MAX, i32::MAX, 0, &one_frame.repeat(2)),
        // A player who is said to have left long ago.
        input(true, had, had, 0, &one_frame),
        message(magic, INPUT_ACK, i32::MAX),
        message(magic, QUALITY_REPLY, 0u128),
        message(magic, CHECKSUM_REPORT, (0u128, i32::MIN)),
    ];
    pair.network.borrow_mut().delay = (3, 3);
    for packet in packets {
        (0..40).for_each(|_| inject(&pair, packet.clone()));
        let (_, largest) = allocations(|| pair.tick([1, 2]));
        assert!(largest <= 64 * 1024, "{largest} bytes for {packet:?}");
    }
    pair.settle();
    assert!(pair.sides[0].session.round_trip().is_none_or(|time| time.as_secs() <= 10));
}

/// Such a peer can spoil the match, as a cheat can. It cannot crash the game.
#[test]
fn a_peer_that_lies_at_random_causes_no_panic() {
    let mut confirmed = 0;
    for seed in 0..60 {
        let mut pair = Pair::<u8>::new(seed, |side| Options::new(side, rate()));
        let mut random = fastrand::Rng::with_seed(seed);
        let (_, largest) = allocations(|| {
            for tick in 0..100 {
                for _ in 0..tick % 8 {
                    let Some(mut packet) = overheard(&pair) else { break };
                    packet.truncate(packet.len() - 4);
                    if !packet.is_empty() {
                        damage(&mut packet, &mut random);
                    }
                    inject(&pair, sealed(packet));
                }
                pair.tick([tick, tick / 3]);
            }
        });
        assert!(largest <= 64 * 1024, "seed {seed}: {largest} bytes");
        confirmed += pair.sides[0].confirmed.len();
    }
    assert!(confirmed > 1000, "only {confirmed} ticks were tried");
}

#[test]
fn a_flood_cannot_hold_up_a_tick() {
    let mut pair = Pair::<u8>::connected(0, [2, 2]);
    (0..3000).for_each(|_| inject(&pair, vec![0; 8]));
    pair.tick([0, 0]);
    assert!(pair.network.borrow().waiting[0].len() > 1900);
    pair.settle();
}
