//! Playing a recording in place of live input, at any speed.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::Recording;
use super::format::{Decoder, Record};
use crate::{Event, Events, Fed, Feed, Step, Time};

/// A replay that falls further behind than this goes on from there, rather than race to catch up.
const MAX_LATENESS: Duration = Duration::from_millis(250);

type Watcher = Box<dyn FnMut(&Event, &Playback)>;

/// How a recording is to be played, from [`Recording::replay`].
#[must_use = "nothing plays until `start`"]
pub struct Replay {
    recording: Recording,
    playback: Playback,
    until_input: bool,
    watcher: Option<Watcher>,
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").field("recording", &self.recording).finish_non_exhaustive()
    }
}

impl Recording {
    /// Prepares to play in place of live input, at normal speed.
    pub fn replay(&self) -> Replay {
        let playback = Playback(Rc::default());
        playback.set_speed(1.0);
        Replay { recording: self.clone(), playback, until_input: false, watcher: None }
    }
}

impl Replay {
    /// Starts at this speed; see [`Playback::set_speed`].
    pub fn speed(self, speed: f64) -> Replay {
        self.playback.set_speed(speed);
        self
    }

    /// For an attract mode: a live key, click, touch or gamepad button ends the replay, and the
    /// game does not get that press. A recorded [`Event::Close`] is left out.
    pub fn until_input(self) -> Replay {
        Replay { until_input: true, ..self }
    }

    /// Shows `watcher` the live input that the game does not get, for keys that pause, step or stop.
    pub fn on_live(self, watcher: impl FnMut(&Event, &Playback) + 'static) -> Replay {
        Replay { watcher: Some(Box::new(watcher)), ..self }
    }

    /// Plays into `events`, in place of any replay that runs, until [`Event::ReplayEnd`]. See
    /// [`Events::play`] for what stays live. The replay goes on if the handle is dropped.
    pub fn start<U>(self, events: &mut Events<U>) -> Playback {
        let playback = self.playback.clone();
        let place = Place { played: Time::ZERO, live: events.now(), speed: playback.speed() };
        events.play(Player {
            replay: self,
            decoder: Decoder::new(),
            next: None,
            place,
            tick: None,
        });
        playback
    }
}

/// The controls of a replay that has started.
#[derive(Clone, Debug)]
pub struct Playback(Rc<Controls>);

#[derive(Debug, Default)]
struct Controls {
    speed: Cell<f64>,
    steps: Cell<u64>,
    stopped: Cell<bool>,
    ticks: Cell<u64>,
    interruption: Cell<Option<Event>>,
}

impl Playback {
    /// 1 is as recorded, 2 twice as fast, and infinity as fast as the game can go. At 0, or
    /// anything that is not above it, the replay stands still.
    pub fn set_speed(&self, speed: f64) {
        self.0.speed.set(if speed > 0.0 { speed } else { 0.0 });
    }

    /// The speed last set.
    pub fn speed(&self) -> f64 {
        self.0.speed.get()
    }

    /// Plays at once up to and including one more tick, and stands still there.
    pub fn step(&self) {
        self.set_speed(0.0);
        self.0.steps.set(self.0.steps.get() + 1);
    }

    /// Ends the replay early. The game gets [`Event::ReplayEnd`].
    pub fn stop(&self) {
        self.0.stopped.set(true);
    }

    /// How many ticks have been played, out of [`Recording::ticks`].
    pub fn ticks(&self) -> u64 {
        self.0.ticks.get()
    }

    /// The live event that ended the replay, if one did.
    pub fn interruption(&self) -> Option<Event> {
        self.0.interruption.get()
    }
}

/// Ties the recording's clock to the queue's: it was at `played` at `live`, and runs at `speed`.
#[derive(Clone, Copy)]
struct Place {
    played: Time,
    live: Time,
    speed: f64,
}

fn scaled(duration: Duration, by: f64) -> Duration {
    // The cast saturates, and makes 0 of the NaN that no time at infinite speed comes to.
    Duration::from_nanos((duration.as_nanos() as f64 * by).round() as u64)
}

impl Place {
    fn played_at(self, now: Time) -> Time {
        // At infinite speed no time passes between steps.
        let speed = if self.speed.is_finite() { self.speed } else { 0.0 };
        self.played + scaled(now - self.live, speed)
    }

    fn due(self, played: Time) -> Time {
        if self.speed == 0.0 {
            return Time::NEVER;
        }
        self.live + scaled(played - self.played, self.speed.recip())
    }
}

struct Player {
    replay: Replay,
    decoder: Decoder,
    /// An event that has been read and is not yet due.
    next: Option<Record>,
    place: Place,
    /// The last tick's time, and the period that led up to it.
    tick: Option<(Time, Duration)>,
}

impl Player {
    /// Plays an event if it is due.
    fn offer(&mut self, time: Time, event: Event, now: Time) -> Fed {
        let speed = self.replay.playback.speed();
        if speed != self.place.speed {
            let stalled = now - self.place.due(time) > MAX_LATENESS;
            let played = if stalled { time } else { self.place.played_at(now) };
            self.place = Place { played, live: now, speed };
        }
        let (controls, due) = (&self.replay.playback.0, self.place.due(time));
        let stepping = controls.steps.get() > 0;
        if due > now && !stepping {
            self.next = Some(Record::Step(Step::Event(time, event)));
            return Fed::Wait(due);
        }
        if stepping || self.place.speed.is_infinite() || now - due > MAX_LATENESS {
            (self.place.played, self.place.live) = (time, now);
        }
        if let Event::Tick(tick) = event {
            controls.steps.set(controls.steps.get().saturating_sub(1));
            controls.ticks.set(controls.ticks.get() + 1);
            let since = self.tick.map_or(Duration::ZERO, |(last, _)| time - last);
            self.tick = Some((time, scaled(since, (tick.skipped as f64 + 1.0).recip())));
        }
        Fed::Step(Step::Event(time, event))
    }
}

impl Feed for Player {
    fn next(&mut self, now: Time) -> Fed {
        while !self.replay.playback.0.stopped.get() {
            let bytes = self.replay.recording.as_bytes();
            // A recording has been checked, so there are no errors.
            match self.next.take().or_else(|| self.decoder.next(bytes).ok()?) {
                Some(Record::Seed(_) | Record::Unknown) => {}
                Some(Record::Jump(played)) => {
                    (self.place, self.tick) = (Place { played, live: now, ..self.place }, None);
                }
                Some(Record::Step(Step::Event(_, Event::Close))) if self.replay.until_input => {}
                Some(Record::Step(Step::Event(time, event))) => {
                    return self.offer(time, event, now);
                }
                Some(Record::Step(step)) => return Fed::Step(step),
                Some(Record::End) | None => break,
            }
        }
        Fed::End
    }

    fn live(&mut self, event: &Event) -> bool {
        use Event::{KeyDown, MouseDown, PadDown, TouchBegin};
        let Replay { playback, watcher, until_input, .. } = &mut self.replay;
        if playback.0.stopped.get() {
            return true;
        }
        if let Some(watcher) = watcher {
            watcher(event, playback);
        }
        if *until_input && matches!(event, KeyDown(_) | MouseDown(_) | TouchBegin(_) | PadDown(_)) {
            playback.stop();
        }
        let stopped = playback.0.stopped.get();
        playback.0.interruption.set(stopped.then_some(*event));
        !stopped
    }

    fn fraction(&self, now: Time) -> f32 {
        match self.tick {
            Some((time, period)) if !period.is_zero() => {
                (self.place.played_at(now) - time).div_duration_f32(period).min(1.0)
            }
            _ => 1.0,
        }
    }
}
