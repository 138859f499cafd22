//! kira's mixer, on a device or offline.

use std::any::Any;
use std::sync::Arc;

use kira::backend::Backend;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings};

use super::clock::{Clock, Seconds, Ticker};
use super::offline::{Mixdown, Offline};
use super::player::{Handle, Player};
use super::samples::Samples;
use crate::Time;
use crate::audio::controls::Controls;
use crate::audio::limits::MAX_VOICES;
use crate::platform::sound::{HAS_THREADS, Outage, open_output, warn};

pub struct Output {
    track: TrackHandle,
    clock: Arc<Clock>,
    outage: Outage,
    /// kira's manager, whose type depends on the output. It plays until it is dropped.
    _manager: Box<dyn Any>,
}

impl Output {
    pub fn open() -> Result<Output, String> {
        let (manager, outage) = open_output()?;
        Output::on(manager, Clock::default(), outage)
    }

    pub fn offline(sample_rate: u32) -> Result<(Output, Mixdown), String> {
        let mut manager = AudioManager::<Offline>::new(AudioManagerSettings {
            backend_settings: sample_rate,
            ..Default::default()
        })?;
        let renderer = manager.backend_mut().0.take().ok_or("the mixer did not start")?;
        let clock = Clock { offline_time: Some(Seconds::default()), ..Clock::default() };
        let output = Output::on(manager, clock, Outage::default())?;
        let mixdown = Mixdown { renderer, clock: output.clock.clone(), sample_rate };
        Ok((output, mixdown))
    }

    fn on<B: Backend + 'static>(
        mut manager: AudioManager<B>,
        clock: Clock,
        outage: Outage,
    ) -> Result<Output, String> {
        let clock = Arc::new(clock);
        let track = TrackBuilder::new()
            // Stopped sounds keep their places while they fade.
            .sound_capacity(2 * MAX_VOICES)
            .with_built_effect(Box::new(Ticker::new(clock.clone())));
        let track = manager.add_sub_track(track).map_err(|error| error.to_string())?;
        Ok(Output { track, clock, outage, _manager: Box::new(manager) })
    }

    pub fn outage(&self) -> Option<&'static str> {
        *crate::sync::lock(&self.outage)
    }

    /// The seconds of sound that have been mixed.
    pub fn now(&self) -> f64 {
        self.clock.mixed.get()
    }

    /// Where the mixer is at `time` of a queue whose clock `now` reads.
    pub fn position_of(&self, time: Time, now: impl Fn() -> Time) -> f64 {
        let queue_start = match self.clock.offline_time {
            Some(_) => 0.0,
            // The least of three, in case the thread is put aside between the two readings.
            None => {
                (0..3).map(|_| -now().as_secs_f64() + self.clock.now()).fold(f64::MAX, f64::min)
            }
        };
        // While mixing stands still, the lead is too great by the length of the gap.
        let (lead, least) = (self.clock.lead.get(), self.now() - self.clock.now());
        let stale = self.clock.offline_time.is_none() && lead - least > super::clock::LONG_GAP;
        queue_start + time.as_secs_f64() + if stale { least } else { lead }
    }

    pub fn start(
        &mut self,
        samples: &Samples,
        rate: u32,
        looped: bool,
        controls: Controls,
        position: f64,
    ) -> Option<Handle> {
        // An offline output is read faster than a thread would decode.
        let threaded = HAS_THREADS && self.clock.offline_time.is_none();
        let frames = samples.frames(looped, threaded);
        let frames = frames.inspect_err(|cause| warn(&format!("cannot stream a sound: {cause}")));
        let (player, handle) =
            Player::new(frames.ok()?, rate, controls, position, self.clock.clone());
        self.track.play(player).ok().map(|()| handle)
    }
}
