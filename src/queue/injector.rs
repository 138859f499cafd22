//! The way in for raw input: a channel that never drops a key and never blocks its sender.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::*};
use std::sync::{Arc, Mutex};

use super::shared::Shared;
use crate::event::port::Sink;
use crate::event::{Input, RawEvent, Time};
use crate::input::Cleaner;
use crate::sync::lock;

const CAPACITY: usize = 4096;
/// Unread inputs past which injection is refused. Backends stop reading long before.
const MAX_BACKLOG: usize = 1 << 20;
/// How far back to look for the same finger or axis among others that move at once.
const REACH: usize = 64;

type Stamped = (Time, RawEvent);

pub(crate) struct InputSender {
    shared: Arc<Shared>,
    channel: crossbeam_channel::Sender<Stamped>,
    /// What came after the channel filled, with its motion merged.
    spill: Mutex<VecDeque<Stamped>>,
    spilling: AtomicBool,
}

/// Merges `raw` into the motion at the end of `spill`, if there is any that it continues.
fn merge(spill: &mut VecDeque<Stamped>, raw: &RawEvent) -> bool {
    for (_, earlier) in spill.iter_mut().rev().take(REACH) {
        let (RawEvent::Input(earlier), RawEvent::Input(input)) = (earlier, raw) else {
            return false;
        };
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
            (Input::Pen(Some(pressure)), Input::Pen(Some(new))) => {
                *pressure = *new;
                return true;
            }
            // A pen reports its place and its pressure in turn.
            (Input::Pen(Some(_)), Input::PointerMoved(_))
            | (Input::PointerMoved(_), Input::Pen(Some(_))) => {}
            (Input::Touch(a, ..), Input::Touch(b, ..)) if a != b && input.is_motion() => {}
            _ => return earlier.absorb(input),
        }
    }
    false
}

impl InputSender {
    fn send(&self, time: Time, raw: RawEvent, limit: usize) -> Result<(), InjectError> {
        if self.shared.closed.load(Relaxed) {
            return Err(InjectError::Closed);
        }
        if !raw.is_finite() {
            return Ok(());
        }
        if let RawEvent::Input(input) = &raw {
            self.shared.exposure.note(input);
        }
        let mut spill = lock(&self.spill);
        let unsent = match spill.is_empty() {
            true => self.channel.try_send((time, raw)).err().map(|full| full.into_inner().1),
            false => Some(raw),
        };
        if let Some(raw) = unsent {
            if !merge(&mut spill, &raw) {
                if spill.len() >= limit {
                    return Err(InjectError::Full);
                }
                spill.push_back((time, raw));
            }
            self.spilling.store(true, SeqCst);
        }
        drop(spill);
        self.shared.waker.wake();
        Ok(())
    }
}

impl Sink for InputSender {
    fn now(&self) -> Time {
        self.shared.time_source.now()
    }

    fn push_raw(&self, time: Time, raw: RawEvent) {
        // With no limit this fails only once the queue is gone, when nobody is left to tell.
        let _ = self.send(time, raw, usize::MAX);
    }
}

/// Feeds a queue [`Input`] from any thread, through the same cleaning as real input.
#[derive(Clone)]
pub struct Injector(pub(crate) Arc<InputSender>);

impl fmt::Debug for Injector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Injector").finish_non_exhaustive()
    }
}

impl Injector {
    /// Queues `input`, stamped with the present time, and wakes a waiting loop.
    pub fn inject(&self, input: impl Into<RawEvent>) -> Result<(), InjectError> {
        self.0.send(self.0.now(), input.into(), MAX_BACKLOG)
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

/// The loop's end of an [`InputSender`].
pub(super) struct InputReceiver {
    pub sender: Arc<InputSender>,
    channel: crossbeam_channel::Receiver<Stamped>,
    /// Older than all in the channel.
    received: VecDeque<Stamped>,
}

impl InputReceiver {
    pub fn new(shared: Arc<Shared>) -> InputReceiver {
        let (sender, channel) = crossbeam_channel::bounded(CAPACITY);
        let sender = InputSender {
            shared,
            channel: sender,
            spill: Mutex::default(),
            spilling: false.into(),
        };
        InputReceiver { sender: Arc::new(sender), channel, received: VecDeque::new() }
    }

    #[inline]
    pub fn arrived(&self) -> bool {
        !self.channel.is_empty() || self.sender.spilling.load(SeqCst)
    }

    #[inline]
    pub fn peek(&mut self) -> Option<&Stamped> {
        if self.received.is_empty() && self.arrived() {
            self.receive();
        }
        self.received.front()
    }

    /// The time of the oldest input.
    #[inline]
    pub fn first(&mut self) -> Time {
        self.peek().map_or(Time::NEVER, |(time, _)| *time)
    }

    pub fn pop(&mut self) -> Option<Stamped> {
        self.peek();
        self.received.pop_front()
    }

    fn receive(&mut self) {
        // Gives back the memory of a burst.
        self.received.shrink_to(CAPACITY);
        if self.channel.is_empty() {
            let mut spill = lock(&self.sender.spill);
            // Senders hold the lock, so the channel cannot fill between this check and the swap.
            if self.channel.is_empty() {
                std::mem::swap(&mut *spill, &mut self.received);
                self.sender.spilling.store(false, SeqCst);
                return;
            }
        }
        self.received.extend(self.channel.try_recv());
    }
}
