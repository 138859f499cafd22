//! The output's clock, which counts the seconds of sound that have been mixed, and how it relates
//! to the system's.
//!
//! A device asks for a buffer at even times by its own crystal, and the request reaches us some
//! time late. So the lead of the mixed sound over the system's clock is greatest at the requests
//! that were least late, and its recent peak follows the device's clock without their jitter.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The peak is that of the last one or two spans of this many seconds.
const SPAN: f64 = 1.0;
/// The lead follows the peak by at most this many seconds a second. Crystals differ by far less.
const SLEW: f64 = 0.000_5;
/// A peak further off than this many seconds means a gap or a new device, and is taken at once.
const JUMP: f64 = 0.010;
/// Mixing that is this many seconds late has stood still, as in a frozen page.
pub const LONG_GAP: f64 = 0.6;

#[derive(Default)]
pub struct Seconds(AtomicU64);

impl Seconds {
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    pub fn set(&self, seconds: f64) {
        self.0.store(seconds.to_bits(), Relaxed);
    }
}

#[derive(Default)]
pub struct Clock {
    /// How much has been mixed.
    pub mixed: Seconds,
    /// By how much `mixed` is ahead of `now` just after a buffer.
    pub lead: Seconds,
    /// What an offline output has in place of the system's clock.
    pub offline_time: Option<Seconds>,
}

impl Clock {
    pub fn now(&self) -> f64 {
        let system = || crate::platform::sound::monotonic_nanos() as f64 / 1e9;
        self.offline_time.as_ref().map_or_else(system, Seconds::get)
    }
}

/// Runs the clock. As an effect of the sounds' track, it sees each buffer after they have.
pub struct Ticker {
    clock: Arc<Clock>,
    /// When the device asked for this buffer.
    asked: f64,
    span_start: f64,
    /// The greatest lead in the last span and in this one.
    peaks: [f64; 2],
}

impl Ticker {
    pub fn new(clock: Arc<Clock>) -> Ticker {
        let now = clock.now();
        clock.lead.set(-now);
        Ticker { clock, asked: now, span_start: now, peaks: [f64::MIN; 2] }
    }
}

impl Effect for Ticker {
    fn on_start_processing(&mut self) {
        self.asked = self.clock.now();
        if self.asked - self.span_start >= SPAN {
            (self.span_start, self.peaks) = (self.asked, [self.peaks[1], f64::MIN]);
        }
        // Sounds would be booked as far ahead as the gap was long, while the old peak is remembered.
        if self.clock.mixed.get() - self.asked < self.clock.lead.get() - LONG_GAP {
            self.peaks = [f64::MIN; 2];
        }
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let Clock { mixed, lead, .. } = &*self.clock;
        let length = frames.len() as f64 * dt;
        mixed.set(mixed.get() + length);
        self.peaks[1] = self.peaks[1].max(mixed.get() - self.asked);
        let error = self.peaks[0].max(self.peaks[1]) - lead.get();
        // No sound has been timed by the first buffers, so they need no smoothing.
        let most = if error.abs() > JUMP || mixed.get() < 0.1 { f64::MAX } else { SLEW * length };
        lead.set(lead.get() + error.clamp(-most, most));
    }
}
