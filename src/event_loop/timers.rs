//! Time, the logic clock and other timers.

use std::ops::Deref;
use std::time::Duration;

use super::Events;
use crate::{Rate, Time, Timer};

/// The logic clock: the one [`Timer`] that gives [`Event::Tick`](crate::Event::Tick) and ages the
/// input state. It stands until it is started.
#[derive(Debug)]
pub struct Clock<'a, U>(&'a mut Events<U>);

impl<U> Deref for Clock<'_, U> {
    type Target = Timer;
    fn deref(&self) -> &Timer {
        &self.0.clock
    }
}

impl<U> Clock<'_, U> {
    /// As [`Timer::start`]. Taps made while the clock stood are forgotten, so the Enter that closed
    /// a menu does not fire in the game.
    pub fn start(&mut self, rate: Rate) {
        self.going(|clock| clock.start(rate));
    }

    /// As [`Timer::start_once`], and forgets taps as [`start`](Self::start) does.
    pub fn start_once(&mut self, delay: Duration) {
        self.going(|clock| clock.start_once(delay));
    }

    /// As [`Timer::resume`], and forgets taps as [`start`](Self::start) does.
    pub fn resume(&mut self) {
        self.going(Timer::resume);
    }

    /// Moves each tick to just before a refresh of the display, so that a key shows sooner and
    /// motion is even. It is off by default.
    ///
    /// A tick comes as late as the game's logic and drawing have lately allowed. A rate within 0.5%
    /// of the display's, or of a whole part of it, becomes that rate. Any other rate, and one that
    /// [`set_rate`](Timer::set_rate) has nudged, keeps its count true to real time. Ticks keep
    /// their exact times while the window is hidden, where the refresh cannot be learnt, and in
    /// tests.
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// # let mut events: Events = Events::headless();
    /// events.clock().follow_display(true);
    /// events.clock().start(Rate::hz(60)?);
    /// # GameResult::Ok(())
    /// ```
    pub fn follow_display(&mut self, follow: bool) {
        if let Some(screen) = &mut self.0.screen {
            screen.follows = follow;
            screen.follow_refreshes(false);
        }
    }

    fn going(&mut self, go: impl FnOnce(&Timer)) {
        let stood = !self.is_running();
        go(self);
        if stood && self.is_running() {
            self.0.queue.clock_starts();
        }
    }
}

impl<U> Events<U> {
    /// The time now.
    #[inline]
    pub fn now(&self) -> Time {
        self.queue.live.now()
    }

    /// The time of the event last taken: a tick's deadline, or when input entered the process. A
    /// `Redraw` leaves it as it is.
    #[inline]
    pub fn time(&self) -> Time {
        self.queue.state.time
    }

    /// The logic clock.
    pub fn clock(&mut self) -> Clock<'_, U> {
        Clock(self)
    }

    /// A new timer, not yet started. Its events carry `id`, a number of the game's choosing.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # use std::time::Duration;
    /// const FUSE: u64 = 1;
    /// let mut events: Events = Events::headless();
    /// let fuse = events.timer(FUSE);
    /// fuse.start_once(Duration::from_millis(5));
    /// assert!(matches!(block_on(events.next()), Event::Timer(timer) if timer.id == FUSE));
    /// ```
    pub fn timer(&self, id: u64) -> Timer {
        Timer::new(self.queue.live.timers().clone(), id)
    }

    /// How much of a tick has gone by now, as in [`Redraw::fraction`](crate::Redraw::fraction), for
    /// a game that uses [`poll`](Self::poll).
    pub fn tick_fraction(&self) -> f32 {
        self.fraction_at(self.now())
    }

    pub(super) fn fraction_at(&self, time: Time) -> f32 {
        if let Some(feed) = self.queue.feed() {
            return feed.fraction(time);
        }
        self.queue.live.timers().with(|schedule| schedule.clock_fraction(time))
    }

    /// Ticks that are later than this are skipped, except each timer's newest. The default is
    /// 250 ms; `Duration::MAX` skips none.
    pub fn set_max_lateness(&mut self, lateness: Duration) {
        self.queue.live.timers().with(|schedule| schedule.max_lateness = lateness);
    }

    /// The share of a core that the loop may spend spinning, to hand over ticks on time to the
    /// microsecond. The default is 0.02; with 0 it only sleeps.
    pub fn set_spin_budget(&mut self, share: f64) {
        self.queue.live.set_spin_budget(share);
    }
}
