//! Periods as exact fractions.

use std::fmt;
use std::time::Duration;

const SECOND: u64 = 1_000_000_000;
const SHORTEST: Duration = Duration::from_micros(10);
const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);

/// How often a timer ticks: from 100,000 times a second to once a year.
///
/// It is held as an exact fraction, so 60 Hz gives 60 ticks in each second for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// `ticks` periods last `nanos`, in lowest terms.
    nanos: u64,
    ticks: u64,
}

/// A rate that is not a number, or outside what [`Rate`] allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RateError(String);

impl fmt::Display for RateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is no rate for a timer: it must be from once a year to 100000 Hz", self.0)
    }
}

impl std::error::Error for RateError {}

impl Rate {
    /// This many ticks a second, exact to nine decimal places.
    ///
    /// ```
    /// # use allegretto::Rate;
    /// assert!(Rate::hz(60).is_ok() && Rate::hz(59.94).is_ok());
    /// assert!(Rate::hz(0).is_err() && Rate::hz(f64::NAN).is_err());
    /// ```
    pub fn hz(hz: impl Into<f64>) -> Result<Rate, RateError> {
        let hz = hz.into();
        if !(1.0 / LONGEST.as_secs_f64()..=100_000.0).contains(&hz) {
            return Err(RateError(format!("{hz} Hz")));
        }
        let (nanos, ticks) = (SECOND * SECOND, (hz * 1e9).round() as u64);
        let (mut common, mut rest) = (nanos, ticks);
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        Ok(Rate { nanos: nanos / common, ticks: ticks / common })
    }

    /// One tick in each `period`.
    pub fn every(period: Duration) -> Result<Rate, RateError> {
        if !(SHORTEST..=LONGEST).contains(&period) {
            return Err(RateError(format!("every {period:?}")));
        }
        Ok(Rate::once(period))
    }

    /// The "rate" of a one-shot timer, for which any delay will do.
    pub(super) fn once(delay: Duration) -> Rate {
        let nanos = u64::try_from(delay.as_nanos()).unwrap_or(u64::MAX);
        Rate { nanos, ticks: 1 }
    }

    /// The time between ticks, rounded up to a nanosecond.
    pub fn period(self) -> Duration {
        Duration::from_nanos(self.span(1))
    }

    /// Ticks a second.
    pub fn as_hz(self) -> f64 {
        self.ticks as f64 * 1e9 / self.nanos as f64
    }

    /// The nanoseconds that `periods` last, rounded up.
    #[inline]
    pub(super) fn span(self, periods: u64) -> u64 {
        match periods.checked_mul(self.nanos) {
            Some(nanos) => nanos.div_ceil(self.ticks),
            None => {
                let nanos = u128::from(periods) * u128::from(self.nanos);
                u64::try_from(nanos.div_ceil(self.ticks.into())).unwrap_or(u64::MAX)
            }
        }
    }

    /// How many whole periods fit in `nanos`.
    pub(super) fn periods_in(self, nanos: u64) -> u64 {
        (u128::from(nanos) * u128::from(self.ticks) / u128::from(self.nanos.max(1))) as u64
    }
}
