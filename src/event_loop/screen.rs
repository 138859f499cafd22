//! The window's side of the loop: its backend, and when its frames are drawn and shown.

use std::sync::Arc;
use std::time::Duration;

use super::pacer::{Pace, Pacer};
use crate::platform::{self, Backend, Gamepads, Waiting};
use crate::queue::{Exposure, Head, Live};
use crate::timer::{Follow, Grid, Timers};
use crate::{Event, Time, WindowRequest};

/// The period of a display whose rate is unknown: 60 Hz.
const USUAL_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// Screen savers wait a minute or more.
const SCREEN_SAVER_RESET: Duration = Duration::from_secs(10);

/// What only a queue that gives `Redraw` has.
pub(super) struct Screen {
    pub backend: Box<dyn Backend>,
    pub gamepads: Option<Gamepads>,
    pub exposure: Arc<Exposure>,
    pub pacer: Pacer,
    /// The game has been given a `Redraw`, and its frame has not been shown.
    pub drawn: bool,
    /// `poll` has run dry, after which a macroquad loop shows its frame.
    pub between_frames: bool,
    pub continuous: bool,
    /// The game wants its clock to follow the display.
    pub follows: bool,
    vblank: Option<Time>,
    next_screen_saver_reset: Time,
}

impl Screen {
    pub fn new(backend: Box<dyn Backend>, exposure: Arc<Exposure>) -> Screen {
        let mut screen = Screen {
            backend,
            gamepads: None,
            exposure,
            pacer: Pacer::new(),
            drawn: false,
            between_frames: false,
            continuous: false,
            follows: false,
            vblank: None,
            next_screen_saver_reset: Time::ZERO,
        };
        screen.begin_frame();
        screen
    }

    pub fn begin_frame(&mut self) {
        self.between_frames = false;
        self.backend.begin_frame();
        let refresh = self.backend.refresh();
        (self.pacer.period, self.vblank) = (refresh.period.unwrap_or(USUAL_PERIOD), refresh.vblank);
    }

    /// Tells the clock which refreshes to follow.
    pub fn lead_clock(&self, timers: &Arc<Timers>) {
        let vblank = self.vblank.filter(|_| self.follows && !self.exposure.is_hidden());
        let step = self.pacer.period.as_nanos() as f64;
        let refreshes = vblank.map(|vblank| Grid { origin: vblank.as_nanos() as f64, step });
        timers.follow(refreshes.map(|refreshes| Follow { refreshes, lead: self.pacer.period / 4 }));
    }

    pub async fn show_frame(&mut self) {
        self.drawn = false;
        self.backend.end_frame();
        if self.backend.has_window() {
            platform::next_frame().await;
        }
        self.begin_frame();
    }

    /// Notes that the game is about to take `head`.
    #[inline]
    pub fn took(&mut self, head: &Head) {
        if !self.exposure.is_hidden() {
            self.pacer.took(&head.event);
        }
        // Desktops do not count a gamepad as the user being there.
        if matches!(head.event, Event::PadDown(_) | Event::PadStick(_) | Event::PadTrigger(_))
            && head.time >= self.next_screen_saver_reset
        {
            self.next_screen_saver_reset = head.time + SCREEN_SAVER_RESET;
            self.backend.request(WindowRequest::ResetScreenSaver);
        }
    }

    /// Whether to draw now, or to take `head` or wait.
    #[inline]
    pub fn pace<U>(&mut self, live: &Live<U>, head: Option<&Head>) -> Pace {
        let Screen { pacer, backend, exposure, continuous, .. } = self;
        if exposure.take_exposed() {
            pacer.request();
        }
        let waiting = backend.waiting();
        pacer.driven = waiting == Waiting::Impossible;
        pacer.continuous = waiting != Waiting::Wakes || (*continuous && !exposure.is_hidden());
        if !pacer.wants_frame() && head.is_none() {
            pacer.rest();
            return Pace::NotBefore(Time::NEVER);
        }
        pacer.decide(live.now(), head.map(|head| (head.time, &head.event)), || {
            let period = live.timers().with(|schedule| schedule.clock_period());
            period.map_or(Time::NEVER, |(_, next)| next)
        })
    }
}
