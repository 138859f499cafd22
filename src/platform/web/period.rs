//! The display's period, which a browser does not state, from the stamps of its animation frames.

use std::time::Duration;

/// How many gaps between frames are judged together.
const GAPS: usize = 32;
/// Gaps that are further than this share from the period are another display's.
const TOLERANCE: f64 = 0.03;

/// Its times are in milliseconds, as the stamps are.
#[derive(Default)]
pub struct Period {
    last: f64,
    gaps: [f64; GAPS],
    filled: usize,
    /// Of all gaps of one period. Some browsers round stamps to a millisecond, which evens out.
    sum: f64,
    count: f64,
}

impl Period {
    /// The period as known after the frame with this stamp. A stamp may come more than once.
    pub fn after(&mut self, stamp: f64) -> Option<Duration> {
        if stamp > self.last {
            self.gaps[self.filled] = stamp - std::mem::replace(&mut self.last, stamp);
            self.filled = (self.filled + 1) % GAPS;
            if self.filled == 0 {
                self.add_gaps();
            }
        }
        (self.count > 0.0).then(|| Duration::from_secs_f64(self.sum / self.count / 1e3))
    }

    /// Counts the gaps in which no refresh was missed.
    fn add_gaps(&mut self) {
        self.gaps.sort_unstable_by(f64::total_cmp);
        let short = self.gaps[GAPS / 4];
        let single = self.gaps.iter().filter(|&&gap| (gap / short - 1.0).abs() < 0.5);
        let (sum, count) = single.fold((0.0, 0.0), |(sum, count), gap| (sum + gap, count + 1.0));
        if (sum / count * self.count - self.sum).abs() > TOLERANCE * self.sum {
            (self.sum, self.count) = (0.0, 0.0);
        }
        (self.sum, self.count) = (self.sum + sum, self.count + count);
    }
}
