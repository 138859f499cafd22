//! The loop's end of the timer thread.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;

use crate::event::{Event, Time};
use crate::timer::{Due, Schedule, Timers};

/// With this many received, the rest stay in the channel, whose filling up stops the thread.
const MAX_RECEIVED: usize = 65_536;

pub(super) struct Ticks {
    pub timers: Arc<Timers>,
    channel: Receiver<Due>,
    /// In order of deadline. The last may not be due yet.
    received: VecDeque<Due>,
    /// Ticks of one-shot timers that came due in a pause or a replay, and wait for its end.
    deferred: Option<Vec<Due>>,
    /// When `head` was last called.
    looked: Time,
}

fn insert(sorted: &mut VecDeque<Due>, due: Due) {
    match sorted.back() {
        Some(last) if *last > due => {
            sorted.insert(sorted.partition_point(|other| *other < due), due)
        }
        _ => sorted.push_back(due),
    }
}

#[inline]
fn receive(channel: &Receiver<Due>, sorted: &mut VecDeque<Due>, timers: &Timers) {
    if !channel.is_empty() {
        channel.try_iter().take(channel.len()).for_each(|due| insert(sorted, due));
        timers.drained();
    }
}

fn defer(deferred: &mut Vec<Due>, due: Due, schedule: &Schedule) {
    // A timer that is started again and again leaves void ticks behind.
    if deferred.len() == deferred.capacity() {
        deferred.retain(|due| schedule.is_one_shot(due));
    }
    deferred.push(due);
}

impl Ticks {
    pub fn new((timers, channel): (Arc<Timers>, Receiver<Due>)) -> Ticks {
        Ticks { timers, channel, received: VecDeque::new(), deferred: None, looked: Time::ZERO }
    }

    #[inline]
    pub fn arrived(&self) -> bool {
        !self.channel.is_empty()
    }

    /// The earliest deadline that the thread has sent.
    #[inline]
    pub fn first_sent(&self) -> Time {
        self.received.front().map_or(Time::NEVER, |due| due.deadline)
    }

    /// Whether many ticks have been sent, and not for one moment, which one wake-up would serve.
    pub fn are_dense(&self) -> bool {
        let spread = self.received.back().map(|last| last.deadline - self.first_sent());
        self.received.len() >= 8 && spread > Some(Duration::from_micros(250))
    }

    /// The earliest deadline by the schedule, so that a late thread cannot put input ahead of a
    /// tick that was due before it.
    #[inline]
    pub fn first(&mut self) -> Time {
        let unsent = self.timers.unsent();
        if self.received.len() < MAX_RECEIVED {
            receive(&self.channel, &mut self.received, &self.timers);
        }
        unsent.min(self.first_sent())
    }

    /// The event for the earliest tick, which is due. `None` if that tick turned out to be void or
    /// too late: look again.
    pub fn head(&mut self, now: Time) -> Option<(Time, Event)> {
        self.looked = now;
        let Ticks { timers, channel, received, deferred, .. } = self;
        timers.with(|schedule| {
            if received.len() < MAX_RECEIVED {
                receive(channel, received, timers);
            }
            let horizon = received.front().map_or(now, |due| due.deadline.min(now));
            if let Some(due) = schedule.pop_due(horizon, now) {
                insert(received, due);
            }
            let due = received.front().filter(|due| due.deadline <= now)?;
            if let Some(deferred) = deferred.as_mut().filter(|_| schedule.is_one_shot(due)) {
                defer(deferred, received.pop_front()?, schedule);
                return None;
            }
            let head = schedule.event(due, now).map(|event| (due.deadline, event));
            if head.is_none() {
                received.pop_front();
            }
            head
        })
    }

    /// Takes what `head` just gave.
    pub fn take(&mut self) -> bool {
        let due = self.received.pop_front();
        due.is_some_and(|due| self.timers.with(|schedule| schedule.take(&due, self.looked)))
    }

    /// Discards the ticks that came due from `from` to `now`, except those of one-shot timers.
    pub fn discard(&mut self, from: Time, now: Time) {
        let Ticks { timers, channel, received, deferred, .. } = self;
        timers.with(|schedule| {
            receive(channel, received, timers);
            while let Some(due) = schedule.pop_due(now, now) {
                insert(received, due);
            }
            let first = received.partition_point(|due| due.deadline < from);
            let end = received.partition_point(|due| due.deadline <= now).max(first);
            let kept = received.drain(first..end).filter(|due| schedule.is_one_shot(due));
            for due in kept.collect::<Vec<_>>() {
                match deferred.as_mut() {
                    Some(deferred) => defer(deferred, due, schedule),
                    None => insert(received, due),
                }
            }
        });
    }

    /// Has one-shot timers wait, or lets those that waited come.
    pub fn defer_one_shots(&mut self, defer: bool) {
        if defer {
            self.deferred.get_or_insert_default();
        } else {
            self.deferred
                .take()
                .into_iter()
                .flatten()
                .for_each(|due| insert(&mut self.received, due));
        }
    }
}

impl Drop for Ticks {
    fn drop(&mut self) {
        self.timers.close();
    }
}
