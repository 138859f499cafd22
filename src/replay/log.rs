//! What a recorder shares with the queue that it watches and the thread that writes for it.

use std::sync::{Condvar, Mutex, MutexGuard};

use super::RecordingError;
use super::format::{Encoder, Record};
use super::secret::SecretFilter;
use crate::{Event, Step, Time};

pub(super) struct SharedLog {
    log: Mutex<Log>,
    /// Notified when there is something new to write, to hurry for, or written.
    pub changed: Condvar,
}

#[derive(Default)]
pub(super) struct Log {
    pub encoder: Encoder,
    /// More than this waiting means that the writer is stuck.
    max_waiting: usize,
    pub paused: bool,
    /// No more records will come.
    pub ended: bool,
    pub error: Option<RecordingError>,
    /// The queue has begun or ended a replay, so its next time is from another clock.
    jump: bool,
    /// The last event was a tick, whose end a replay makes by itself.
    in_tick: bool,
    /// The last step was the payload of a user event.
    has_payload: bool,
    secrets: SecretFilter,
    /// The writer is to skip its wait. It clears this when it has written everything.
    pub hurry: bool,
    /// The writer has gone.
    pub closed: bool,
}

impl Log {
    fn push(&mut self, record: &Record) {
        if self.encoder.waiting() > self.max_waiting {
            self.fail(RecordingError::TooSlow);
        } else if !self.ended && !self.encoder.push(record) {
            self.fail(RecordingError::TooLong);
        }
    }

    /// Starts or goes on: with the `releases` of what went up meanwhile, and the state as it is.
    pub fn resume(
        &mut self,
        now: Time,
        releases: impl Iterator<Item = Event>,
        mut snapshot: Vec<Step>,
    ) {
        self.push(&Record::Jump(now));
        self.jump = false;
        releases.for_each(|release| self.step(&Step::Event(now, release)));
        self.secrets = SecretFilter::starting(&mut snapshot);
        snapshot.into_iter().for_each(|step| self.push(&Record::Step(step)));
        (self.paused, self.in_tick) = (false, false);
    }

    pub fn fail(&mut self, error: RecordingError) {
        self.error.get_or_insert(error);
        self.ended = true;
    }

    fn step(&mut self, step: &Step) {
        let has_payload = std::mem::replace(&mut self.has_payload, matches!(step, Step::User(_)));
        if self.secrets.hides(step) {
            return;
        }
        match *step {
            Step::Event(_, Event::User(())) if !has_payload => return,
            Step::TickEnd if std::mem::take(&mut self.in_tick) => return,
            Step::Event(_, Event::ReplayEnd) | Step::Restore(_) => self.jump = true,
            Step::Event(time, _) if std::mem::take(&mut self.jump) => {
                self.push(&Record::Jump(time));
            }
            _ => {}
        }
        self.in_tick |= matches!(step, Step::Event(_, Event::Tick(_)));
        self.push(&Record::Step(step.clone()));
    }
}

impl SharedLog {
    pub fn new(seed: u64, max_waiting: usize) -> SharedLog {
        let mut log = Log { max_waiting, paused: true, hurry: true, ..Log::default() };
        log.encoder.push(&Record::Seed(seed));
        SharedLog { log: Mutex::new(log), changed: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Log> {
        crate::sync::lock(&self.log)
    }

    /// Records a step of the game's, and says whether to go on watching.
    pub fn step(&self, step: &Step) -> bool {
        let mut log = self.lock();
        if !log.paused && !log.ended {
            if log.encoder.waiting() == 0 {
                self.changed.notify_all();
            }
            log.step(step);
        }
        !log.ended
    }

    pub fn end(&self) {
        let mut log = self.lock();
        if !log.ended {
            log.push(&Record::End);
            log.ended = true;
        }
        self.changed.notify_all();
    }
}
