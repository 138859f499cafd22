//! How evenly the ticks of a 60 Hz clock reach a simulated screen.

use std::f64::consts::TAU;
use std::time::Duration;

use allegretto::{Event, Events, Rate, block_on};

use crate::bench::Bench;
use crate::measure::{Bound::*, Report, Unit::*};
use crate::samples::Figures;
use crate::subject::Subject::*;

const HZ: f64 = 60.0;
const MINUTES: f64 = 20.0;
const NOISE: f64 = 0.001;
const DRAWING: f64 = 0.0005;

struct Screen {
    hz: f64,
    /// Shows a frame when it comes, though no faster than `hz`.
    variable: bool,
    random: fastrand::Rng,
    last_shown: f64,
    /// When each tick's result first appeared.
    ticks_shown: Vec<f64>,
}

impl Screen {
    fn new(hz: f64, variable: bool) -> Self {
        let random = fastrand::Rng::with_seed(1);
        Self { hz, variable, random, last_shown: 0.0, ticks_shown: Vec::new() }
    }

    /// How late a thread wakes: normal around 2σ, since it cannot be early.
    fn delay(&mut self) -> f64 {
        let radius = (-2.0 * (1.0 - self.random.f64()).ln()).sqrt();
        (NOISE * (2.0 + radius * (TAU * self.random.f64()).cos())).max(0.0)
    }

    /// Draws the state after `ticks`, waits for the refresh, and returns the time of waking.
    fn show(&mut self, now: f64, ticks: usize) -> f64 {
        let drawn = now + DRAWING;
        self.last_shown = match self.variable {
            true => drawn.max(self.last_shown + 1.0 / self.hz),
            false => (drawn * self.hz).ceil() / self.hz,
        };
        self.ticks_shown.resize(ticks, self.last_shown);
        self.last_shown + self.delay()
    }

    fn is_on(&self) -> bool {
        self.last_shown < MINUTES * 60.0
    }

    /// Ticks that stay on screen most of a refresh too long or too short. On a display of about
    /// 60 Hz, these are the frames with no tick or two.
    fn hitches_a_minute(&self) -> f64 {
        let uneven = |pair: &&[f64]| (pair[1] - pair[0] - 1.0 / HZ).abs() * self.hz > 0.75;
        self.ticks_shown.windows(2).filter(uneven).count() as f64 / MINUTES
    }

    /// Whole ticks behind or ahead at the end, apart from the one or two on their way.
    fn drift(&self) -> f64 {
        ((self.last_shown * HZ - self.ticks_shown.len() as f64).abs().floor() - 2.0).max(0.0)
    }
}

fn accumulator(mut screen: Screen) -> Screen {
    let mut now = 0.0;
    while screen.is_on() {
        now = screen.show(now, (now * HZ) as usize);
    }
    screen
}

fn queue(mut screen: Screen, continuous: bool) -> Screen {
    let (mut events, clock) = Events::<()>::simulated_with_display(Rate::hz(screen.hz).unwrap());
    events.set_continuous(continuous);
    events.clock().start(Rate::hz(HZ).unwrap());
    let mut ticks = 0;
    while screen.is_on() {
        let asked = clock.now();
        let event = block_on(events.next());
        if clock.now() > asked {
            clock.advance(Duration::from_secs_f64(screen.delay()));
        }
        match event {
            Event::Tick(_) => ticks += 1,
            Event::Redraw(_) => {
                let now = clock.now().as_secs_f64();
                clock.advance(Duration::from_secs_f64(screen.show(now, ticks) - now));
            }
            _ => {}
        }
    }
    screen
}

pub fn cadence(_: &Bench) -> Report {
    let mut report = Report::default();
    let mut drift = 0.0;
    // The rates force 3.6 hitches a minute at 59.94 Hz, and 7.2 at 119.88 Hz.
    for (name, hz, variable, goal) in [
        ("59.94 Hz", 59.94, false, 5.0),
        ("119.88 Hz", 119.88, false, 10.0),
        ("144 Hz", 144.0, false, 5.0),
        ("variable to 144 Hz", 144.0, true, 5.0),
    ] {
        let plain = accumulator(Screen::new(hz, variable)).hitches_a_minute();
        for (mode, continuous) in [("", false), (", continuous", true)] {
            let screen = queue(Screen::new(hz, variable), continuous);
            drift += screen.drift();
            let figures = [(Allegretto, screen.hitches_a_minute()), (Macroquad, plain)];
            let what = format!("hitches a minute, {name}{mode}");
            report.add(&what, Count, figures.into()).at_most(Fixed(goal));
        }
    }
    report.add("ticks of drift", Count, Figures::from([(Allegretto, drift)])).none();
    report
}
