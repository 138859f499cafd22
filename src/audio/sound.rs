//! Sounds, and the ways to make one.

use std::fmt;
use std::io::{Cursor, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use super::engine::{self, Frame, Samples};
use super::error::SoundError;
use super::limits::{MAX_FILE_BYTES, MAX_FRAMES, check_file_size, check_length, check_rate};
use crate::platform::sound::{File, open_file};

/// A sound, ready to be [played](super::Group::play) any number of times at once. Clones share the
/// samples, and any thread can make one.
#[derive(Clone)]
pub struct Sound {
    pub(super) rate: u32,
    pub(super) samples: Samples,
}

impl Sound {
    /// Reads a WAV, Ogg Vorbis, MP3 or FLAC file, mono or stereo.
    ///
    /// A file of more than 2²⁰ frames (22 seconds at 48 kHz) is streamed: it stays open, and is
    /// decoded as it plays. In a browser the path is a URL, and the file's bytes stay in memory.
    pub async fn load(path: impl AsRef<Path>) -> Result<Sound, SoundError> {
        let path = path.as_ref();
        let sound = open_file(path, MAX_FILE_BYTES + 1).await.and_then(Sound::from_file);
        sound.map_err(|cause| SoundError { path: Some(path.into()), cause })
    }

    /// As [`load`](Self::load), from a file's bytes as `include_bytes!` gives them. A streamed
    /// sound keeps a copy of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Sound, SoundError> {
        check_file_size(bytes.len() as u64)
            .and_then(|()| Sound::from_file(Box::new(Cursor::new(bytes.to_vec()))))
            .map_err(SoundError::unnamed)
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
        Sound::new(sample_rate, Samples::Whole(frames.collect())).map_err(SoundError::unnamed)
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
        Duration::from_secs(self.samples.len()) / self.rate
    }

    fn from_file(mut file: Box<dyn File>) -> Result<Sound, String> {
        let size = file.seek(SeekFrom::End(0)).map_err(|error| error.to_string())?;
        check_file_size(size)?;
        let (rate, samples) = engine::load(file, size)?;
        Sound::new(rate, samples)
    }

    fn new(rate: u32, samples: Samples) -> Result<Sound, String> {
        check_rate(rate)?;
        if let Some(frames) = samples.in_memory() {
            check_length(frames.len())?;
            // One of these in the mix would silence every other sound.
            let wild = |frame: &Frame| !frame.left.is_finite() || !frame.right.is_finite();
            if let Some(index) = frames.iter().position(wild) {
                return Err(format!("sample {index} is not a finite number"));
            }
        }
        Ok(Sound { rate, samples })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?} at {} Hz)", self.duration(), self.rate)
    }
}
