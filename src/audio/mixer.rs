//! The mixer, on kira.

use std::any::Any;
use std::cell::{Cell, RefCell};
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
    /// It is applied voice by voice. On the track, a sound would start at the old volume.
    master: Cell<f32>,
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
        Ok(Mixer {
            track,
            voices: RefCell::default(),
            master: 1.0.into(),
            _manager: Box::new(manager),
        })
    }

    pub fn play(&self, sound: &Sound, how: Play) -> Option<Playing> {
        let mut voices = self.voices.borrow_mut();
        voices.retain(Playing::is_playing);
        // kira never returns from looping a sound of no length.
        if voices.len() >= MAX_VOICES || sound.frames.is_empty() {
            return None;
        }
        let controls = Controls { how, master: self.master.get(), paused: false };
        let settings = StaticSoundSettings::new()
            .volume(controls.volume())
            .playback_rate(controls.speed())
            .panning(controls.pan())
            .loop_region(how.looped.then(|| Region::from(..)));
        let (sample_rate, frames) = (sound.rate, sound.frames.clone());
        let data = StaticSoundData { sample_rate, frames, settings, slice: None };
        let handle = self.track.borrow_mut().play(data).ok()?;
        voices.push(Playing(Rc::new(RefCell::new(Some((handle, controls))))));
        voices.last().cloned()
    }

    pub fn set_volume(&self, to: f32) {
        self.master.set(to);
        self.change_all(Change::Master(to));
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
pub(super) struct Playing(Rc<RefCell<Option<(StaticSoundHandle, Controls)>>>);

impl Playing {
    pub fn is_playing(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|(handle, _)| handle.state() != PlaybackState::Stopped)
    }

    pub fn change(&self, change: Change) {
        let (mut voice, tween) = (self.0.borrow_mut(), Tween::default());
        let Some((handle, controls)) = &mut *voice else { return };
        match change {
            Change::Stop => {
                handle.stop(tween);
                *voice = None;
                return;
            }
            Change::Paused(to) => controls.paused = to,
            Change::Master(to) => controls.master = to,
            Change::Volume(to) => controls.how.volume = to,
            Change::Speed(to) => controls.how.speed = to,
            Change::Pan(to) => controls.how.pan = to,
        }
        handle.set_volume(controls.volume(), tween);
        handle.set_playback_rate(controls.speed(), tween);
        handle.set_panning(controls.pan(), tween);
    }
}

struct Controls {
    how: Play,
    master: f32,
    /// A pause is no volume and no speed, since kira's own loses to a resume that came before it
    /// in the same buffer.
    paused: bool,
}

impl Controls {
    fn volume(&self) -> Decibels {
        let factor = within(self.how.volume, 0.0, 16.0) * within(self.master, 0.0, 16.0);
        let heard = factor > 0.001 && !self.paused;
        if heard { Decibels(20.0 * factor.log10()) } else { Decibels::SILENCE }
    }

    fn speed(&self) -> PlaybackRate {
        PlaybackRate(if self.paused {
            0.0
        } else {
            within(self.how.speed, 1.0 / 64.0, 64.0).into()
        })
    }

    fn pan(&self) -> Panning {
        Panning(within(self.how.pan, -1.0, 1.0))
    }
}

fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(low, high)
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
