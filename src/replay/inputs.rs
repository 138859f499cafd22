//! Recordings of one value for each tick.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Recorder, Recording};
use crate::{Event, Events, Rate, block_on};

impl Recording {
    /// A recording at `rate` in which each of `inputs` is an [`Event::User`] followed by a tick. It
    /// suits a world that depends on such values alone, as in a match with bots or over a network.
    /// Call [`record_user_events`](Events::record_user_events) on the queue that plays it.
    ///
    /// ```
    /// use allegretto::prelude::*;
    /// use allegretto::replay::{Recording, Timeline};
    ///
    /// let recording = Recording::from_inputs(0, Rate::hz(60)?, [1u32, 20, 300]);
    /// let mut timeline = Timeline::with_user_events(&recording, 0);
    /// timeline.events().record_user_events();
    /// let update = |sum: &mut u32, event: Event<u32>, _: &_| {
    ///     if let Event::User(input) = event {
    ///         *sum += input;
    ///     }
    /// };
    /// assert_eq!(*timeline.seek(2, update), 21);
    /// # GameResult::Ok(())
    /// ```
    pub fn from_inputs<U: Serialize + DeserializeOwned>(
        seed: u64,
        rate: Rate,
        inputs: impl IntoIterator<Item = U>,
    ) -> Recording {
        let (mut events, _) = Events::simulated();
        events.record_user_events();
        events.clock().start(rate);
        let (recorder, sender) = (Recorder::in_memory(&mut events, seed), events.sender());
        for input in inputs {
            assert!(sender.send(input).is_ok(), "the queue is open and empty");
            while !matches!(block_on(events.next()), Event::Tick(_)) {}
        }
        recorder.finish()
    }
}
