//! A game and a player in front of a model monitor, on the virtual clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use allegretto::{Point, Time, VirtualClock, block_on, prelude::*};

/// What a swap costs when it does not wait, and what a tick's logic costs, in seconds.
const FLUSH: f64 = 0.0005;
const LOGIC: f64 = 0.0002;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swap {
    /// It waits until the frame before is shown, as Mesa's does.
    Queued,
    /// It waits until its own frame is shown.
    Strict,
    /// It never waits, and a refresh shows the newest frame.
    Mailbox,
    /// The display refreshes when a frame comes, though no faster than its rate.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stamps {
    /// Up to half a millisecond off, and now and then far more.
    Noisy,
    /// From a timer that has nothing to do with the display.
    Loose,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Monitor {
    pub hz: f64,
    /// The rate that the system states.
    pub stated: f64,
    /// The time of one refresh, in seconds.
    pub phase: f64,
    pub swap: Swap,
    pub stamps: Stamps,
    /// What a frame needs after its swap has returned, in seconds.
    pub unseen: f64,
    /// The share of swaps that a busy machine holds up, by as much as 4 ms.
    pub held_up: f64,
}

impl Monitor {
    pub fn new(hz: f64, swap: Swap) -> Monitor {
        let stamps = Stamps::Noisy;
        Monitor { hz, stated: hz.round(), phase: 0.0, swap, stamps, unseen: 0.0, held_up: 0.0 }
    }

    fn next_refresh(&self, time: f64) -> f64 {
        ((time - self.phase) * self.hz).ceil() / self.hz + self.phase
    }
}

/// The driver and the monitor.
pub struct Screen {
    pub monitor: Monitor,
    random: fastrand::Rng,
    /// When each frame is shown.
    shown: Vec<f64>,
}

/// How late a thread wakes.
fn wake_delay(random: &mut fastrand::Rng) -> f64 {
    -0.0001 * (1.0 - random.f64()).ln()
}

fn pass(clock: &VirtualClock, seconds: f64) {
    clock.advance(Duration::from_secs_f64(seconds.max(0.0)));
}

fn time(seconds: f64) -> Time {
    Time::from_nanos((seconds * 1e9) as u64)
}

impl Screen {
    fn swap(&mut self, clock: &VirtualClock) -> (Option<Duration>, Option<Time>) {
        let (monitor, period) = (self.monitor, 1.0 / self.monitor.hz);
        pass(clock, FLUSH * (0.8 + 0.4 * self.random.f64()));
        if monitor.held_up > 0.0 && self.random.f64() < monitor.held_up {
            pass(clock, 0.004 * self.random.f64());
        }
        let (now, before) = (clock.now().as_secs_f64(), self.shown.last().copied().unwrap_or(0.0));
        let ready = now + monitor.unseen;
        let shown = match monitor.swap {
            Swap::Variable => ready.max(before + period),
            Swap::Mailbox => monitor.next_refresh(ready),
            _ => monitor.next_refresh(ready.max(before + period / 2.0)),
        };
        self.shown.push(shown);
        let free = match monitor.swap {
            Swap::Strict => shown,
            Swap::Mailbox => now,
            _ => before,
        };
        if free > now {
            pass(clock, free - now + wake_delay(&mut self.random));
        }
        let latest = match monitor.swap {
            Swap::Variable => before,
            _ => monitor.next_refresh(clock.now().as_secs_f64()) - period,
        };
        let spread = if self.random.u32(..50) == 0 { 0.006 } else { 0.001 };
        let stamp = match monitor.stamps {
            Stamps::Noisy => Some(latest - 0.0005 + spread * self.random.f64()),
            Stamps::Loose => Some(now - period * self.random.f64()),
            Stamps::None => None,
        };
        (Some(Duration::from_secs_f64(1.0 / monitor.stated)), stamp.map(time))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub hz: f64,
    pub follow: bool,
    pub continuous: bool,
    /// What drawing takes, in seconds, and how much more every `spike_every` seconds.
    pub draw: f64,
    pub spike: f64,
    pub spike_every: f64,
    /// A spike waits for a frame that shows no new tick.
    pub spikes_between_ticks: bool,
    /// The mouse moves 500 times a second.
    pub mouse: bool,
}

pub const EXACT: Game = Game {
    hz: 60.0,
    follow: false,
    continuous: false,
    draw: 0.0,
    spike: 0.0,
    spike_every: 1.0,
    spikes_between_ticks: false,
    mouse: false,
};
pub const FOLLOWING: Game = Game { follow: true, ..EXACT };

/// A frame as the player sees it. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub shown: f64,
    /// When the queue said that it would show.
    pub expected: Option<f64>,
    pub count: u64,
    pub fraction: f32,
}

/// What happened in a stretch of play.
#[derive(Default)]
pub struct Seen {
    pub frames: Vec<Frame>,
    /// Each tick's deadline.
    pub ticks: Vec<Time>,
    /// From each key to the picture that shows it, in milliseconds.
    latencies: Vec<f64>,
    /// Ticks that stayed on screen most of a refresh too long or too short.
    pub hitches: usize,
}

impl Seen {
    pub fn key_to_picture(&self) -> f64 {
        assert!(self.latencies.len() > 20, "too few keys were shown");
        self.latencies.iter().sum::<f64>() / self.latencies.len() as f64
    }
}

pub struct Play {
    pub events: Events,
    pub screen: Rc<RefCell<Screen>>,
    pub game: Game,
    clock: VirtualClock,
    random: fastrand::Rng,
    next_key: f64,
    next_move: f64,
    next_spike: f64,
}

impl Play {
    /// Returns once the game has run for a few seconds.
    pub fn start(monitor: Monitor, game: Game, seed: u64) -> Play {
        let mut random = fastrand::Rng::with_seed(seed);
        let screen = Screen { monitor, random: random.fork(), shown: Vec::new() };
        let screen = Rc::new(RefCell::new(screen));
        let (driver, stated) = (screen.clone(), Rate::hz(monitor.stated).unwrap());
        let (mut events, clock) =
            Events::simulated_with_swap(stated, move |clock| driver.borrow_mut().swap(clock));
        pass(&clock, 0.05 * random.f64());
        events.set_continuous(game.continuous);
        events.clock().follow_display(game.follow);
        events.clock().start(Rate::hz(game.hz).unwrap());
        let (next_key, next_move, next_spike) = (0.1, 0.1, 0.0);
        let mut play =
            Play { events, screen, game, clock, random, next_key, next_move, next_spike };
        play.run(3.0);
        play
    }

    fn now(&self) -> f64 {
        self.clock.now().as_secs_f64()
    }

    fn next_input(&self) -> f64 {
        if self.game.mouse { self.next_key.min(self.next_move) } else { self.next_key }
    }

    /// Keys are noted with the time that they were due, even if the game was busy then.
    fn make_input(&mut self, keys: &mut Vec<f64>) -> bool {
        let (now, any) = (self.now(), self.next_input() <= self.now());
        if self.next_key <= now {
            keys.push(self.next_key);
            self.next_key = now + 0.02 + 0.06 * self.random.f64();
            for input in [Input::key(Key::Space, true), Input::key(Key::Space, false)] {
                self.events.inject(input).unwrap();
            }
        }
        if self.game.mouse && self.next_move <= now {
            self.next_move = now + 0.002;
            self.events.inject(Input::PointerNudged(Point { x: 1.0, y: 0.0 })).unwrap();
        }
        any
    }

    pub fn run(&mut self, seconds: f64) -> Seen {
        let (end, mut seen) = (self.now() + seconds, Seen::default());
        let (mut keys, mut drawn, mut ticks) = (Vec::new(), Vec::new(), Vec::new());
        let (mut unframed, mut extra_frame) = (false, false);
        while self.now() < end {
            unframed |= self.make_input(&mut keys);
            let (asked, frames) = (self.now(), self.screen.borrow().shown.len());
            // A deadline that is past ends the call just after the swap.
            let until = if extra_frame { Time::ZERO } else { time(self.next_input() + 1e-8) };
            let event = block_on(self.events.next_until(until));
            let swapped = self.screen.borrow().shown.len() > frames;
            // On X11, macroquad sees input only between frames, and gets one more to show it.
            if std::mem::take(&mut extra_frame) {
                self.events.inject(Input::Expose).unwrap();
            }
            if event.is_some()
                && self.now() > asked
                && (!swapped || self.events.time() == self.clock.now())
            {
                pass(&self.clock, wake_delay(&mut self.random));
            }
            match event {
                Some(Event::Tick(tick)) => {
                    seen.ticks.push(self.events.time());
                    ticks.push((tick.count, self.events.time().as_secs_f64()));
                    pass(&self.clock, LOGIC);
                }
                Some(Event::Redraw(redraw)) => {
                    let expected = self.events.frame_timing().unwrap().shows_at;
                    let index = self.screen.borrow().shown.len();
                    let count = self.events.clock().count();
                    let ticked = drawn.last().is_none_or(|&(_, _, last, _)| last != count);
                    drawn.push((index, expected, count, redraw.fraction));
                    extra_frame = std::mem::take(&mut unframed);
                    self.draw(ticked);
                }
                _ => {}
            }
        }
        let screen = self.screen.borrow();
        seen.frames.extend(drawn.into_iter().filter_map(|(index, expected, count, fraction)| {
            let (shown, expected) = (*screen.shown.get(index)?, expected.map(Time::as_secs_f64));
            Some(Frame { shown, expected, count, fraction })
        }));
        let shown = |count| {
            let first = seen.frames.partition_point(|frame| frame.count < count);
            seen.frames.get(first).map(|frame| frame.shown)
        };
        let ticks: Vec<_> =
            ticks.iter().filter_map(|&(count, due)| Some((due, shown(count)?))).collect();
        seen.latencies.extend(keys.iter().filter_map(|&key| {
            let (_, shown) = ticks.get(ticks.partition_point(|(due, _)| *due < key))?;
            Some((shown - key) * 1e3)
        }));
        let uneven = |pair: &&[(f64, f64)]| {
            (pair[1].1 - pair[0].1 - 1.0 / self.game.hz).abs() * screen.monitor.hz > 0.9
        };
        seen.hitches = ticks.windows(2).filter(uneven).count();
        seen
    }

    fn draw(&mut self, ticked: bool) {
        let mut cost = self.game.draw * (0.95 + 0.1 * self.random.f64());
        if self.now() >= self.next_spike && !(ticked && self.game.spikes_between_ticks) {
            self.next_spike = self.now() + self.game.spike_every;
            cost += self.game.spike;
        }
        pass(&self.clock, cost);
    }
}
