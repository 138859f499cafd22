//! One playing of a sound.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::controls::{Controls, Fade};
use super::engine::Handle;

/// A sound that was started. Dropping this lets it play on, and once it has ended the methods do
/// nothing. Changes are spread over 10 ms, so that they do not click.
#[derive(Clone, Default)]
pub struct Voice(Option<Rc<RefCell<(Handle, Controls)>>>);

impl Voice {
    pub(super) fn new(handle: Handle, controls: Controls) -> Voice {
        Voice(Some(Rc::new(RefCell::new((handle, controls)))))
    }

    /// Whether it has neither ended nor been stopped; one that is paused or waits for its time
    /// counts. Without the feature `audio`, every sound ends at once.
    pub fn is_playing(&self) -> bool {
        self.0.as_ref().is_some_and(|playing| {
            let (handle, controls) = &*playing.borrow();
            !handle.has_ended() && !controls.is_over(handle.now())
        })
    }

    /// Ends it for good.
    pub fn stop(&self) {
        self.fade_out(Duration::ZERO);
    }

    /// Fades it to silence, and then ends it for good.
    pub fn fade_out(&self, duration: Duration) {
        self.change(|controls, now| controls.life.turn(now, 0.0, duration));
    }

    /// Holds it where it is, or lets it go on.
    pub fn set_paused(&self, paused: bool) {
        self.change(|controls, _| controls.own.paused = paused);
    }

    /// Changes its [`Play::volume`](super::Play::volume).
    pub fn set_volume(&self, volume: f32) {
        self.change(|controls, _| controls.own.volume = Fade::steady(volume));
    }

    /// Moves its volume to this one, in a straight line.
    ///
    /// ```
    /// # use allegretto::audio::{Audio, Play, Sound};
    /// # use std::time::Duration;
    /// # fn fade_in(audio: &Audio, rain: &Sound) {
    /// let voice = audio.play_with(rain, Play { volume: 0.0, ..Play::LOOP });
    /// voice.fade_to(1.0, Duration::from_secs(3));
    /// # }
    /// ```
    pub fn fade_to(&self, volume: f32, duration: Duration) {
        self.change(|controls, now| controls.own.volume.turn(now, volume, duration));
    }

    /// Changes its [`Play::speed`](super::Play::speed).
    pub fn set_speed(&self, speed: f32) {
        self.change(|controls, _| controls.speed = speed);
    }

    /// Changes its [`Play::pan`](super::Play::pan).
    pub fn set_pan(&self, pan: f32) {
        self.change(|controls, _| controls.pan = pan);
    }

    /// `change` also gets the output's time.
    pub(super) fn change(&self, change: impl FnOnce(&mut Controls, f64)) {
        if let Some(playing) = self.0.as_ref().filter(|_| self.is_playing()) {
            let (handle, controls) = &mut *playing.borrow_mut();
            change(controls, handle.now());
            handle.send(*controls);
        }
    }
}

impl fmt::Debug for Voice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Voice").field("is_playing", &self.is_playing()).finish()
    }
}
