//! What recorders, replays and other layers build on.

use std::cell::RefCell;
use std::rc::Rc;

use super::Events;
use crate::{Feed, Layer, Step};

impl<U> Events<U> {
    /// Calls `observer` with the steps of a [`snapshot`](Self::snapshot), then with each [`Step`] as
    /// the game takes it, until it returns `false`.
    ///
    /// ```
    /// # use allegretto::{block_on, prelude::*};
    /// # let (mut events, _) = Events::<()>::simulated();
    /// events.observe(|step| {
    ///     if let allegretto::Step::Event(time, event) = step {
    ///         println!("{time:?}: {event:?}");
    ///     }
    ///     true
    /// });
    /// # GameResult::Ok(())
    /// ```
    pub fn observe(&mut self, observer: impl FnMut(&Step) -> bool + 'static) {
        self.queue.state.observe(Box::new(observer));
    }

    /// Has `layer` follow every step from now on, until it is dropped. Recordings hold its state,
    /// and a replay gives that to the layer of the same name. It must not be borrowed while the game
    /// takes an event.
    pub fn add_layer(&mut self, layer: &Rc<RefCell<impl Layer>>) {
        let layer = Rc::downgrade(layer);
        self.queue.add_layer(layer);
    }

    /// The steps that bring a queue to this one's state: a [`Step::Restore`], then each layer.
    pub fn snapshot(&self) -> Vec<Step> {
        self.queue.state.snapshot()
    }

    /// Takes events from `feed` in place of live input, ticks and timers, until it ends with
    /// [`Event::ReplayEnd`](crate::Event::ReplayEnd). Closing the window, user events and redraws
    /// stay live, and one-shot timers wait for the end. All that is held is let go before the feed
    /// starts, and again after its end. Meanwhile [`time`](Self::time) is what the feed says.
    pub fn play(&mut self, feed: impl Feed + 'static) {
        self.queue.play(Box::new(feed));
    }

    /// Ends the feed now, if one is playing.
    pub fn stop_playing(&mut self) {
        self.queue.stop_playing();
    }

    /// Whether a feed is playing, and the game has yet to take its `ReplayEnd`.
    pub fn is_playing(&self) -> bool {
        self.queue.is_playing()
    }

    /// Has recordings hold the game's own events, and replays give them back at their places. Call
    /// it in the recorded run and in the replay. User events that are sent during a replay are then
    /// dropped, as live input is.
    #[cfg(feature = "replay")]
    pub fn record_user_events(&mut self)
    where
        U: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.queue.codec = Some(crate::queue::Codec {
            encode: |user| postcard::to_allocvec(user).ok(),
            decode: |bytes| postcard::from_bytes(bytes).ok(),
        });
    }

    /// Goes back to a [`snapshot`](Self::snapshot).
    #[cfg(feature = "replay")]
    pub(crate) fn restore(&mut self, snapshot: &[Step]) {
        self.queue.finish_event();
        snapshot.iter().for_each(|step| self.queue.state.step(step.clone()));
    }

    /// A snapshot for a recorder, before which layers forget what was typed.
    #[cfg(feature = "replay")]
    pub(crate) fn recording_starts(&mut self) -> Vec<Step> {
        // With no ticks to age them, the latches tell all that was typed. No tick will see them.
        if (self.queue.state.holds_secret || !self.clock().is_running()) && !self.is_playing() {
            self.queue.state.step(Step::Clear);
        }
        self.queue.state.step(Step::RecordingStart);
        self.snapshot()
    }
}
