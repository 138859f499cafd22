//! Two sources of steps, live input and a playback, and the state that follows them.

mod head;
mod injector;
mod live;
mod playback;
mod playing;
mod sender;
mod shared;
mod source;
mod spin;
mod state;
mod ticks;

pub(crate) use head::Head;
pub use injector::{InjectError, Injector};
pub(crate) use live::Live;
pub use playback::{Fed, Feed};
pub use sender::{SendError, Sender};
pub(crate) use shared::Exposure;
pub use source::Source;
pub use state::Layer;

use crate::event::{Event, Time};
use crate::input::Step;
use head::Lane;
use playback::Playback;
use state::State;

/// Turns the game's own events into bytes for a recording, and back.
pub(crate) struct Codec<U> {
    pub encode: fn(&U) -> Option<Vec<u8>>,
    pub decode: fn(&[u8]) -> Option<U>,
}

/// One stream in time order, and the state that follows it.
pub(crate) struct Queue<U> {
    pub live: Live<U>,
    playback: Option<Playback>,
    pub state: State,
    /// Input from before this time was made while the clock stood.
    clock_started: Time,
    pub codec: Option<Codec<U>>,
    /// The payload of a recorded user event that is next.
    played_user: Option<U>,
}

impl<U> Queue<U> {
    pub fn new(live: Live<U>) -> Queue<U> {
        Queue {
            live,
            playback: None,
            state: State::default(),
            clock_started: Time::ZERO,
            codec: None,
            played_user: None,
        }
    }

    /// Call when the game asks for another event, and so is done with the last.
    #[inline]
    pub fn finish_event(&mut self) {
        self.state.finish_event();
        if self.playback.is_some() {
            self.apply_played_until(|step| matches!(step, Step::Event(..)) || step.is_content());
        }
    }

    /// Forgets the taps made while the clock stood, those still in the queue too.
    pub fn clock_starts(&mut self) {
        self.clock_started = self.live.now();
        self.step_for_game(Step::Clear);
    }

    /// What would be taken next. This is where the source is chosen.
    #[inline]
    pub fn head(&mut self) -> Option<Head> {
        match self.playback {
            Some(_) => self.played_head(),
            None => self.live.head(Some(&self.state.input)),
        }
    }

    /// The payload of the user event that `head` just gave.
    pub fn user(&self, head: &Head) -> Option<&U> {
        if head.lane == Lane::Played { self.played_user.as_ref() } else { self.live.user() }
    }

    /// Takes what `head` just gave. `None` if another thread has stopped its timer since.
    #[inline]
    pub fn take(&mut self, head: &Head) -> Option<Event<U>> {
        // A user event changes no input state, and a game may send millions a second.
        if head.lane == Lane::User && !self.state.is_followed() {
            self.state.time = head.time;
            return self.live.take(head);
        }
        let event = match head.lane {
            Lane::Played => self.take_played(head)?,
            _ => self.take_live(head)?,
        };
        self.state.step(Step::Event(head.time, head.event));
        Some(event)
    }

    #[inline]
    fn take_live(&mut self, head: &Head) -> Option<Event<U>> {
        let event = self.live.take(head)?;
        let content = match (&event, &self.codec) {
            (Event::User(user), Some(codec)) => (codec.encode)(user).map(Step::User),
            _ => self.live.take_content(&head.event),
        };
        if let Some(step) = content {
            self.state.step(step);
        }
        if head.lane == Lane::Input && head.time < self.clock_started && self.feed().is_none() {
            self.state.after = Some(Step::Clear);
        }
        Some(event)
    }

    /// When something is next due without anyone waking the loop.
    pub fn next_due(&self) -> Time {
        let played = self.playback.as_ref().map_or(Time::NEVER, |playback| playback.wake);
        self.live.next_due().min(played)
    }
}
