//! Playing a recording with no window, as fast as it is asked for.

use super::Recording;
use crate::{Event, Events, Input, Step};

impl Recording {
    /// A queue with no window that gives the recording with no waiting, then [`Event::ReplayEnd`],
    /// then [`Event::Close`]. Hand it to the game's own loop, as in a test.
    pub fn events<U>(&self) -> Events<U> {
        let (mut events, _) = Events::simulated();
        let injector = events.injector();
        // Otherwise a game that has started its clock would tick on for ever.
        events.observe(move |step| {
            !matches!(step, Step::Event(_, Event::ReplayEnd))
                || injector.inject(Input::Close).is_err()
        });
        self.replay().speed(f64::INFINITY).start(&mut events);
        events
    }
}

/// A recording that is stepped a tick at a time beside the live game, on a queue of its own.
#[derive(Debug)]
pub struct Ghost {
    events: Events,
}

impl Ghost {
    /// A ghost at the start of `recording`.
    pub fn new(recording: &Recording) -> Ghost {
        Ghost { events: recording.events() }
    }

    /// Gives `handle` each event up to and including the next tick, with the ghost's queue as it is
    /// at that event. False if the recording has no more ticks.
    pub fn tick(&mut self, mut handle: impl FnMut(Event, &Events)) -> bool {
        while self.events.is_playing() {
            match self.events.poll() {
                Some(Event::ReplayEnd) | None => break,
                Some(event) => {
                    handle(event, &self.events);
                    if let Event::Tick(_) = event {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The ghost's queue, for [`Actions`](crate::actions::Actions) to follow. Its input state is that
    /// of the last tick played.
    pub fn events(&mut self) -> &mut Events {
        &mut self.events
    }
}
