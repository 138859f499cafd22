//! How a platform and the queue reach each other: a sink for input, and waking a sleeping thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::{Input, RawEvent, Time};

/// Where a backend puts what it reads. Any thread may call it.
pub(crate) trait Sink: Send + Sync {
    /// The time on the queue's clock.
    fn now(&self) -> Time;

    /// Queues what entered the process at `time`, which is not in the future.
    fn push_raw(&self, time: Time, raw: RawEvent);

    fn push_at(&self, time: Time, input: Input) {
        self.push_raw(time, input.into());
    }

    fn push(&self, input: Input) {
        self.push_at(self.now(), input);
    }
}

/// Puts one thread to sleep until another wakes it. An `unpark` while the thread is awake ends its
/// next `park`, and a `park` may end early.
pub(crate) trait Parker: Send + Sync {
    fn unpark(&self);
    fn park(&self, timeout: Option<Duration>);
}

/// Wakes the game loop. While the loop is awake, that costs a sender one atomic load.
pub(crate) struct Waker {
    waiting: AtomicBool,
    parker: Arc<dyn Parker>,
}

impl Waker {
    pub fn new(parker: Arc<dyn Parker>) -> Waker {
        Waker { waiting: AtomicBool::new(false), parker }
    }

    /// Call after sending.
    #[inline]
    pub fn wake(&self) {
        if self.waiting.load(SeqCst) && self.waiting.swap(false, SeqCst) {
            self.parker.unpark();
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
