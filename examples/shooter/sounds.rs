//! Every sound, made from arithmetic. They are heard with the feature `audio`.

use std::time::Duration;

use allegretto::audio::{Audio, Group, Play, Sound, SoundError};
use macroquad::math::Vec2;

use crate::enemies::Kind;
use crate::profile::{MAX_VOLUME, Profile, Setting};
use crate::world::{Cue, FIELD};

pub struct Sounds {
    audio: Audio,
    music: Group,
    /// The sounds of play. Those of the menus are in no group, and go on through a pause.
    effects: Group,
    tune: Sound,
    shot: Sound,
    blast: Sound,
    chime: Sound,
    click: Sound,
    /// False in a test, which should not be heard.
    audible: bool,
}

fn square(turns: f32) -> f32 {
    if turns.fract() < 0.5 { 1.0 } else { -1.0 }
}

fn triangle(turns: f32) -> f32 {
    (4.0 * turns.fract() - 2.0).abs() - 1.0
}

/// A new value from -1 to 1 at each whole `step`.
fn noise(step: f32) -> f32 {
    let mixed = (step as u32).wrapping_mul(0x9e37_79b9);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
}

/// The frequency so many semitones above a low A.
fn pitch(semitones: i32) -> f32 {
    55.0 * (semitones as f32 / 12.0).exp2()
}

const NOTE_SECONDS: f32 = 0.11;
const CHORDS: [[i32; 4]; 4] = [[0, 3, 7, 12], [-4, 0, 3, 8], [3, 7, 10, 15], [-2, 2, 5, 10]];

/// A bass, an arpeggio and a drum, with sixteen notes to a chord.
fn tune(time: f32) -> f32 {
    let (note, t) = ((time / NOTE_SECONDS) as usize, time % NOTE_SECONDS);
    let (chord, fade) = (CHORDS[note / 16 % 4], 1.0 - t / NOTE_SECONDS);
    let bass = triangle(t * pitch(chord[0] + [12, 12, 24, 12][note % 4]));
    let lead = square(t * pitch(36 + chord[[0, 1, 2, 3, 2, 1][note % 16 % 6]]));
    let drum = noise(time * 9000.0) * [0.3, 0.0, 0.4, 0.0, 1.0, 0.0, 0.4, 0.2][note % 8];
    (0.16 * bass + 0.025 * lead + 0.08 * drum * fade * fade) * fade
}

impl Sounds {
    pub fn new(profile: &Profile, audible: bool) -> Result<Sounds, SoundError> {
        let fading = |seconds: f32, wave: fn(f32) -> f32| {
            Sound::from_fn(seconds, |t| wave(t) * (1.0 - t / seconds).powi(2))
        };
        let audio = Audio::new();
        let sounds = Sounds {
            music: audio.group(),
            effects: audio.group(),
            tune: Sound::from_fn(64.0 * NOTE_SECONDS, tune)?,
            shot: fading(0.08, |t| 0.05 * square(t * (1100.0 - 4000.0 * t)))?,
            blast: fading(0.35, |t| 0.2 * noise(t * (3600.0 - 4000.0 * t)))?,
            chime: fading(0.3, |t| 0.3 * triangle(t * pitch(43 + 5 * (t * 14.0) as i32)))?,
            click: fading(0.06, |t| 0.3 * triangle(t * 660.0))?,
            audio,
            audible,
        };
        sounds.set_volumes(profile);
        Ok(sounds)
    }

    pub fn set_volumes(&self, profile: &Profile) {
        let level = |setting| (profile.get(setting) as f32 / MAX_VOLUME as f32).powi(2);
        self.audio.set_volume(if self.audible { level(Setting::Volume) } else { 0.0 });
        self.music.set_volume(level(Setting::Music));
    }

    pub fn start_run(&self) {
        self.music.stop_all();
        self.music.play_loop(&self.tune);
    }

    pub fn end_run(&self) {
        self.music.fade_out(Duration::from_millis(800));
    }

    /// The music also plays while its volume is being set.
    pub fn set_paused(&self, effects: bool, music: bool) {
        self.effects.set_paused(effects);
        self.music.set_paused(music);
    }

    pub fn click(&self) {
        self.audio.play(&self.click);
    }

    pub fn play(&self, cue: Cue) {
        let from = |at: Vec2, speed| Play { speed, pan: at.x / FIELD.x - 0.5, ..Play::ONCE };
        let (sound, how) = match cue {
            Cue::Shot => (&self.shot, Play::ONCE),
            Cue::Hit(at) => (&self.click, Play { volume: 0.15, ..from(at, 0.4) }),
            Cue::Pickup(at) => (&self.chime, from(at, 1.0)),
            Cue::Kill(at, Kind::Boss, _) | Cue::Bomb(at) | Cue::Death(at) => {
                (&self.blast, Play { volume: 2.0, ..from(at, 0.25) })
            }
            Cue::Kill(at, kind, _) => (&self.blast, from(at, 14.0 / kind.radius())),
        };
        self.effects.play_with(sound, how);
    }
}
