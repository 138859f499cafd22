//! Taking events: waiting, polling and peeking, with a frame shown after each `Redraw`.

use std::time::Duration;

use super::Events;
use super::pacer::Pace;
use crate::event::port::Parker;
use crate::queue::Head;
use crate::{Closed, Event, Redraw, Time};

/// What the loop does next.
enum Turn<U> {
    Event(Event<U>),
    /// The system needs a frame that nobody will see.
    BlankFrame,
    /// Nothing, before this time at the latest.
    Idle(Time),
}

impl<U> Events<U> {
    /// Waits for the next event, at no cost in CPU.
    ///
    /// An [`Event::Redraw`] ends each round: it comes when something has happened and the queue is
    /// empty, at least every 100 ms under a backlog, and never faster than the display. macroquad
    /// starts each frame black, so draw the whole picture on it.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.clock().start(Rate::hz(60)?);
    /// block_on(async {
    ///     loop {
    ///         match events.next().await {
    ///             Event::Tick(tick) if tick.count == 60 => break,
    ///             Event::Redraw(_) => { /* draw */ }
    ///             _ => {}
    ///         }
    ///     }
    /// });
    /// assert_eq!(events.time().as_secs_f64(), 1.0);
    /// # GameResult::Ok(())
    /// ```
    #[allow(clippy::should_implement_trait, reason = "it is async, and never ends")]
    pub async fn next(&mut self) -> Event<U> {
        // Only a virtual clock gets to the end of time, when nothing more can happen.
        self.next_until(Time::NEVER).await.unwrap_or(Event::Close)
    }

    /// As [`next`](Self::next), but gives [`Event::Close`] as an error, so that `?` passes it up
    /// through nested screens. [`run`](crate::run()) takes that error as a normal end.
    ///
    /// ```
    /// # use allegretto::{Closed, block_on, prelude::*};
    /// async fn pause_menu(events: &mut Events) -> Result<(), Closed> {
    ///     while !matches!(events.next_or_closed().await?, Event::KeyDown(_)) {}
    ///     Ok(())
    /// }
    ///
    /// let mut events: Events = Events::headless();
    /// events.inject(Input::Close)?;
    /// assert_eq!(block_on(pause_menu(&mut events)), Err(Closed));
    /// # GameResult::Ok(())
    /// ```
    pub async fn next_or_closed(&mut self) -> Result<Event<U>, Closed> {
        match self.next().await {
            Event::Close => Err(Closed),
            event => Ok(event),
        }
    }

    /// As [`next`](Self::next), but gives `None` once `timeout` has passed.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// let second = std::time::Duration::from_secs(1);
    /// assert_eq!(block_on(events.next_timeout(second)), None);
    /// # GameResult::Ok(())
    /// ```
    pub async fn next_timeout(&mut self, timeout: Duration) -> Option<Event<U>> {
        self.next_until(self.now() + timeout).await
    }

    /// As [`next`](Self::next), but gives `None` once [`now`](Self::now) reaches `deadline`.
    pub async fn next_until(&mut self, deadline: Time) -> Option<Event<U>> {
        self.queue.finish_event();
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
                self.queue.live.wait(until, |timeout| screen.backend.sleep(&self.parker, timeout));
            } else {
                self.queue.live.wait(until, |timeout| self.parker.park(timeout));
            }
        }
    }

    #[inline]
    fn head(&mut self) -> Option<Head> {
        if let Some(screen) = &mut self.screen {
            if screen.between_frames {
                screen.begin_own_frame();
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
        if let Some(screen) = &mut self.screen {
            screen.took(&self.queue, head);
        }
        self.queue.take(head)
    }

    #[inline]
    fn turn(&mut self) -> Turn<U> {
        loop {
            let head = self.head();
            let until = match &mut self.screen {
                None => Time::NEVER,
                Some(screen) => match screen.pace(&self.queue, head.as_ref()) {
                    Pace::NotBefore(until) => until,
                    Pace::Draw(_) if screen.exposure.is_hidden() => return Turn::BlankFrame,
                    Pace::Draw(time) => return Turn::Event(Event::Redraw(self.redraw(time))),
                },
            };
            match head.as_ref().map(|head| self.take(head)) {
                Some(Some(event)) => return Turn::Event(event),
                Some(None) => {}
                None => return Turn::Idle(until),
            }
        }
    }

    fn redraw(&mut self, time: Time) -> Redraw {
        if let Some(screen) = &mut self.screen {
            screen.drawn = true;
        }
        Redraw { time, fraction: self.fraction_at(time) }
    }

    /// Asks for a `Redraw` though no event has come.
    pub fn request_redraw(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.pacer.request();
        }
    }

    /// Redraws at every frame of the display, for drawing that blends between ticks by
    /// [`Redraw::fraction`](crate::Redraw::fraction).
    pub fn set_continuous(&mut self, continuous: bool) {
        if let Some(screen) = &mut self.screen {
            screen.continuous = continuous;
        }
    }

    /// Takes the next event if one is due. It never waits, and never gives a `Redraw`.
    ///
    /// In a macroquad loop, call it until it gives `None`, then draw.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.inject(Input::Close)?;
    /// assert_eq!(events.poll(), Some(Event::Close));
    /// assert_eq!(events.poll(), None);
    /// # GameResult::Ok(())
    /// ```
    #[inline]
    pub fn poll(&mut self) -> Option<Event<U>> {
        self.queue.finish_event();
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
        let head = self.head()?;
        head.event.with_user(self.queue.user(&head))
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
