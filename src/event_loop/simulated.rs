//! Queues on a virtual clock: no window, no thread and no sleep.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::Events;
use crate::platform::{Backend, Refresh, Waiting};
use crate::timer::{TimeSource, Timers};
use crate::{Rate, Size, Time, WindowRequest};

/// The clock of a [simulated](Events::simulated) queue. A wait moves it straight to what comes next.
#[derive(Clone)]
pub struct VirtualClock {
    timers: Arc<Timers>,
    limit: Rc<Cell<Time>>,
}

impl std::fmt::Debug for VirtualClock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("VirtualClock").field(&self.now()).finish()
    }
}

impl VirtualClock {
    /// The time now.
    pub fn now(&self) -> Time {
        self.timers.time_source.now()
    }

    /// Lets time pass, as a slow handler or a stalled process would.
    pub fn advance(&self, duration: Duration) {
        self.timers.time_source.skip_to(self.now() + duration);
    }

    /// Keeps waits from going past `limit`: there, the game's future is pending until the limit is
    /// raised and it is polled again. [`Time::NEVER`], the default, is no limit.
    pub fn hold_at(&self, limit: Time) {
        self.limit.set(limit);
    }

    /// The logic clock's first deadline after now, while it runs.
    pub fn next_tick(&self) -> Option<Time> {
        self.timers.with(|schedule| schedule.clock_after(self.now()))
    }

    /// Goes to `until`, or yields once at the limit. False if there is nothing to wait for.
    pub(super) async fn wait(&self, until: Time) -> bool {
        let stop = until.min(self.limit.get());
        if stop == Time::NEVER {
            return false;
        }
        self.timers.time_source.skip_to(stop);
        let mut held = stop < until;
        std::future::poll_fn(|_| {
            if std::mem::take(&mut held) { Poll::Pending } else { Poll::Ready(true) }
        })
        .await
    }
}

/// Shows a frame, and gives the display's period and latest refresh as a system would tell them.
type Swap = Box<dyn FnMut(&VirtualClock) -> (Option<Duration>, Option<Time>)>;

struct SimulatedDisplay {
    clock: VirtualClock,
    swap: Swap,
    refresh: Refresh,
}

impl Backend for SimulatedDisplay {
    fn name(&self) -> &'static str {
        "none"
    }

    fn size(&self) -> Size {
        Size { width: 640.0, height: 480.0 }
    }

    fn waiting(&self) -> Waiting {
        Waiting::Wakes
    }

    fn end_frame(&mut self) {
        (self.refresh.period, self.refresh.vblank) = (self.swap)(&self.clock);
    }

    fn refresh(&mut self) -> Refresh {
        self.refresh
    }

    fn has_window(&self) -> bool {
        false
    }

    fn request(&mut self, _: WindowRequest) -> bool {
        true
    }
}

impl<U> Events<U> {
    /// A queue on a virtual clock, for tests. It gives no `Redraw`, so a game's drawing never runs.
    /// When nothing more can happen, [`next`](Self::next) gives `Close`.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// let (mut events, clock) = Events::<()>::simulated();
    /// events.clock().start(Rate::hz(1)?);
    /// for _ in 0..3600 {
    ///     block_on(events.next());
    /// }
    /// assert_eq!(clock.now().as_secs_f64(), 3600.0);
    /// # Ok::<(), allegretto::RateError>(())
    /// ```
    pub fn simulated() -> (Events<U>, VirtualClock) {
        let mut events = Events::new(TimeSource::Virtual(Arc::default()));
        let timers = events.queue.live.timers().clone();
        let clock = VirtualClock { timers, limit: Rc::new(Cell::new(Time::NEVER)) };
        events.virtual_clock = Some(clock.clone());
        (events, clock)
    }

    /// As [`simulated`](Self::simulated), with the `Redraw`s of a 640×480 display that has this
    /// rate, for studying the pacing. There is still nothing to draw on.
    pub fn simulated_with_display(refresh: Rate) -> (Events<U>, VirtualClock) {
        Events::simulated_with_swap(refresh, move |_| (Some(refresh.period()), None))
    }

    /// For this crate's own tests, which put a model of a monitor in `swap`.
    #[doc(hidden)]
    pub fn simulated_with_swap(
        refresh: Rate,
        swap: impl FnMut(&VirtualClock) -> (Option<Duration>, Option<Time>) + 'static,
    ) -> (Events<U>, VirtualClock) {
        let (mut events, clock) = Events::simulated();
        let refresh = Refresh { period: Some(refresh.period()), vblank: None };
        let display = SimulatedDisplay { clock: clock.clone(), swap: Box::new(swap), refresh };
        events.set_screen(Box::new(display), 1.0);
        (events, clock)
    }
}
