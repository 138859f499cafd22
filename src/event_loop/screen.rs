//! The window's side of the loop: its backend, and when its frames are drawn and shown.

mod history;
mod overlay;

use std::sync::Arc;
use std::time::Duration;

use super::pacer::{NextTick, Pace, Pacer};
use super::upkeep::Upkeep;
use crate::platform::{self, Backend, Gamepads, Waiting};
use crate::queue::{Exposure, Head, Queue};
use crate::timer::Timers;
use crate::{Event, Time, WindowRequest};
use overlay::Overlay;

/// Screen savers wait a minute or more.
const SCREEN_SAVER_RESET: Duration = Duration::from_secs(10);
/// A game that polls, and has taken no `Redraw` for this long, shows its own frames.
const OWN_FRAMES: Duration = Duration::from_millis(250);
/// A clock with a period up to this brings frames often enough for macroquad's UI and coroutines.
const BRISK: Duration = Duration::from_millis(50);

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
    /// There from the first time that the game draws it.
    pub overlay: Option<Box<Overlay>>,
    timers: Arc<Timers>,
    /// `None` with no real window.
    upkeep: Option<Upkeep>,
    next_screen_saver_reset: Time,
}

impl Screen {
    pub fn new(backend: Box<dyn Backend>, exposure: Arc<Exposure>, timers: Arc<Timers>) -> Screen {
        let mut screen = Screen {
            upkeep: backend.has_window().then(Upkeep::default),
            backend,
            gamepads: None,
            exposure,
            pacer: Pacer::new(),
            drawn: false,
            between_frames: false,
            continuous: false,
            follows: false,
            overlay: None,
            timers,
            next_screen_saver_reset: Time::ZERO,
        };
        screen.begin_frame();
        screen
    }

    fn now(&self) -> Time {
        self.timers.time_source.now()
    }

    fn begin_frame(&mut self) {
        self.between_frames = false;
        self.backend.begin_frame();
        self.pacer.tell(self.backend.refresh());
    }

    /// Begins a frame of a game that polls.
    pub fn begin_own_frame(&mut self) {
        self.begin_frame();
        if self.now() - self.pacer.drawn.started > OWN_FRAMES {
            self.follow_refreshes(true);
        }
    }

    pub async fn show_frame(&mut self) {
        let (seen, called) = (std::mem::take(&mut self.drawn), self.now());
        self.backend.end_frame();
        if self.backend.has_window() {
            platform::next_frame().await;
        }
        let returned = self.now();
        self.begin_frame();
        let clock = || self.timers.with(|schedule| schedule.clock_next());
        if seen {
            let frame = self.pacer.swapped(called, returned);
            if let Some(overlay) = &mut self.overlay {
                overlay.history.shown(&frame, returned, clock().is_some());
            }
        } else {
            self.pacer.swapped_blank();
        }
        let animates = self.upkeep.as_mut().is_some_and(|upkeep| upkeep.frame_shown(returned));
        if animates && seen && clock().is_none_or(|(_, rate)| rate.period() > BRISK) {
            self.pacer.request();
        }
        self.follow_refreshes(false);
    }

    /// Tells the clock which refreshes to follow, if any. `polled` says that the game shows its own
    /// frames.
    pub fn follow_refreshes(&mut self, polled: bool) {
        let wanted = self.follows && !self.exposure.is_hidden();
        if self.pacer.follow(self.now(), wanted, polled) {
            self.timers.follow(self.pacer.followed);
        }
    }

    /// Notes that the game is about to take `head`.
    #[inline]
    pub fn took<U>(&mut self, queue: &Queue<U>, head: &Head) {
        let time = live_time(queue, head);
        if !self.exposure.is_hidden() {
            self.pacer.took(time, &head.event);
            if let Some(overlay) = &mut self.overlay {
                overlay.history.took(time, &head.event);
            }
        } else if self.pacer.followed.is_some() {
            self.follow_refreshes(false);
        }
        if let Some(upkeep) = &mut self.upkeep {
            upkeep.took(&head.event);
        }
        // Desktops do not count a gamepad as the user being there.
        if matches!(head.event, Event::PadDown(_) | Event::PadStick(_) | Event::PadTrigger(_))
            && time >= self.next_screen_saver_reset
        {
            self.next_screen_saver_reset = time + SCREEN_SAVER_RESET;
            self.backend.request(WindowRequest::ResetScreenSaver);
        }
    }

    /// Whether to draw now, or to take `head` or wait.
    #[inline]
    pub fn pace<U>(&mut self, queue: &Queue<U>, head: Option<&Head>) -> Pace {
        let Screen { pacer, backend, exposure, continuous, timers, upkeep, .. } = self;
        let (now, hidden) = (|| queue.live.now(), exposure.is_hidden());
        let untidy = |upkeep: &mut Upkeep| upkeep.has_garbage(now());
        if exposure.take_exposed()
            || (hidden && head.is_none() && upkeep.as_mut().is_some_and(untidy))
        {
            pacer.request();
        }
        let waiting = backend.waiting();
        pacer.driven = waiting == Waiting::Impossible;
        pacer.continuous = waiting != Waiting::Wakes || (*continuous && !hidden);
        if !pacer.wants_frame() {
            pacer.rest();
            if head.is_none() {
                return Pace::NotBefore(Time::NEVER);
            }
        }
        // A replay's tick has no time on our clock to be held back by, so it is taken as input is.
        let due =
            head.filter(|head| matches!(head.event, Event::Tick(_)) && queue.feed().is_none());
        pacer.decide(now(), head.is_some() && due.is_none(), || {
            let next = timers.with(|schedule| schedule.clock_next());
            let time = due.map(|head| head.time).or(next.map(|(time, _)| time))?;
            let period = next.map_or(Duration::ZERO, |(_, rate)| rate.period());
            Some(NextTick { time, period, due: due.is_some() })
        })
    }
}

/// When `head` came due. A replay's events carry the times of the recorded run.
#[inline]
fn live_time<U>(queue: &Queue<U>, head: &Head) -> Time {
    if queue.feed().is_some() { queue.live.now() } else { head.time }
}
