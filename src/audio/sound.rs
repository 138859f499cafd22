//! Samples in memory, and the ways to get them there.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::SoundError;
use super::mixer::{Frame, decode};

/// The size of the largest sound file: 512 MiB.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The length of the longest sound: 30 minutes at 48 kHz. A frame takes 8 bytes of memory.
pub const MAX_FRAMES: usize = 30 * 60 * 48_000;

/// The sample rates that a sound can have, in hertz.
pub const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;

/// A sound in memory, ready to be [played](super::Audio::play) any number of times at once. Clones
/// share the samples, and any thread can make one.
#[derive(Clone)]
pub struct Sound {
    pub(super) rate: u32,
    pub(super) frames: Arc<[Frame]>,
}

impl Sound {
    /// Reads a WAV or Ogg Vorbis file, mono or stereo. In a browser the path is a URL.
    pub async fn load(path: impl AsRef<Path>) -> Result<Sound, SoundError> {
        let path = path.as_ref();
        let bytes = crate::platform::sound::read(path, MAX_FILE_BYTES + 1).await;
        let sound = bytes.and_then(|bytes| from_file(&bytes));
        sound.map_err(|cause| SoundError { path: Some(path.into()), cause })
    }

    /// As [`load`](Self::load), from a file's bytes as `include_bytes!` gives them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Sound, SoundError> {
        from_file(bytes).map_err(SoundError::unnamed)
    }

    /// A mono sound from samples between -1 and 1.
    pub fn from_samples(
        sample_rate: u32,
        samples: impl IntoIterator<Item = f32>,
    ) -> Result<Sound, SoundError> {
        Sound::from_stereo(sample_rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    /// A stereo sound from pairs of left and right samples.
    pub fn from_stereo(
        sample_rate: u32,
        frames: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Sound, SoundError> {
        let frames = frames.into_iter();
        check_length(frames.size_hint().0).map_err(SoundError::unnamed)?;
        let frames = frames.take(MAX_FRAMES + 1).map(|[left, right]| Frame { left, right });
        Sound::new(sample_rate, frames.collect()).map_err(SoundError::unnamed)
    }

    /// A mono sound at 44.1 kHz from a wave: `wave` gets the time in seconds, and gives the sample.
    ///
    /// ```
    /// # use allegretto::audio::Sound;
    /// use std::f32::consts::TAU;
    /// let ping = Sound::from_fn(0.25, |t| (t * 880.0 * TAU).sin() * (-20.0 * t).exp())?;
    /// assert_eq!(ping.duration().as_millis(), 250);
    /// # Ok::<(), allegretto::audio::SoundError>(())
    /// ```
    pub fn from_fn(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Result<Sound, SoundError> {
        const RATE: f32 = 44_100.0;
        let indices = 0..(seconds * RATE).round() as usize;
        Sound::from_samples(RATE as u32, indices.map(|index| wave(index as f32 / RATE)))
    }

    /// How long it lasts at normal speed.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames.len() as u64) / self.rate
    }

    pub(super) fn new(rate: u32, frames: Arc<[Frame]>) -> Result<Sound, String> {
        check_rate(rate)?;
        check_length(frames.len())?;
        // One of these in the mix would silence every other sound.
        match frames.iter().position(|at| !at.left.is_finite() || !at.right.is_finite()) {
            Some(index) => Err(format!("sample {index} is not a finite number")),
            None => Ok(Sound { rate, frames }),
        }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?} at {} Hz)", self.duration(), self.rate)
    }
}

fn from_file(bytes: &[u8]) -> Result<Sound, String> {
    match bytes.len() {
        0 => Err("the file is empty".into()),
        1..=MAX_FILE_BYTES => decode(bytes),
        _ => Err(format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)),
    }
}

pub(super) fn check_rate(rate: u32) -> Result<(), String> {
    let (low, high) = SAMPLE_RATES.into_inner();
    if !SAMPLE_RATES.contains(&rate) {
        return Err(format!("its sample rate is {rate} Hz, outside {low} to {high} Hz"));
    }
    Ok(())
}

pub(super) fn check_length(frames: usize) -> Result<(), String> {
    if frames > MAX_FRAMES {
        return Err(format!("it is longer than {MAX_FRAMES} frames (30 minutes at 48 kHz)"));
    }
    Ok(())
}
