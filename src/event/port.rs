//! The two interfaces by which a platform and the queue reach each other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::{Input, Time};

/// Where a backend puts what it reads. Any thread may call it.
pub(crate) trait Sink: Send + Sync {
    /// The time on the queue's clock.
    fn now(&self) -> Time;

    /// Queues input that entered the process at `time`, which is not in the future.
    fn push_at(&self, time: Time, input: Input);

    fn push(&self, input: Input) {
        self.push_at(self.now(), input);
    }
}

/// A sleep that another thread can end. One thread waits; a ring while it is awake ends its next
/// wait, and a wait may end early.
pub(crate) trait Bell: Send + Sync {
    fn ring(&self);
    fn wait(&self, timeout: Option<Duration>);
}

/// The game loop's bell, which costs a sender one load while the loop is awake.
pub(crate) struct Doorbell {
    waiting: AtomicBool,
    bell: Arc<dyn Bell>,
}

impl Doorbell {
    pub fn new(bell: Arc<dyn Bell>) -> Doorbell {
        Doorbell { waiting: AtomicBool::new(false), bell }
    }

    /// Call after sending.
    #[inline]
    pub fn ring(&self) {
        if self.waiting.load(SeqCst) && self.waiting.swap(false, SeqCst) {
            self.bell.ring();
        }
    }

    /// Runs `sleep` unless something has `arrived`. Sends and that check are sequentially
    /// consistent too, so either the check sees a send or its sender sees the flag.
    pub fn wait(&self, arrived: impl FnOnce() -> bool, sleep: impl FnOnce()) {
        self.waiting.store(true, SeqCst);
        if !arrived() {
            sleep();
        }
        self.waiting.store(false, SeqCst);
    }
}
