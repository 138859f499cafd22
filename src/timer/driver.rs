//! The one thread that pushes the ticks of every timer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::*};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::{Due, Follow, Schedule, TimeSource};
use crate::event::Time;
use crate::event::port::{Parker, Waker};
use crate::sync::lock;

/// Ticks that wait for a game that does not read. Past this the thread sleeps.
const CAPACITY: usize = 4096;
/// A tick this close behind one that is sent goes with it, up to `BATCH` ahead, so that dense timers
/// wake the thread less often.
const NEAR: Duration = Duration::from_micros(250);
const BATCH: Duration = Duration::from_millis(8);

enum Thread {
    Unstarted,
    Running(JoinHandle<()>),
    /// Virtual time, a browser, or a closed queue: the loop drives the schedule, if anyone does.
    Absent,
}

struct Driven {
    schedule: Schedule,
    thread: Thread,
    /// The deadline that the thread is sleeping towards.
    awaited: Time,
}

/// The schedule, as the game's handles, the thread and the loop share it.
pub(crate) struct Timers {
    pub time_source: TimeSource,
    driven: Mutex<Driven>,
    /// [`Schedule::next_unsent`], readable without the lock.
    unsent: AtomicU64,
    /// How many nanoseconds early the thread sends.
    lead: AtomicU64,
    threaded: AtomicBool,
    stalled: AtomicBool,
    closed: AtomicBool,
    ticks: Sender<Due>,
    parker: Box<dyn Parker>,
    waker: Arc<Waker>,
}

impl Timers {
    /// The thread will sleep on `parker`, and wake the loop by `waker`.
    pub fn new(
        time_source: TimeSource,
        parker: Box<dyn Parker>,
        waker: Arc<Waker>,
    ) -> (Arc<Timers>, Receiver<Due>) {
        let (ticks, receiver) = crossbeam_channel::bounded(CAPACITY);
        let thread = match time_source {
            TimeSource::Real { .. } => Thread::Unstarted,
            TimeSource::Virtual(_) => Thread::Absent,
        };
        let timers = Timers {
            time_source,
            driven: Mutex::new(Driven { schedule: Schedule::new(), thread, awaited: Time::NEVER }),
            unsent: AtomicU64::new(u64::MAX),
            lead: AtomicU64::new(0),
            threaded: AtomicBool::new(false),
            stalled: AtomicBool::new(false),
            closed: AtomicBool::new(false),
            ticks,
            parker,
            waker,
        };
        (Arc::new(timers), receiver)
    }

    /// Runs `f` on the schedule. The thread sends nothing meanwhile.
    #[inline]
    pub fn with<R>(&self, f: impl FnOnce(&mut Schedule) -> R) -> R {
        let schedule = &mut lock(&self.driven).schedule;
        let result = f(schedule);
        self.unsent.store(schedule.next_unsent().as_nanos(), Release);
        result
    }

    /// Runs `f`, which may bring a deadline forward, and has the thread keep up.
    pub(super) fn change(self: &Arc<Self>, f: impl FnOnce(&mut Schedule, Time)) {
        let mut driven = lock(&self.driven);
        f(&mut driven.schedule, self.time_source.now());
        let next = driven.schedule.next_unsent();
        self.unsent.store(next.as_nanos(), Release);
        if next >= driven.awaited {
            return;
        }
        if let Thread::Unstarted = driven.thread {
            let timers = self.clone();
            let builder = std::thread::Builder::new().name("allegretto-timer".into());
            let spawned = builder.spawn(move || timers.run());
            self.threaded.store(spawned.is_ok(), Relaxed);
            driven.thread = spawned.map_or(Thread::Absent, Thread::Running);
        }
        if self.threaded() {
            driven.awaited = next;
            drop(driven);
            self.parker.unpark();
        }
    }

    /// Moves the logic clock's ticks to a display's refreshes, or back to their exact times.
    pub fn follow(self: &Arc<Self>, follow: Option<Follow>) {
        self.change(|schedule, _| schedule.follow(follow));
    }

    fn run(&self) {
        while let Some(wake) = self.send_due() {
            if !self.ticks.is_empty() {
                self.waker.wake();
            }
            self.parker.park(wake.timeout(self.time_source.now()));
        }
    }

    /// Sends what is due and says when to wake, or `None` to end the thread.
    fn send_due(&self) -> Option<Time> {
        let mut driven = lock(&self.driven);
        if let Thread::Absent = driven.thread {
            return None;
        }
        let (now, lead) = (self.time_source.now(), self.lead());
        if driven.schedule.next_unsent() <= now + lead + NEAR {
            let mut horizon = now + lead + NEAR;
            while !self.ticks.is_full()
                && let Some(due) = driven.schedule.pop_due(horizon, now)
            {
                // Only this thread sends, so it fails only once the queue is gone.
                self.ticks.try_send(due).ok()?;
                horizon = (due.deadline + NEAR).max(horizon).min(now + BATCH);
            }
        }
        driven.awaited = driven.schedule.next_unsent();
        self.unsent.store(driven.awaited.as_nanos(), Release);
        let stalled = self.ticks.is_full();
        self.stalled.store(stalled, SeqCst);
        // Checked again, in case the loop made room before it could see the flag.
        let idle = driven.awaited == Time::NEVER || (stalled && self.ticks.is_full());
        Some(if idle { Time::NEVER } else { driven.awaited - lead })
    }

    /// Tells the thread that the loop has emptied the channel.
    pub fn drained(&self) {
        if self.stalled.load(SeqCst) && self.stalled.swap(false, SeqCst) {
            self.parker.unpark();
        }
    }

    /// The earliest deadline that is not in the channel. Read it before the channel.
    #[inline]
    pub fn unsent(&self) -> Time {
        Time::from_nanos(self.unsent.load(Acquire))
    }

    pub fn threaded(&self) -> bool {
        self.threaded.load(Relaxed)
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    pub fn lead(&self) -> Duration {
        Duration::from_nanos(self.lead.load(Relaxed))
    }

    pub fn set_lead(&self, lead: Duration) {
        self.lead.store(lead.as_nanos() as u64, Relaxed);
    }

    /// Ends the thread. Timers that outlive the queue keep their state and tick no more.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
        let thread = std::mem::replace(&mut lock(&self.driven).thread, Thread::Absent);
        self.threaded.store(false, Relaxed);
        if let Thread::Running(thread) = thread {
            self.parker.unpark();
            let _ = thread.join();
        }
    }
}
