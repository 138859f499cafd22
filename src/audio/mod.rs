//! Sound: load WAV or Ogg Vorbis, or make samples in code, and play them.
//!
//! ```no_run
//! # async fn game() -> allegretto::GameResult {
//! use allegretto::audio::{Audio, Play, Sound};
//!
//! let audio = Audio::new();
//! let (music, shot) = (Sound::load("music.ogg").await?, Sound::load("shot.wav").await?);
//! let music = audio.play_with(&music, Play { volume: 0.5, ..Play::LOOP });
//! audio.play(&shot);
//! music.stop();
//! # Ok(()) }
//! ```
//!
//! It is heard with the feature `audio`. Without that, or without a device, the same game runs in
//! silence after one warning.

#[cfg(feature = "audio")]
mod decode;
mod error;
#[cfg_attr(not(feature = "audio"), path = "no_mixer.rs")]
mod mixer;
mod sound;
mod voice;

use std::sync::Once;

pub use error::SoundError;
#[cfg(feature = "audio")]
pub use mixer::Mixdown;
pub use sound::{MAX_FILE_BYTES, MAX_FRAMES, SAMPLE_RATES, Sound};
pub use voice::{Play, Voice};

use mixer::Mixer;
use voice::Change;

/// How many sounds play at once. Further ones are left out.
pub const MAX_VOICES: usize = 256;

/// The sound output. Keep it for as long as the game runs: dropping it ends every sound.
pub struct Audio(Result<Mixer, String>);

impl Audio {
    /// Opens the system's default output. If there is none, it is silent, and says why on standard
    /// error (in a browser, the console) once per process.
    pub fn new() -> Audio {
        static WARNED: Once = Once::new();
        Audio(Mixer::open().inspect_err(|cause| {
            WARNED.call_once(|| crate::platform::sound::warn(&format!("no sound: {cause}")));
        }))
    }

    /// An output with no device, for tests: its samples are read from the [`Mixdown`].
    #[cfg(feature = "audio")]
    pub fn offline(sample_rate: u32) -> Result<(Audio, Mixdown), SoundError> {
        sound::check_rate(sample_rate).map_err(SoundError::unnamed)?;
        let (mixer, mixdown) = Mixer::offline(sample_rate).map_err(SoundError::unnamed)?;
        Ok((Audio(Ok(mixer)), mixdown))
    }

    /// Why nothing can be heard, if that is so.
    pub fn why_silent(&self) -> Option<&str> {
        self.0.as_ref().err().map(String::as_str)
    }

    /// Plays a sound once, over whatever else is playing.
    pub fn play(&self, sound: &Sound) -> Voice {
        self.play_with(sound, Play::ONCE)
    }

    /// Plays a sound over and over, with no gap, until it is stopped.
    pub fn play_loop(&self, sound: &Sound) -> Voice {
        self.play_with(sound, Play::LOOP)
    }

    /// Plays a sound with its own volume, speed and place from the first sample on.
    pub fn play_with(&self, sound: &Sound, how: Play) -> Voice {
        Voice(self.0.as_ref().ok().and_then(|mixer| mixer.play(sound, how)))
    }

    /// Scales everything that plays, now and later. The range is that of [`Play::volume`].
    pub fn set_volume(&self, volume: f32) {
        self.0.iter().for_each(|mixer| mixer.set_volume(volume));
    }

    /// Stops every sound.
    pub fn stop_all(&self) {
        self.0.iter().for_each(|mixer| mixer.change_all(Change::Stop));
    }
}

impl Default for Audio {
    fn default() -> Audio {
        Audio::new()
    }
}
