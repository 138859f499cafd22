//! The way in for raw input: a channel that never drops a key and never blocks its sender.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::*};
use std::sync::{Arc, Mutex};

use super::hub::Hub;
use crate::event::port::Sink;
use crate::event::{Input, Time};
use crate::input::Cleaner;
use crate::sync::lock;

const CAPACITY: usize = 4096;
/// Unread inputs past which injection is refused. Backends stop reading long before.
const MAX_BACKLOG: usize = 1 << 20;
/// How far back to look for the same finger or axis among others that move at once.
const REACH: usize = 64;

type Stamped = (Time, Input);

pub(crate) struct Inlet {
    hub: Arc<Hub>,
    channel: crossbeam_channel::Sender<Stamped>,
    /// What came after the channel filled, with its motion merged.
    spill: Mutex<VecDeque<Stamped>>,
    spilling: AtomicBool,
}

/// Merges `input` into the motion at the end of `spill`, if there is any that it continues.
fn merge(spill: &mut VecDeque<Stamped>, input: &Input) -> bool {
    for (_, earlier) in spill.iter_mut().rev().take(REACH) {
        match (&mut *earlier, input) {
            (Input::PadAxis(a, axis, value), Input::PadAxis(b, other, new))
                if (*a, *axis) == (*b, *other) =>
            {
                // A pull of a trigger is a click, so only steps on one side of its edges merge.
                let same_side =
                    Cleaner::trigger_click(value.abs()) == Cleaner::trigger_click(new.abs());
                *value = if same_side { *new } else { *value };
                return same_side;
            }
            (Input::PadAxis(..), Input::PadAxis(..)) => {}
            (Input::Touch(a, ..), Input::Touch(b, ..)) if a != b && input.is_motion() => {}
            _ => return earlier.absorb(input),
        }
    }
    false
}

impl Inlet {
    fn send(&self, time: Time, input: Input, limit: usize) -> Result<(), InjectError> {
        if self.hub.closed.load(Relaxed) {
            return Err(InjectError::Closed);
        }
        if !input.is_finite() {
            return Ok(());
        }
        let mut spill = lock(&self.spill);
        if !spill.is_empty() || self.channel.try_send((time, input)).is_err() {
            if !merge(&mut spill, &input) {
                if spill.len() >= limit {
                    return Err(InjectError::Full);
                }
                spill.push_back((time, input));
            }
            self.spilling.store(true, SeqCst);
        }
        drop(spill);
        self.hub.doorbell.ring();
        Ok(())
    }
}

impl Sink for Inlet {
    fn now(&self) -> Time {
        self.hub.watch.now()
    }

    fn push_at(&self, time: Time, input: Input) {
        // With no limit this fails only once the queue is gone, when nobody is left to tell.
        let _ = self.send(time, input, usize::MAX);
    }
}

/// Feeds a queue [`Input`] from any thread, through the same cleaning as real input.
#[derive(Clone)]
pub struct Injector(pub(crate) Arc<Inlet>);

impl Injector {
    /// Queues `input`, stamped with the present time, and wakes a waiting loop.
    pub fn inject(&self, input: Input) -> Result<(), InjectError> {
        self.0.send(self.0.now(), input, MAX_BACKLOG)
    }
}

/// Why input was not injected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InjectError {
    /// Over a million inputs are waiting to be read.
    Full,
    /// The queue has been dropped.
    Closed,
}

impl fmt::Display for InjectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            InjectError::Full => "the event queue holds over a million unread inputs",
            InjectError::Closed => "the event queue has been dropped",
        })
    }
}

impl std::error::Error for InjectError {}

/// The loop's end of an [`Inlet`].
pub(super) struct Inputs {
    pub inlet: Arc<Inlet>,
    channel: crossbeam_channel::Receiver<Stamped>,
    /// Older than all in the channel.
    received: VecDeque<Stamped>,
}

impl Inputs {
    pub fn new(hub: Arc<Hub>) -> Inputs {
        let (sender, channel) = crossbeam_channel::bounded(CAPACITY);
        let inlet = Inlet { hub, channel: sender, spill: Mutex::default(), spilling: false.into() };
        Inputs { inlet: Arc::new(inlet), channel, received: VecDeque::new() }
    }

    #[inline]
    pub fn arrived(&self) -> bool {
        !self.channel.is_empty() || self.inlet.spilling.load(SeqCst)
    }

    #[inline]
    pub fn peek(&mut self) -> Option<&Stamped> {
        if self.received.is_empty() && self.arrived() {
            self.receive();
        }
        self.received.front()
    }

    pub fn pop(&mut self) -> Option<Stamped> {
        self.peek();
        self.received.pop_front()
    }

    fn receive(&mut self) {
        // Gives back the memory of a burst.
        self.received.shrink_to(CAPACITY);
        if self.channel.is_empty() {
            let mut spill = lock(&self.inlet.spill);
            // Senders hold the lock, so the channel cannot fill between this check and the swap.
            if self.channel.is_empty() {
                std::mem::swap(&mut *spill, &mut self.received);
                self.inlet.spilling.store(false, SeqCst);
                return;
            }
        }
        self.received.extend(self.channel.try_recv());
    }
}
