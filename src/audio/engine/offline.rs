//! An output with no device, for tests.

use std::fmt;
use std::sync::Arc;

use kira::backend::{Backend, Renderer};

use super::clock::Clock;
use crate::Time;

/// What an [offline](crate::audio::Audio::offline) output would have sent to the speakers.
pub struct Mixdown {
    pub(super) renderer: Renderer,
    pub(super) clock: Arc<Clock>,
    pub(super) sample_rate: u32,
}

impl Mixdown {
    /// Plays on for this many frames, and returns their left and right samples. For
    /// [`play_at`](crate::audio::Group::play_at), the first frame of all is at [`Time::ZERO`].
    pub fn next_frames(&mut self, count: usize) -> Vec<[f32; 2]> {
        let end = self.clock.mixed.get() + count as f64 / f64::from(self.sample_rate);
        self.mix(count, end)
    }

    /// As [`next_frames`](Self::next_frames), for a device with a clock of its own, which asks for
    /// them at this time of the queue.
    pub fn next_frames_at(&mut self, count: usize, time: Time) -> Vec<[f32; 2]> {
        self.mix(count, time.as_secs_f64())
    }

    fn mix(&mut self, count: usize, now: f64) -> Vec<[f32; 2]> {
        self.clock.offline_time.iter().for_each(|time| time.set(now));
        let mut frames = vec![[0.0; 2]; count];
        self.renderer.on_start_processing();
        self.renderer.process(frames.as_flattened_mut(), 2);
        frames
    }
}

impl fmt::Debug for Mixdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mixdown({} s at {} Hz)", self.clock.mixed.get(), self.sample_rate)
    }
}

pub struct Offline(pub Option<Renderer>);

impl Backend for Offline {
    type Settings = u32;
    type Error = String;

    fn setup(sample_rate: u32, _: usize) -> Result<(Offline, u32), String> {
        Ok((Offline(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), String> {
        self.0 = Some(renderer);
        Ok(())
    }
}
