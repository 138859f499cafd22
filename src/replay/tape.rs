//! What a recorder shares with the queue that it watches and the thread that writes for it.

use std::sync::{Condvar, Mutex, MutexGuard};

use super::RecordingError;
use super::format::{Encoder, Record};
use crate::{Event, Step};

pub(super) struct Tape {
    reel: Mutex<Reel>,
    /// Rung when there is something new to write, to hurry for, or written.
    pub changed: Condvar,
}

pub(super) struct Reel {
    pub encoder: Encoder,
    /// More than this waiting means that the writer is stuck.
    max_waiting: usize,
    pub paused: bool,
    /// No more records will come.
    pub ended: bool,
    pub error: Option<RecordingError>,
    /// The queue has begun or ended a replay, so its next time is from another clock.
    jump: bool,
    /// The writer is to skip its wait. It clears this when it has written everything.
    pub hurry: bool,
    /// The writer has gone.
    pub closed: bool,
}

impl Reel {
    pub fn push(&mut self, record: &Record) {
        if self.encoder.is_full() {
            self.fail(RecordingError::TooLong);
        } else if self.encoder.waiting() > self.max_waiting {
            self.fail(RecordingError::TooSlow);
        }
        if !self.ended {
            self.encoder.push(record);
        }
    }

    pub fn fail(&mut self, error: RecordingError) {
        self.error.get_or_insert(error);
        self.ended = true;
    }

    fn step(&mut self, step: &Step) {
        match *step {
            Step::Event(_, Event::User(())) => return,
            Step::Event(_, Event::ReplayEnd) | Step::Restore(_) => self.jump = true,
            Step::Event(time, _) if std::mem::take(&mut self.jump) => {
                self.push(&Record::Jump(time));
            }
            _ => {}
        }
        self.push(&Record::Step(step.clone()));
    }
}

impl Tape {
    pub fn new(seed: u64, max_waiting: usize) -> Tape {
        let mut encoder = Encoder::new();
        encoder.push(&Record::Seed(seed));
        let (paused, ended, jump, hurry, closed) = (true, false, false, true, false);
        let reel = Reel { encoder, max_waiting, paused, ended, error: None, jump, hurry, closed };
        Tape { reel: Mutex::new(reel), changed: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Reel> {
        crate::sync::lock(&self.reel)
    }

    /// Records a step of the game's, and says whether to go on watching.
    pub fn step(&self, step: &Step) -> bool {
        let mut reel = self.lock();
        if !reel.paused && !reel.ended {
            if reel.encoder.waiting() == 0 {
                self.changed.notify_all();
            }
            reel.step(step);
        }
        !reel.ended
    }

    pub fn end(&self) {
        let mut reel = self.lock();
        if !reel.ended {
            reel.push(&Record::End);
            reel.ended = true;
        }
        self.changed.notify_all();
    }
}
