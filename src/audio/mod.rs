//! Sound: load WAV, Ogg Vorbis, MP3 or FLAC, or make samples in code, and play them.
//!
//! ```no_run
//! # async fn game() -> allegretto::GameResult {
//! use allegretto::audio::{Audio, Sound};
//! use std::time::Duration;
//!
//! let audio = Audio::new();
//! let (theme, shot) = (Sound::load("theme.ogg").await?, Sound::load("shot.wav").await?);
//! let music = audio.group();
//! music.set_volume(0.5);
//! music.play_loop(&theme);
//! audio.play(&shot);
//! music.fade_out(Duration::from_secs(2));
//! # Ok(()) }
//! ```
//!
//! It is heard with the feature `audio`. Without that, or without a device, the same game runs in
//! silence after one warning.

#[cfg_attr(not(feature = "audio"), expect(dead_code))]
mod controls;
#[cfg_attr(not(feature = "audio"), path = "silent.rs")]
mod engine;
mod error;
mod group;
mod limits;
mod sound;
mod voice;

use std::ops::Deref;
use std::sync::Once;
use std::time::Duration;

pub use controls::Play;
#[cfg(feature = "audio")]
pub use engine::Mixdown;
pub use error::SoundError;
pub use group::Group;
pub use limits::{MAX_FILE_BYTES, MAX_FRAMES, MAX_VOICES, SAMPLE_RATES};
pub use sound::Sound;
pub use voice::Voice;

use engine::Output;

/// The sound output. Keep it for as long as the game runs: dropping it ends every sound.
///
/// It is also the [`Group`] of all sounds, and has that type's methods: `audio.play(&sound)`,
/// `audio.set_volume(0.5)`.
#[derive(Debug)]
pub struct Audio {
    all: Group,
    /// Why there is no output at all.
    failure: Option<String>,
}

impl Audio {
    /// Opens the system's default output. If there is none, it is silent until one comes, and says
    /// why on standard error (in a browser, the console) once per process.
    pub fn new() -> Audio {
        static WARNED: Once = Once::new();
        let audio = Audio::on(Output::open());
        if let Some(cause) = audio.why_silent() {
            WARNED.call_once(|| crate::platform::sound::warn(&format!("no sound: {cause}")));
        }
        audio
    }

    /// An output with no device, for tests: its samples are read from the [`Mixdown`].
    #[cfg(feature = "audio")]
    pub fn offline(sample_rate: u32) -> Result<(Audio, Mixdown), SoundError> {
        limits::check_rate(sample_rate).map_err(SoundError::unnamed)?;
        let (output, mixdown) = Output::offline(sample_rate).map_err(SoundError::unnamed)?;
        Ok((Audio::on(Ok(output)), mixdown))
    }

    fn on(output: Result<Output, String>) -> Audio {
        Audio { failure: output.as_ref().err().cloned(), all: Group::of_all(output.ok()) }
    }

    /// Why nothing can be heard now, if that is so. It is `None` again once a device is back.
    pub fn why_silent(&self) -> Option<&str> {
        self.failure.as_deref().or_else(|| self.all.mixer.output.borrow().as_ref()?.outage())
    }

    /// A new group of sounds, such as the music or the effects, with its own volume and pause.
    pub fn group(&self) -> Group {
        self.all.part()
    }

    /// Sets how long after its time a sound of [`play_at`](Group::play_at) starts. A beat stays
    /// even while the game handles each tick within this long. The default, 70 ms, allows for
    /// frames of 50 ms.
    pub fn set_delay(&self, delay: Duration) {
        self.all.mixer.delay.set(delay);
    }
}

impl Deref for Audio {
    type Target = Group;
    fn deref(&self) -> &Group {
        &self.all
    }
}

impl Default for Audio {
    fn default() -> Audio {
        Audio::new()
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        // Groups and voices may live on.
        self.stop_all();
        self.all.mixer.output.take();
    }
}
