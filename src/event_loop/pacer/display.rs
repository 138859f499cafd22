//! What is known of the display: when it refreshes, and which refresh showed a frame.

use std::time::Duration;

use super::phase::Phase;
use crate::event::Time;
use crate::platform::Refresh;
use crate::timer::Grid;

/// The period of a display whose rate is unknown: 60 Hz.
const USUAL_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// A swap that returns within this of a refresh may have waited for it.
const NEAR: Duration = Duration::from_millis(1);
/// A swap that takes this much longer than usual has waited for something.
const WAITED: Duration = Duration::from_micros(500);
/// How many swaps must wait for their own frame before all are taken to, and how far that count
/// goes either way. A frame that is stuck in the queue looks just the same, and stays there while
/// it is mistaken. So once swaps are seen not to wait, it takes more.
const STRICT: i8 = 2;
const SURELY_STRICT: i8 = 16;
const SURELY_NOT_STRICT: i8 = -4;

/// What became of a frame.
pub(super) struct Swap {
    /// The refresh that shows it.
    pub shown: Option<Time>,
    /// How long the swap worked, apart from waiting.
    pub work: Duration,
    /// It waited, so `work` is a guess.
    pub waited: bool,
}

pub(super) struct Display {
    /// As the system states it.
    pub period: Duration,
    /// From the refreshes that the system tells of, and from swaps that waited.
    told: Phase,
    seen: Phase,
    /// How long a swap takes that does not wait: usually, and at least.
    usual_swap: Duration,
    quickest_swap: Duration,
    /// Evidence of double buffering, where a swap waits until its own frame is shown. Other drivers
    /// wait only for the frame before it.
    strict: i8,
    /// The refresh that shows the last frame.
    pub shown: Time,
}

impl Display {
    pub fn new(period: Option<Duration>) -> Display {
        let period = period.unwrap_or(USUAL_PERIOD);
        Display {
            period,
            told: Phase::new(period),
            seen: Phase::new(period),
            usual_swap: WAITED,
            quickest_swap: Duration::MAX,
            strict: 0,
            shown: Time::ZERO,
        }
    }

    pub fn tell(&mut self, refresh: Refresh) {
        self.period = refresh.period.unwrap_or(USUAL_PERIOD);
        if !self.told.is_for(self.period) {
            *self = Display { strict: self.strict, ..Display::new(refresh.period) };
        }
        refresh.vblank.into_iter().for_each(|vblank| self.told.add(vblank));
    }

    /// The window has another size, so swaps may take longer without waiting, or wait in another way.
    pub fn resized(&mut self) {
        self.strict = self.strict.max(0);
        self.quickest_swap = Duration::MAX;
    }

    #[inline]
    pub fn grid(&self, now: Time) -> Option<Grid> {
        self.told.grid(now).or_else(|| self.seen.grid(now))
    }

    pub fn is_strict(&self) -> bool {
        self.strict >= STRICT
    }

    pub fn swapped(&mut self, called: Time, returned: Time) -> Swap {
        let took = returned - called;
        self.quickest_swap = self.quickest_swap.min(took);
        if took > self.quickest_swap + 2 * NEAR {
            self.seen.add(returned);
        }
        let Some(grid) = self.grid(returned) else {
            return Swap { shown: None, work: took.min(self.usual_swap), waited: true };
        };
        let (refresh, near) = (grid.nearest(returned), NEAR.min(self.period / 5));
        let at_refresh = (refresh - near / 2..=refresh + near * 3 / 2).contains(&returned);
        let blocked = at_refresh && took > self.usual_swap + WAITED;
        // A swap that waits may wake late, but never returns before a refresh has passed.
        let passed = grid.last(returned) + near > called;
        let for_itself = blocked && called < refresh && self.shown + self.period / 2 < refresh;
        let strict = match at_refresh {
            true => self.strict + i8::from(self.is_strict() || for_itself),
            false if passed => self.strict - i8::from(self.strict > 0),
            false => self.strict.min(1) - 1,
        };
        self.strict = strict.clamp(SURELY_NOT_STRICT, SURELY_STRICT);
        if !at_refresh && self.strict <= 0 {
            let step = self.usual_swap / 8 + Duration::from_micros(10);
            let usual = self.usual_swap;
            self.usual_swap = took.clamp(usual.saturating_sub(step), usual + step);
        }
        let strict = self.is_strict();
        self.shown = match (strict, blocked) {
            (true, _) => grid.last(returned + near),
            (false, true) => grid.next(refresh + near),
            (false, false) => grid.next(returned),
        };
        let waited = strict || blocked;
        Swap { shown: Some(self.shown), work: if waited { self.usual_swap } else { took }, waited }
    }
}
