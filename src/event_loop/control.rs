//! What goes into the queue: senders, injection, flushing, pausing and sources.

use super::Events;
use crate::{InjectError, Injector, RawEvent, Sender, Source};

impl<U> Events<U> {
    /// A handle by which any thread can send [`Event::User`](crate::Event::User).
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// let mut events = Events::<u32>::headless();
    /// let sender = events.sender();
    /// std::thread::spawn(move || sender.send(7));
    /// assert_eq!(block_on(events.next()), Event::User(7));
    /// # GameResult::Ok(())
    /// ```
    pub fn sender(&mut self) -> Sender<U> {
        self.queue.live.sender()
    }

    /// Queues input as if a device had made it now.
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// let mut events: Events = Events::headless();
    /// events.inject(Input::key(Key::Space, true))?;
    /// assert!(matches!(events.poll(), Some(Event::KeyDown(_))));
    /// assert!(events.keyboard().down(Key::Space));
    /// # Ok::<(), allegretto::InjectError>(())
    /// ```
    pub fn inject(&self, input: impl Into<RawEvent>) -> Result<(), InjectError> {
        self.injector().inject(input)
    }

    /// A handle by which any thread can [`inject`](Self::inject).
    pub fn injector(&self) -> Injector {
        self.queue.live.injector()
    }

    /// Throws away all that is waiting, except what a game cannot do without: the release of
    /// anything that it saw go down, the pointer's coming and going, pads being plugged in or out,
    /// the window's events, and the ticks of one-shot timers. A key whose down is thrown away stays
    /// up until its next press. The next tick counts the lost ones as skipped, and a stick or
    /// trigger tells again where it is.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.inject(Input::key(Key::Enter, true))?; // while a level was loading
    /// events.flush();
    /// assert_eq!(events.poll(), None);
    /// # GameResult::Ok(())
    /// ```
    pub fn flush(&mut self) {
        self.pump();
        self.queue.live.flush(Source::all());
    }

    /// While paused, arrivals are lost as in a [`flush`](Self::flush), and senders are refused. What
    /// was already waiting can still be read.
    pub fn set_paused(&mut self, paused: bool) {
        self.pump();
        self.queue.live.mute(paused, self.queue.live.sources_off());
    }

    /// Whether the queue is paused.
    pub fn is_paused(&self) -> bool {
        self.queue.live.is_paused()
    }

    /// Switches sources on or off. Off, their events are lost as in a [`flush`](Self::flush), those
    /// already waiting too. All start on.
    pub fn set_source(&mut self, sources: Source, on: bool) {
        self.pump();
        let mut off = self.queue.live.sources_off();
        off.set(sources, !on);
        self.queue.live.mute(self.is_paused(), off);
        if !on {
            self.queue.live.flush(sources);
        }
    }

    /// The sources that are on.
    pub fn sources(&self) -> Source {
        !self.queue.live.sources_off()
    }

    fn pump(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.backend.pump();
        }
    }
}
