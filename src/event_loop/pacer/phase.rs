//! Finds the steady grid behind noisy time stamps of refreshes, if there is one.
//!
//! A Kalman filter follows the time of the latest refresh and the period. A variable-rate display,
//! or a server that answers from a loose timer, gives stamps that do not keep to a grid for long.

use std::time::Duration;

use crate::event::Time;
use crate::timer::Grid;

/// The standard deviation of a stamp, in nanoseconds.
const NOISE: f64 = 400e3;
/// A stamp further than this from the grid, in nanoseconds, does not fit it.
const TOLERANCE: f64 = 1.2e6;
/// The share by which the real period may differ from the stated one.
const PERIOD_ERROR: f64 = 0.005;
/// How many stamps must fit before a grid is trusted: at first, and at most.
const PROOF: u32 = 12;
const LONGEST_PROOF: u32 = 10_000;
/// A grid that is lost before this many more stamps have fitted it should not have been trusted.
const SHORT_LIFE: u32 = 600;
/// A stamp that fits adds one to a grid's credit, and one that does not takes `PENALTY`.
const MOST_CREDIT: u32 = 24;
const PENALTY: u32 = 2;
/// No grid is trusted for longer than this after its last stamp.
const STALE: Duration = Duration::from_secs(4);
/// After a pause this long, a stamp may be off through no fault of the display's.
const PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Phase {
    stated: f64,
    /// Its origin is the refresh of the last stamp that fitted.
    grid: Grid,
    /// The variance of the origin, its covariance with the step, and the variance of the step.
    variance: [f64; 3],
    last: Time,
    fitted: u32,
    credit: u32,
    proof: u32,
}

impl Phase {
    pub fn new(stated: Duration) -> Phase {
        let stated = stated.as_nanos() as f64;
        Phase {
            stated,
            grid: Grid { origin: 0.0, step: stated },
            variance: [0.0; 3],
            last: Time::ZERO,
            fitted: 0,
            credit: 0,
            proof: PROOF,
        }
    }

    /// Whether `stated` could be the period of the same display.
    pub fn is_for(&self, stated: Duration) -> bool {
        (stated.as_nanos() as f64 / self.stated - 1.0).abs() <= PERIOD_ERROR
    }

    /// The grid, if it has proved steady and still holds at `now`.
    #[inline]
    pub fn grid(&self, now: Time) -> Option<Grid> {
        (self.fitted >= self.proof && self.holds_at(now)).then_some(self.grid)
    }

    fn holds_at(&self, time: Time) -> bool {
        time - self.last < STALE && self.variance_after(self.grid.place(time))[0] < NOISE * NOISE
    }

    fn variance_after(&self, steps: f64) -> [f64; 3] {
        let [origin, both, step] = self.variance;
        // Crystals wander: by 3 µs of phase and 1 ns of period at each refresh, to be generous.
        let origin = origin + steps * (2.0 * both + steps * step + 9e6);
        [origin, both + steps * step, step + steps]
    }

    pub fn add(&mut self, stamp: Time) {
        if stamp <= self.last {
            return;
        }
        let place = self.grid.place(stamp);
        let error = (place - place.round()) * self.grid.step;
        if self.fitted > 0 && error.abs() <= TOLERANCE.min(self.grid.step / 4.0) {
            self.correct(place.round(), error);
        } else if self.credit > PENALTY && self.holds_at(stamp) {
            self.credit -= PENALTY;
            if self.fitted < self.proof {
                self.fitted = self.fitted.saturating_sub(2 * PENALTY).max(1);
            }
        } else {
            self.restart(stamp);
        }
        self.last = stamp;
    }

    fn correct(&mut self, steps: f64, error: f64) {
        let [origin, both, step] = self.variance_after(steps);
        let total = origin + NOISE * NOISE;
        self.grid.origin += steps * self.grid.step + error * origin / total;
        self.grid.step = (self.grid.step + error * both / total)
            .clamp(self.stated * (1.0 - PERIOD_ERROR), self.stated * (1.0 + PERIOD_ERROR));
        let kept = 1.0 - origin / total;
        self.variance = [origin * kept, both * kept, step - both * both / total];
        self.fitted = self.fitted.saturating_add(1);
        self.credit = (self.credit + 1).min(MOST_CREDIT);
    }

    fn restart(&mut self, stamp: Time) {
        // A display that refreshes when a frame comes looks steady until ticks are moved for it.
        // Ever longer proofs keep the clock from going back and forth.
        if self.fitted >= self.proof && stamp - self.last < PAUSE {
            let brief = self.fitted - self.proof < SHORT_LIFE;
            self.proof = if brief { (self.proof * 6).min(LONGEST_PROOF) } else { PROOF };
        }
        self.grid = Grid { origin: stamp.as_nanos() as f64, step: self.stated };
        self.variance = [NOISE * NOISE, 0.0, (self.stated * PERIOD_ERROR / 3.0).powi(2)];
        (self.fitted, self.credit) = (1, 1);
    }
}
