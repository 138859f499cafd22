//! Two sessions, and a network in memory between them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use allegretto::netplay::{Link, NetInput, Options, PeerEvent, Session};
use allegretto::prelude::*;

/// The numbers of ggrs's kinds of message.
pub const INPUT: u8 = 2;
pub const INPUT_ACK: u8 = 3;
const QUALITY_REPORT: u8 = 4;
pub const QUALITY_REPLY: u8 = 5;
pub const CHECKSUM_REPORT: u8 = 6;

pub struct Network {
    pub now: u64,
    /// The least and the most ticks that a packet takes.
    pub delay: (u64, u64),
    pub loss: f64,
    /// Loses the messages by which ggrs times the round trip, since it does so by the real clock.
    pub untimed: bool,
    pub random: fastrand::Rng,
    /// For each side, its packets and when they arrive.
    pub waiting: [Vec<(u64, Vec<u8>)>; 2],
}

pub struct End(Rc<RefCell<Network>>, usize);

impl End {
    pub fn pair(seed: u64) -> (Rc<RefCell<Network>>, [End; 2]) {
        let (random, waiting) = (fastrand::Rng::with_seed(seed), Default::default());
        let network = Network { now: 0, delay: (0, 0), loss: 0.0, untimed: false, random, waiting };
        let network = Rc::new(RefCell::new(network));
        (network.clone(), [0, 1].map(|side| End(network.clone(), side)))
    }
}

impl Link for End {
    fn send(&mut self, packet: &[u8]) {
        let network = &mut *self.0.borrow_mut();
        let (_, kind): (u16, u8) = postcard::from_bytes(packet).unwrap();
        let timing = matches!(kind, QUALITY_REPORT | QUALITY_REPLY);
        if !(timing && network.untimed) && network.random.f64() >= network.loss {
            let due = network.now + network.random.u64(network.delay.0..=network.delay.1);
            network.waiting[1 - self.1].push((due, packet.to_vec()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let network = &mut *self.0.borrow_mut();
        let waiting = &mut network.waiting[self.1];
        let (_, packet) = waiting.remove(waiting.iter().position(|it| it.0 <= network.now)?);
        let length = packet.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet[..length]);
        Some(length)
    }
}

pub fn rate() -> Rate {
    Rate::hz(60).unwrap()
}

/// A world that any wrong, lost or moved input changes for good.
pub fn update<I: NetInput>(world: &mut u64, inputs: [I; 2]) {
    for byte in postcard::to_slice(&inputs, &mut [0; 128]).unwrap() {
        *world = (*world ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    }
}

pub struct Side<I: NetInput = u8> {
    pub session: Session<u64, I>,
    pub events: Events,
    pub news: Vec<PeerEvent>,
    /// Each confirmed tick's input, and the world after it.
    pub confirmed: Vec<([I; 2], u64)>,
    /// In how many ticks the logic did not run.
    pub stalls: u32,
}

impl<I: NetInput> Side<I> {
    pub fn new(link: impl Link, options: Options, world: u64) -> Self {
        let (mut events, _) = Events::simulated();
        events.clock().start(rate());
        let session = Session::new(link, options, world).unwrap();
        Side { session, events, news: Vec::new(), confirmed: Vec::new(), stalls: 0 }
    }

    pub fn tick(&mut self, input: I) {
        let mut stalled = true;
        self.news.extend(self.session.tick(&self.events.clock(), input, |world, inputs| {
            stalled = false;
            update(world, inputs);
        }));
        self.stalls += u32::from(stalled);
        for confirmed in self.session.confirmed() {
            self.confirmed.push((confirmed.inputs, *confirmed.world));
            assert_eq!(confirmed.tick, self.confirmed.len() as u64);
        }
    }
}

pub struct Pair<I: NetInput = u8> {
    pub network: Rc<RefCell<Network>>,
    pub sides: [Side<I>; 2],
}

impl<I: NetInput + std::fmt::Debug> Pair<I> {
    pub fn new(seed: u64, mut options: impl FnMut(usize) -> Options) -> Self {
        let (network, ends) = End::pair(seed);
        let sides = ends.map(|end| {
            let options = options(end.1);
            Side::new(end, options, 1)
        });
        Pair { network, sides }
    }

    /// With no timeout: ggrs sends again by the real clock, and these ticks are far faster.
    pub fn connected(seed: u64, delays: [usize; 2]) -> Self {
        let options = |side| Options::new(side, rate()).input_delay(delays[side]);
        let mut pair = Pair::new(seed, |side| options(side).timeout(Duration::MAX));
        pair.connect();
        pair
    }

    pub fn connect(&mut self) {
        self.run_until(|pair| pair.sides.iter().all(|side| !side.news.is_empty()));
        for side in &mut self.sides {
            assert_eq!(std::mem::take(&mut side.news), [PeerEvent::Connected]);
            side.stalls = 0;
        }
    }

    pub fn tick(&mut self, inputs: [I; 2]) {
        self.network.borrow_mut().now += 1;
        self.sides.iter_mut().zip(inputs).for_each(|(side, input)| side.tick(input));
    }

    /// Ticks with no input.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed().as_secs() < 30, "gave up waiting");
            self.tick([I::default(); 2]);
        }
    }

    /// Lets all input so far arrive, and checks each confirmed world against a plain run. It gives
    /// the confirmed input.
    #[track_caller]
    pub fn settle(&mut self) -> Vec<[I; 2]> {
        let ticks = self.sides[0].confirmed.len() + 200;
        self.run_until(|pair| pair.sides.iter().all(|side| side.confirmed.len() >= ticks));
        let [a, b] = self.sides.each_ref().map(|side| &side.confirmed[..ticks]);
        assert_eq!(a, b);
        let mut plain = 1;
        for &(inputs, world) in a {
            update(&mut plain, inputs);
            assert_eq!(world, plain);
        }
        let mut news = self.sides.iter().flat_map(|side| &side.news);
        assert_eq!(news.find(|it| !matches!(it, PeerEvent::Silent | PeerEvent::Resumed)), None);
        a.iter().map(|&(inputs, _)| inputs).collect()
    }
}
