//! Events on their way from the hooks to the translator.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};
use std::sync::{Arc, Mutex};

use super::deferred::Deferred;
use super::event::ServerEvent;
use crate::event::Time;
use crate::event::port::Sink;
use crate::sync::lock;

pub(super) type Batch = Vec<(Time, ServerEvent)>;

pub(super) struct Inbox {
    pub sink: Arc<dyn Sink>,
    events: Mutex<Batch>,
    /// Some are waiting, or being translated.
    pending: AtomicBool,
    /// Events that miniquad has yet to take, which it does only between frames.
    pub backlog: AtomicUsize,
    /// How many of those are XInput's.
    pub xinput_backlog: AtomicUsize,
    /// One of those changes what macroquad knows.
    pub matters: AtomicBool,
    pub deferred: Mutex<Deferred>,
}

impl Inbox {
    pub fn new(sink: Arc<dyn Sink>, capacity: usize) -> Inbox {
        Inbox {
            sink,
            events: Mutex::new(Vec::with_capacity(capacity)),
            pending: false.into(),
            backlog: 0.into(),
            xinput_backlog: 0.into(),
            matters: false.into(),
            deferred: Mutex::default(),
        }
    }

    /// Stamps the event with the present time.
    pub fn push(&self, event: ServerEvent) {
        use ServerEvent::*;
        // A grab made through macroquad crosses in each frame, which must not ask for the next.
        if !matches!(event, Crossing { .. } | KeysDown(_) | Raw(_) | DevicesChanged | NeedsFrame) {
            self.matters.store(true, Relaxed);
        }
        let mut events = lock(&self.events);
        events.push((self.sink.now(), event));
        self.pending.store(true, Release);
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        self.pending.load(Acquire)
    }

    /// Moves the waiting events into `batch`, which is empty. They count as pending until a call
    /// finds none.
    pub fn take(&self, batch: &mut Batch) {
        let mut events = lock(&self.events);
        self.pending.store(!events.is_empty(), Release);
        std::mem::swap(&mut *events, batch);
    }

    /// Looks at the waiting events, oldest first. `look` must make no Xlib call.
    pub fn peek<R>(&self, look: impl FnOnce(&[(Time, ServerEvent)]) -> R) -> R {
        look(&lock(&self.events))
    }
}
