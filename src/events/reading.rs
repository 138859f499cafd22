//! Taking events: waiting, polling and peeking, with a frame shown after each `Redraw`.

use std::time::Duration;

use super::{Events, Screen};
use crate::event::port::Bell;
use crate::platform::{self, Waiting};
use crate::queue::{Head, Pace};
use crate::{Event, Redraw, Time};

/// The period of a display whose rate is unknown: 60 Hz.
const USUAL_PERIOD: Duration = Duration::from_nanos(16_666_667);

/// What one look at the queue came to.
enum Turn<U> {
    Event(Event<U>),
    /// The system needs a frame that nobody will see.
    BlankFrame,
    /// Nothing, before this time at the latest.
    Idle(Time),
}

impl Screen {
    pub(super) fn begin_frame(&mut self) {
        self.between_frames = false;
        self.backend.begin_frame();
        self.pacer.period = self.backend.refresh_period().unwrap_or(USUAL_PERIOD);
    }

    async fn show_frame(&mut self) {
        self.drawn = false;
        self.backend.end_frame();
        if self.is_real() {
            platform::next_frame().await;
        }
        self.begin_frame();
    }
}

impl<U> Events<U> {
    /// Waits for the next event, at no cost in CPU.
    ///
    /// An [`Event::Redraw`] ends each round: it comes when something has happened and the queue is
    /// empty, at least every 100 ms under a backlog, and never faster than the display. macroquad
    /// starts each frame black, so draw the whole picture on it.
    #[allow(clippy::should_implement_trait, reason = "it is async, and never ends")]
    pub async fn next(&mut self) -> Event<U> {
        // Only a virtual clock gets to the end of time, when nothing more can happen.
        self.next_until(Time::NEVER).await.unwrap_or(Event::Close)
    }

    /// As [`next`](Self::next), but gives `None` once `timeout` has passed.
    pub async fn next_timeout(&mut self, timeout: Duration) -> Option<Event<U>> {
        self.next_until(self.now() + timeout).await
    }

    /// As [`next`](Self::next), but gives `None` once [`now`](Self::now) reaches `deadline`.
    pub async fn next_until(&mut self, deadline: Time) -> Option<Event<U>> {
        self.queue.settle();
        if let Some(screen) = self.screen.as_mut().filter(|screen| screen.drawn) {
            screen.show_frame().await;
            // Where frames never stop coming, this is the only gap in which a timeout can show.
            if deadline <= self.now() && self.head().is_none() {
                return None;
            }
        }
        loop {
            let until = match self.turn() {
                Turn::Event(event) => return Some(event),
                Turn::Idle(until) => until.min(deadline).min(self.queue.next_due()),
                Turn::BlankFrame => {
                    self.screen.as_mut()?.show_frame().await;
                    continue;
                }
            };
            if deadline != Time::NEVER && deadline <= self.now() {
                return None;
            }
            if let Some(clock) = &self.virtual_clock {
                if !clock.wait(until).await {
                    return None;
                }
            } else if let Some(screen) = &mut self.screen {
                self.queue.live.wait(until, |timeout| screen.backend.sleep(&self.bell, timeout));
            } else {
                self.queue.live.wait(until, |timeout| self.bell.wait(timeout));
            }
        }
    }

    #[inline]
    fn head(&mut self) -> Option<Head> {
        if let Some(screen) = &mut self.screen {
            if screen.between_frames {
                screen.begin_frame();
            }
            screen.backend.pump();
            if let Some(time) = screen.backend.shown_again() {
                self.queue.live.timers().with(|schedule| schedule.awake_since = time);
            }
        }
        self.queue.head()
    }

    #[inline]
    fn take(&mut self, head: &Head) -> Option<Event<U>> {
        if let Some(screen) = self.screen.as_mut().filter(|_| !self.queue.live.cleaner.minimised) {
            screen.pacer.took(&head.event);
        }
        self.queue.take(head)
    }

    #[inline]
    fn turn(&mut self) -> Turn<U> {
        loop {
            let head = self.head();
            let until = match self.pace(head.as_ref()) {
                Pace::NotBefore(until) => until,
                Pace::Draw(_) if self.queue.live.cleaner.minimised => return Turn::BlankFrame,
                Pace::Draw(time) => return Turn::Event(Event::Redraw(self.redraw(time))),
            };
            match head.as_ref().map(|head| self.take(head)) {
                Some(Some(event)) => return Turn::Event(event),
                Some(None) => {}
                None => return Turn::Idle(until),
            }
        }
    }

    #[inline]
    fn pace(&mut self, head: Option<&Head>) -> Pace {
        let Some(Screen { pacer, backend, continuous, .. }) = &mut self.screen else {
            return Pace::NotBefore(Time::NEVER);
        };
        let live = &mut self.queue.live;
        if std::mem::take(&mut live.cleaner.exposed) {
            pacer.request();
        }
        let waiting = backend.waiting();
        pacer.driven = waiting == Waiting::Impossible;
        pacer.continuous = waiting != Waiting::Wakes || (*continuous && !live.cleaner.minimised);
        if !pacer.wants_frame() && head.is_none() {
            pacer.rest();
            return Pace::NotBefore(Time::NEVER);
        }
        pacer.decide(live.now(), head.map(|head| (head.time, &head.event)), || {
            let period = live.timers().with(|schedule| schedule.clock_period());
            period.map_or(Time::NEVER, |(_, next)| next)
        })
    }

    fn redraw(&mut self, time: Time) -> Redraw {
        if let Some(screen) = &mut self.screen {
            screen.drawn = true;
        }
        Redraw { time, fraction: self.fraction_at(time) }
    }

    /// Takes the next event if one is due. It never waits, and never gives a `Redraw`.
    ///
    /// In a macroquad loop, call it until it gives `None`, then draw.
    #[inline]
    pub fn poll(&mut self) -> Option<Event<U>> {
        self.queue.settle();
        while let Some(head) = &self.head() {
            if let Some(event) = self.take(head) {
                return Some(event);
            }
        }
        if let Some(screen) = &mut self.screen {
            screen.backend.end_frame();
            screen.between_frames = true;
        }
        None
    }

    /// The event that [`poll`](Self::poll) would give, left in the queue. The input state stays as
    /// it is.
    pub fn peek(&mut self) -> Option<Event<&U>> {
        let event = self.head()?.event;
        match event {
            Event::User(()) => self.queue.live.user().map(Event::User),
            _ => Some(event.map_user(|()| unreachable!("handled above"))),
        }
    }

    /// Takes the next event and throws it away, if there is one. The input state still follows it.
    pub fn drop_next(&mut self) -> bool {
        self.poll().is_some()
    }

    /// Whether [`poll`](Self::poll) would give `None`.
    #[allow(clippy::wrong_self_convention, reason = "it must read the channels to know")]
    pub fn is_empty(&mut self) -> bool {
        self.head().is_none()
    }
}
