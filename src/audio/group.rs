//! Starting sounds, and changing many at once.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::controls::{Controls, Fade, Fader, Play};
use super::engine::Output;
use super::limits::MAX_VOICES;
use super::sound::Sound;
use super::voice::Voice;
use crate::{Events, Time};

/// What the groups of one [`Audio`](super::Audio) share.
pub(super) struct Mixer {
    pub output: RefCell<Option<Output>>,
    pub delay: Cell<Duration>,
    master: Cell<Fader>,
    voices: RefCell<Vec<(Voice, Part)>>,
}

/// A group's own fader, which is also what tells groups apart. The group of all sounds has none.
type Part = Option<Rc<Cell<Fader>>>;

/// Sounds that share a volume and a pause. [`Audio::group`](super::Audio::group) makes one. Clones
/// are the same group, and dropping it lets its sounds play on.
///
/// ```
/// # use allegretto::audio::{Audio, Sound};
/// # fn game(audio: &Audio, theme: &Sound, shot: &Sound) {
/// let (music, effects) = (audio.group(), audio.group());
/// music.set_volume(0.4);
/// music.play_loop(theme);
/// effects.play(shot);
/// effects.set_paused(true); // The music goes on.
/// # }
/// ```
#[derive(Clone)]
pub struct Group {
    pub(super) mixer: Rc<Mixer>,
    part: Part,
}

impl Group {
    pub(super) fn of_all(output: Option<Output>) -> Group {
        let mixer = Mixer {
            output: output.into(),
            delay: Duration::from_millis(70).into(),
            master: Fader::new(1.0).into(),
            voices: RefCell::default(),
        };
        Group { mixer: Rc::new(mixer), part: None }
    }

    pub(super) fn part(&self) -> Group {
        Group { mixer: self.mixer.clone(), part: Some(Rc::new(Fader::new(1.0).into())) }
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
        self.start(sound, how, |_| 0.0)
    }

    /// Plays a sound at a time of the queue, plus a fixed [delay](super::Audio::set_delay). With a
    /// tick's own time, a beat is even however late the frames let the tick be handled. The time
    /// may lie ahead; if it and the delay have passed, the sound starts at once.
    ///
    /// ```
    /// # use allegretto::audio::{Audio, Play, Sound};
    /// # use allegretto::prelude::*;
    /// # async fn game(events: &mut Events, audio: &Audio, click: &Sound) {
    /// match events.next().await {
    ///     Event::Tick(tick) if tick.count % 30 == 0 => {
    ///         audio.play_at(click, Play::ONCE, events.time(), events);
    ///     }
    ///     _ => {}
    /// }
    /// # }
    /// ```
    pub fn play_at<U>(&self, sound: &Sound, how: Play, time: Time, events: &Events<U>) -> Voice {
        // A replay's times are those of the recorded run.
        let now = || if events.is_playing() { events.time() } else { events.now() };
        self.start(sound, how, |output| output.position_of(time + self.mixer.delay.get(), now))
    }

    /// Scales the group's sounds, now and later. The range is that of [`Play::volume`].
    pub fn set_volume(&self, volume: f32) {
        self.change(|fader, _| fader.volume = Fade::steady(volume));
    }

    /// Moves the group's volume to this one, in a straight line.
    pub fn fade_to(&self, volume: f32, duration: Duration) {
        self.change(|fader, now| fader.volume.turn(now, volume, duration));
    }

    /// Holds the group's sounds where they are, or lets them go on. One that is started meanwhile
    /// waits, and one that was paused by itself stays so.
    pub fn set_paused(&self, paused: bool) {
        self.change(|fader, _| fader.paused = paused);
    }

    /// Stops every sound of the group.
    pub fn stop_all(&self) {
        self.each_voice(Voice::stop);
    }

    /// Fades out and ends the sounds that the group has now. Later ones play at its usual volume.
    pub fn fade_out(&self, duration: Duration) {
        self.each_voice(|voice| voice.fade_out(duration));
    }

    fn start(&self, sound: &Sound, how: Play, at: impl FnOnce(&Output) -> f64) -> Voice {
        let (mut output, mut voices) =
            (self.mixer.output.borrow_mut(), self.mixer.voices.borrow_mut());
        voices.retain(|(voice, _)| voice.is_playing());
        let Some(output) = output.as_mut().filter(|_| voices.len() < MAX_VOICES) else {
            return Voice::default();
        };
        let group = self.part.as_deref().map_or(Fader::new(1.0), Cell::get);
        let controls = Controls::new(how, group, self.mixer.master.get());
        let handle = output.start(&sound.samples, sound.rate, how.looped, controls, at(output));
        let voice = handle.map_or_else(Voice::default, |handle| Voice::new(handle, controls));
        voices.push((voice.clone(), self.part.clone()));
        voice
    }

    fn fader(&self) -> &Cell<Fader> {
        self.part.as_deref().unwrap_or(&self.mixer.master)
    }

    /// Each voice has a copy of the fader, so that a new one has it from its first sample.
    fn change(&self, change: impl FnOnce(&mut Fader, f64)) {
        let mut fader = self.fader().get();
        change(&mut fader, self.mixer.output.borrow().as_ref().map_or(0.0, Output::now));
        self.fader().set(fader);
        self.each_voice(|voice| {
            voice.change(|controls, _| match self.part {
                Some(_) => controls.group = fader,
                None => controls.master = fader,
            });
        });
    }

    fn each_voice(&self, visit: impl Fn(&Voice)) {
        for (voice, part) in self.mixer.voices.borrow().iter() {
            let same = |own| part.as_ref().is_some_and(|part| Rc::ptr_eq(own, part));
            if self.part.as_ref().is_none_or(same) {
                visit(voice);
            }
        }
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Group").field(&self.fader().get()).finish()
    }
}
