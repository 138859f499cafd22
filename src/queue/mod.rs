//! The channels, their merge into time order, and the pacing of redraws.

mod hub;
mod inlet;
mod journal;
mod live;
mod pacer;
mod sender;
mod source;
mod spin;
mod ticks;

pub(crate) use hub::Host;
pub use inlet::{InjectError, Injector};
pub use journal::{Fed, Feed, Step};
pub(crate) use live::Live;
pub(crate) use pacer::{Pace, Pacer};
pub use sender::{SendError, Sender};
pub use source::Source;

use crate::event::{Event, Time};
use crate::input::InputState;
use journal::Journal;
use live::Lane;

/// The event that is next. A user event shows as `User(())`.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub time: Time,
    pub event: Event,
    lane: Lane,
}

/// One stream in time order, and the input state that follows it.
pub(crate) struct Queue<U> {
    pub live: Live<U>,
    pub state: InputState,
    /// The time of the event last taken.
    pub time: Time,
    /// Called after the ageing that follows a tick; each gives `false` to be removed.
    pub tick_end: Vec<Box<dyn FnMut() -> bool>>,
    journal: Journal,
    /// What is owed to the state once the game has handled the last event.
    owed: Owed,
    /// Input from before this time was made while the clock stood.
    clock_started: Time,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Owed {
    #[default]
    Nothing,
    Age,
    Clear,
}

impl<U> Queue<U> {
    pub fn new(host: Host) -> Queue<U> {
        Queue {
            live: Live::new(host),
            state: InputState::default(),
            time: Time::ZERO,
            tick_end: Vec::new(),
            journal: Journal::default(),
            owed: Owed::Nothing,
            clock_started: Time::ZERO,
        }
    }

    /// Call when the game asks for another event: it is done with the last.
    #[inline]
    pub fn settle(&mut self) {
        match std::mem::take(&mut self.owed) {
            Owed::Nothing => {}
            Owed::Age => {
                self.state.age(1);
                self.tick_end.retain_mut(|observer| observer());
            }
            Owed::Clear => self.change_state(Step::Clear),
        }
        if self.journal.is_playing() {
            self.play_quiet_steps();
        }
    }

    /// Clears the latches made while the clock stood, those still in the queue too.
    pub fn clock_starts(&mut self) {
        self.clock_started = self.live.now();
        self.change_state(Step::Clear);
    }

    /// What would be taken next. It changes no state.
    #[inline]
    pub fn head(&mut self) -> Option<Head> {
        if self.journal.is_playing() {
            self.played_head()
        } else {
            self.live.head(Some(&self.state))
        }
    }

    /// Takes what `head` just gave. `None` if another thread has stopped its timer since.
    #[inline]
    pub fn take(&mut self, head: &Head) -> Option<Event<U>> {
        // A user event changes no state. Keeping it apart spares copying the whole enum.
        if head.lane == Lane::User {
            self.time = head.time;
            self.journal.tell(|| Step::Event(head.time, Event::User(())));
            return self.live.take(head);
        }
        let event = match head.lane {
            Lane::Played => self.take_played(head)?,
            _ => self.live.take(head)?,
        };
        self.time = head.time;
        match head.event {
            Event::Timer(_) => {}
            Event::Tick(_) => self.owed = Owed::Age,
            _ => {
                self.state.apply(&head.event);
                if head.lane == Lane::Input && head.time < self.clock_started {
                    self.owed = Owed::Clear;
                }
            }
        }
        self.journal.tell(|| Step::Event(head.time, head.event));
        Some(event)
    }

    /// When something is next due without anyone ringing the doorbell.
    pub fn next_due(&self) -> Time {
        self.live.next_due().min(self.journal.next_due())
    }
}
