//! The way in for the game's own events.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_channel::{Receiver, TrySendError};

use super::shared::Shared;
use crate::event::Time;

const CAPACITY: usize = 65_536;

type Stamped<U> = (Time, U);

/// Sends [`Event::User`](crate::Event::User) from any thread, and wakes a waiting loop.
pub struct Sender<U> {
    shared: Arc<Shared>,
    channel: crossbeam_channel::Sender<Stamped<U>>,
}

impl<U> Clone for Sender<U> {
    fn clone(&self) -> Sender<U> {
        Sender { shared: self.shared.clone(), channel: self.channel.clone() }
    }
}

impl<U> fmt::Debug for Sender<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("waiting", &self.channel.len()).finish()
    }
}

impl<U> Sender<U> {
    /// Queues `event`, stamped with the present time. It never blocks; the queue holds 65,536.
    #[inline]
    pub fn send(&self, event: U) -> Result<(), SendError<U>> {
        if self.shared.refusing.load(Relaxed) {
            let closed = self.shared.closed.load(Relaxed);
            return Err(if closed { SendError::Closed(event) } else { SendError::Paused(event) });
        }
        match self.channel.try_send((self.shared.time_source.now(), event)) {
            Ok(()) => {
                self.shared.waker.wake();
                Ok(())
            }
            Err(TrySendError::Full((_, event))) => Err(SendError::Full(event)),
            Err(TrySendError::Disconnected((_, event))) => Err(SendError::Closed(event)),
        }
    }
}

/// Why an event was not sent. It hands the event back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SendError<U> {
    /// The game has not kept up.
    Full(U),
    /// The queue is paused, or its user events are switched off.
    Paused(U),
    /// The queue has been dropped.
    Closed(U),
}

impl<U> SendError<U> {
    /// The event that was not sent.
    pub fn into_inner(self) -> U {
        let (SendError::Full(event) | SendError::Paused(event) | SendError::Closed(event)) = self;
        event
    }
}

impl<U> fmt::Display for SendError<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            SendError::Full(_) => "the event queue is full",
            SendError::Paused(_) => "the event queue is paused, or takes no user events",
            SendError::Closed(_) => "the event queue has been dropped",
        })
    }
}

impl<U> fmt::Debug for SendError<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<U> std::error::Error for SendError<U> {}

/// The loop's end of the senders.
pub(super) struct Users<U> {
    /// Made for the first sender: most games never ask for one.
    channel: Option<(Sender<U>, Receiver<Stamped<U>>)>,
    pub head: Option<Stamped<U>>,
}

impl<U> Users<U> {
    pub const NONE: Users<U> = Users { channel: None, head: None };

    pub fn sender(&mut self, shared: &Arc<Shared>) -> Sender<U> {
        let (sender, _) = self.channel.get_or_insert_with(|| {
            let (channel, receiver) = crossbeam_channel::bounded(CAPACITY);
            (Sender { shared: shared.clone(), channel }, receiver)
        });
        sender.clone()
    }

    #[inline]
    pub fn arrived(&self) -> bool {
        self.channel.as_ref().is_some_and(|(_, channel)| !channel.is_empty())
    }

    /// The time of the oldest event.
    #[inline]
    pub fn first(&mut self) -> Time {
        if let (None, Some((_, channel))) = (&self.head, &self.channel) {
            self.head = channel.try_recv().ok();
        }
        self.head.as_ref().map_or(Time::NEVER, |(time, _)| *time)
    }

    /// Drops what is there now, and does not chase a busy sender.
    pub fn discard(&mut self) {
        self.head = None;
        if let Some((_, channel)) = &self.channel {
            channel.try_iter().take(channel.len()).for_each(drop);
        }
    }
}
