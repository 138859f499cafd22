//! The mixer, on kira.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

pub(super) use kira::Frame;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::sound::{PlaybackState, Region};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, PlaybackRate, Tween};

pub(super) use super::decode::decode;
use super::{Change, MAX_VOICES, Play, Sound};

pub(super) struct Mixer {
    track: RefCell<TrackHandle>,
    voices: RefCell<Vec<Playing>>,
    /// kira's manager, whose type depends on the output. It plays until it is dropped.
    _manager: Box<dyn Any>,
}

impl Mixer {
    pub fn open() -> Result<Mixer, String> {
        Mixer::on(crate::platform::sound::open()?)
    }

    pub fn offline(sample_rate: u32) -> Result<(Mixer, Mixdown), String> {
        let mut manager = AudioManager::<Offline>::new(AudioManagerSettings {
            backend_settings: sample_rate,
            ..Default::default()
        })?;
        let renderer = manager.backend_mut().0.take().ok_or("the mixer did not start")?;
        Ok((Mixer::on(manager)?, Mixdown(renderer)))
    }

    fn on<B: Backend + 'static>(mut manager: AudioManager<B>) -> Result<Mixer, String> {
        // Stopped sounds keep their places while they fade.
        let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(2 * MAX_VOICES));
        let track = track.map_err(|error| error.to_string())?.into();
        Ok(Mixer { track, voices: RefCell::default(), _manager: Box::new(manager) })
    }

    pub fn play(&self, sound: &Sound, how: Play) -> Option<Playing> {
        let mut voices = self.voices.borrow_mut();
        voices.retain(Playing::is_playing);
        // kira never returns from looping a sound of no length.
        if voices.len() >= MAX_VOICES || sound.frames.is_empty() {
            return None;
        }
        let settings = StaticSoundSettings::new()
            .volume(volume(how.volume))
            .playback_rate(speed(how.speed))
            .panning(pan(how.pan))
            .loop_region(how.looped.then(|| Region::from(..)));
        let (sample_rate, frames) = (sound.rate, sound.frames.clone());
        let data = StaticSoundData { sample_rate, frames, settings, slice: None };
        let handle = self.track.borrow_mut().play(data).ok()?;
        voices.push(Playing(Rc::new(RefCell::new(Some(Handle { handle, paused: false })))));
        voices.last().cloned()
    }

    pub fn set_volume(&self, to: f32) {
        // With nothing to click, the next sound has the new volume from its first sample.
        let mut tween = Tween::default();
        if self.track.borrow().num_sounds() == 0 {
            tween.duration = Default::default();
        }
        self.track.borrow_mut().set_volume(volume(to), tween);
    }

    pub fn change_all(&self, change: Change) {
        self.voices.borrow().iter().for_each(|voice| voice.change(change));
    }
}

impl Drop for Mixer {
    fn drop(&mut self) {
        // kira closes the device up to half a second later.
        self.change_all(Change::Stop);
    }
}

/// Empty once it has been stopped.
#[derive(Clone)]
pub(super) struct Playing(Rc<RefCell<Option<Handle>>>);

struct Handle {
    handle: StaticSoundHandle,
    paused: bool,
}

impl Playing {
    pub fn is_playing(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|voice| voice.handle.state() != PlaybackState::Stopped)
    }

    pub fn change(&self, change: Change) {
        let (mut voice, tween) = (self.0.borrow_mut(), Tween::default());
        let Some(Handle { handle, paused }) = &mut *voice else { return };
        match change {
            Change::Stop => {
                handle.stop(tween);
                *voice = None;
            }
            Change::Paused(to) if to == std::mem::replace(paused, to) => {}
            Change::Paused(true) => handle.pause(tween),
            Change::Paused(false) => handle.resume(tween),
            Change::Volume(to) => handle.set_volume(volume(to), tween),
            Change::Speed(to) => handle.set_playback_rate(speed(to), tween),
            Change::Pan(to) => handle.set_panning(pan(to), tween),
        }
    }
}

fn volume(factor: f32) -> Decibels {
    if factor > 0.001 { Decibels(20.0 * factor.min(16.0).log10()) } else { Decibels::SILENCE }
}

fn speed(factor: f32) -> PlaybackRate {
    PlaybackRate(if factor.is_nan() { 1.0 } else { factor.clamp(1.0 / 64.0, 64.0).into() })
}

fn pan(place: f32) -> Panning {
    Panning(if place.is_nan() { 0.0 } else { place.clamp(-1.0, 1.0) })
}

/// What an [offline](super::Audio::offline) output would have sent to the speakers.
pub struct Mixdown(Renderer);

impl Mixdown {
    /// Plays on for this many frames, and returns their left and right samples.
    pub fn next_frames(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; count];
        self.0.on_start_processing();
        self.0.process(frames.as_flattened_mut(), 2);
        frames
    }
}

struct Offline(Option<Renderer>);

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
