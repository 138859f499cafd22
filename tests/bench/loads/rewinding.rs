//! Going back in time: a seek in a recording, and a rollback.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use allegretto::netplay::{Link, Options, PeerEvent, Session};
use allegretto::prelude::*;
use allegretto::replay::Timeline;

use crate::breadth::{each, record, ticking};
use crate::figure;

const HOUR: usize = 216_000;
const ROLLBACK: usize = 8;

pub fn run() {
    let mut timeline = Timeline::new(&record(&mut ticking(), HOUR), 0_u64);
    let mut seek = |tick| *timeline.seek(tick as u64, |events, _, _| *events += 1);
    seek(HOUR);
    figure("seek", each(|n| seek(n * 7919 % HOUR)));
    let mut tick = versus();
    figure("tick", each(|turn| tick(turn % 2, 0)));
    figure("rollback", rollback());
}

type Packets = Rc<RefCell<VecDeque<Vec<u8>>>>;

/// What it sends, and what it receives.
struct Pipe(Packets, Packets);

impl Link for Pipe {
    fn send(&mut self, packet: &[u8]) {
        self.0.borrow_mut().push_back(packet.to_vec());
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let packet = self.1.borrow_mut().pop_front()?;
        buffer[..packet.len()].copy_from_slice(&packet);
        Some(packet.len())
    }
}

/// Two sides that have played for a while. It ticks one with an input, and counts its updates.
fn versus() -> impl FnMut(usize, u8) -> usize {
    let (there, back, mut events) = (Packets::default(), Packets::default(), ticking());
    let pipes = [(0, Pipe(there.clone(), back.clone())), (1, Pipe(back, there))];
    let mut sides = pipes.map(|(player, pipe)| {
        let options = Options::new(player, Rate::hz(60).unwrap()).input_delay(0);
        Session::new(pipe, options, 0_u64).unwrap()
    });
    let mut tick = move |side: usize, input| {
        let mut updates = 0;
        let event = sides[side].tick(&events.clock(), input, |world, [first, second]: [u8; 2]| {
            *world += u64::from(first + second);
            updates += 1;
        });
        assert!(matches!(event, None | Some(PeerEvent::Connected)), "{event:?}");
        updates
    };
    (0..2000).for_each(|turn| _ = tick(turn % 2, 0));
    tick
}

/// The best time of the tick in which one side learns that it guessed wrong eight times.
fn rollback() -> f64 {
    let mut tick = versus();
    let tries = (1..40).filter_map(|input| {
        (0..ROLLBACK).for_each(|_| _ = tick(0, 0));
        (0..=ROLLBACK).for_each(|_| _ = tick(1, input));
        let start = Instant::now();
        (tick(0, 0) > ROLLBACK).then(|| start.elapsed())
    });
    tries.min().as_ref().map(Duration::as_secs_f64).expect("no rollback was that deep")
}
