//! One playing sound, on the mixer's side. kira's own sounds start only between its chunks, have
//! one volume, and cannot stream in a browser.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, Panning, interpolate_frame};

use super::clock::Clock;
use super::samples::Frames;
use crate::audio::controls::Controls;

/// A change is spread over this many seconds.
const SMOOTHING: f64 = 0.010;

/// The game's side of a [`Player`].
pub struct Handle {
    controls: CommandWriter<Controls>,
    ended: Arc<AtomicBool>,
    clock: Arc<Clock>,
}

impl Handle {
    pub fn has_ended(&self) -> bool {
        self.ended.load(Relaxed)
    }

    pub fn now(&self) -> f64 {
        self.clock.mixed.get()
    }

    pub fn send(&mut self, controls: Controls) {
        self.controls.write(controls);
    }
}

/// What the controls come to at one moment.
#[derive(Clone, Copy)]
struct Level {
    gain: Frame,
    speed: f32,
}

impl Level {
    fn of(controls: &Controls, time: f64) -> Level {
        let gain = Frame::from_mono(controls.volume(time)).panned(Panning(controls.pan()));
        Level { gain, speed: controls.speed() }
    }

    fn towards(self, other: Level, share: f32) -> Level {
        Level {
            gain: self.gain + (other.gain - self.gain) * share,
            speed: self.speed + (other.speed - self.speed) * share,
        }
    }
}

pub struct Player {
    frames: Frames,
    rate: f64,
    /// The frame before the one that plays, that one, and two more.
    window: [Option<Frame>; 4],
    /// How far it is on its way to the next frame.
    fraction: f64,
    start: f64,
    controls: Controls,
    changes: CommandReader<Controls>,
    /// `None` until it starts.
    level: Option<Level>,
    /// Seconds that the last change still takes.
    smoothing: f64,
    ended: Arc<AtomicBool>,
    clock: Arc<Clock>,
}

impl Player {
    /// `start` is a time of `clock.mixed`.
    pub fn new(
        mut frames: Frames,
        rate: u32,
        controls: Controls,
        start: f64,
        clock: Arc<Clock>,
    ) -> (Player, Handle) {
        let (writer, changes) = command_writer_and_reader();
        let handle = Handle { controls: writer, ended: Arc::default(), clock: clock.clone() };
        let player = Player {
            window: [Some(Frame::ZERO), frames.next(), frames.next(), frames.next()],
            frames,
            rate: rate.into(),
            fraction: 0.0,
            start,
            controls,
            changes,
            level: None,
            smoothing: 0.0,
            ended: handle.ended.clone(),
            clock,
        };
        (player, handle)
    }

    /// Gives the sound's present value, and goes on by `step` of its frames.
    fn advance(&mut self, step: f64) -> Frame {
        let frame = |index: usize| self.window[index].unwrap_or(Frame::ZERO);
        let value = interpolate_frame(frame(0), frame(1), frame(2), frame(3), self.fraction as f32);
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.window = [self.window[1], self.window[2], self.window[3], self.frames.next()];
        }
        value
    }
}

impl Sound for Player {
    fn on_start_processing(&mut self) {
        if let Some(controls) = self.changes.read() {
            (self.controls, self.smoothing) = (controls, SMOOTHING);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let (now, length) = (self.clock.mixed.get(), out.len() as f64 * dt);
        if self.controls.is_paused() && self.start > now {
            self.start += length;
        }
        // A start that has passed saturates to no wait.
        let wait = (((self.start - now) / dt).round() as usize).min(out.len());
        let (before, out) = out.split_at_mut(wait);
        before.fill(Frame::ZERO);

        let from = self.level.unwrap_or_else(|| Level::of(&self.controls, now));
        let share = (length / self.smoothing.max(length)) as f32;
        let to = from.towards(Level::of(&self.controls, now + length), share);
        self.smoothing -= length;
        self.level = (!out.is_empty()).then_some(to);

        let count = out.len() as f32;
        for (index, out) in out.iter_mut().enumerate() {
            let Level { gain, speed } = from.towards(to, (index + 1) as f32 / count);
            let value = self.advance(self.rate * f64::from(speed) * dt);
            *out = Frame::new(value.left * gain.left, value.right * gain.right);
        }
        let faded = self.controls.is_over(now + length) && to.gain.left + to.gain.right < 1e-4;
        self.ended.store(faded || self.window[0].is_none(), Relaxed);
    }

    fn finished(&self) -> bool {
        self.ended.load(Relaxed)
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
