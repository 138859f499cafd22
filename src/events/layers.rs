//! What recorders, replays and other layers build on.

use super::Events;
use crate::{Feed, Step};

impl<U> Events<U> {
    /// Calls `observer` with the input state as a [`Step::Restore`], then with each [`Step`] as the
    /// game takes it, until it returns `false`.
    pub fn observe(&mut self, observer: impl FnMut(&Step) -> bool + 'static) {
        self.queue.observe(Box::new(observer));
    }

    /// Calls `observer` each time the game is done with a tick, which is when the input state ages,
    /// until it returns `false`.
    pub fn observe_tick_end(&mut self, observer: impl FnMut() -> bool + 'static) {
        self.queue.tick_end.push(Box::new(observer));
    }

    /// Takes events from `feed` in place of live input, ticks and timers, until it ends with
    /// [`Event::ReplayEnd`](crate::Event::ReplayEnd). Closing the window, user events and redraws
    /// stay live. All that is held is let go before the feed starts, and again after its end.
    /// Meanwhile [`time`](Self::time) is what the feed says.
    pub fn play(&mut self, feed: impl Feed + 'static) {
        self.queue.play(Box::new(feed));
    }

    /// Ends the feed now, if one is playing.
    pub fn stop_playing(&mut self) {
        self.queue.stop_playing();
    }

    /// Whether a feed is playing, and the game has yet to take its `ReplayEnd`.
    pub fn is_playing(&self) -> bool {
        self.queue.is_fed()
    }
}
