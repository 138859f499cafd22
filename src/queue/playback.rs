//! The second source of steps: a [`Feed`], in place of live input and ticks.

use std::collections::VecDeque;

use crate::event::{Event, Point, Preedit, Time};
use crate::input::{InputState, MAX_PADS, Step};

/// A supply of [`Step`]s in place of live input and ticks; see [`Events::play`](crate::Events::play).
pub trait Feed {
    /// The next step, if it is due at `now` on the queue's clock.
    fn next(&mut self, now: Time) -> Fed;

    /// Shows a live input or window event that the game will not get. `false` ends the feed, and
    /// the game gets all that comes after this event.
    fn live(&mut self, _event: &Event) -> bool {
        true
    }

    /// What [`Redraw::fraction`](crate::Redraw::fraction) should be at `now`.
    fn fraction(&self, _now: Time) -> f32 {
        1.0
    }
}

/// A [`Feed`]'s answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Fed {
    /// This step is due.
    Step(Step),
    /// Ask again at this time, or after any live event.
    Wait(Time),
    /// There are no more.
    End,
}

/// How many steps are read ahead while the next event is looked for. More are applied at once, so
/// that no feed can fill the memory.
pub(super) const MAX_AHEAD: usize = 256;

/// What comes once the steps that were read ahead are gone.
enum Rest {
    Feed(Box<dyn Feed>),
    /// The events that lead back to the real devices.
    Return,
    Nothing,
}

pub(super) struct Playback {
    rest: Rest,
    /// Read ahead, and not yet applied.
    pub steps: VecDeque<Step>,
    /// Layers of the recorded run that the game has not made yet.
    pub unclaimed: Vec<Step>,
    /// When the feed wants to be asked again.
    pub wake: Time,
    pub started: Time,
    ticked: bool,
}

impl Playback {
    /// Lets go of all that is held in `state`, then plays `feed`.
    pub fn new(feed: Box<dyn Feed>, state: &InputState, now: Time) -> Playback {
        let steps = state.releases().map(|event| Step::Event(now, event)).collect();
        let rest = Rest::Feed(feed);
        Playback {
            rest,
            steps,
            unclaimed: Vec::new(),
            wake: Time::NEVER,
            started: now,
            ticked: false,
        }
    }

    pub fn feed(&self) -> Option<&dyn Feed> {
        if let Rest::Feed(feed) = &self.rest { Some(&**feed) } else { None }
    }

    /// Shows the feed a live event. False if that ended it.
    pub fn show(&mut self, event: &Event, now: Time) -> bool {
        let goes_on = if let Rest::Feed(feed) = &mut self.rest { feed.live(event) } else { false };
        if !goes_on {
            self.stop(now);
        }
        goes_on
    }

    /// True until the game has taken `ReplayEnd`.
    pub fn is_playing(&self) -> bool {
        match self.rest {
            Rest::Feed(_) => true,
            Rest::Return => !self.steps.is_empty(),
            Rest::Nothing => false,
        }
    }

    /// Asks the feed for one more step, and says whether there is one.
    pub fn pull(&mut self, now: Time) -> bool {
        let Rest::Feed(feed) = &mut self.rest else {
            return false;
        };
        self.wake = Time::NEVER;
        match feed.next(now) {
            Fed::Step(Step::TickEnd) if std::mem::take(&mut self.ticked) => {}
            Fed::Step(step) => {
                if let Step::Event(..) | Step::Restore(_) = step {
                    self.ticked = matches!(step, Step::Event(_, Event::Tick(_)));
                }
                self.steps.push_back(step);
            }
            Fed::End => self.end(now),
            Fed::Wait(time) => {
                self.wake = time;
                return false;
            }
        }
        true
    }

    /// The next step, if it is `wanted`. A call that the game made in the recorded run finds its
    /// own step this way.
    pub fn next_if(&mut self, now: Time, wanted: impl FnOnce(&Step) -> bool) -> Option<Step> {
        while self.steps.is_empty() && self.pull(now) {}
        self.steps.front().filter(|step| wanted(step))?;
        self.steps.pop_front()
    }

    pub fn stop(&mut self, now: Time) {
        if self.feed().is_some() {
            self.steps.clear();
            self.end(now);
        }
    }

    fn end(&mut self, now: Time) {
        (self.rest, self.wake) = (Rest::Return, Time::NEVER);
        self.steps.push_back(Step::Event(now, Event::ReplayEnd));
    }

    pub fn is_over(&self) -> bool {
        self.steps.is_empty() && matches!(self.rest, Rest::Nothing)
    }

    /// Once `ReplayEnd` is taken, lets go of what the replay left held in `state`, and tells of the
    /// `real` window, pointer and pads.
    pub fn queue_return(&mut self, state: &InputState, real: &InputState, now: Time) {
        if !self.steps.is_empty() || !matches!(self.rest, Rest::Return) {
            return;
        }
        self.rest = Rest::Nothing;
        let (x, y) = real.mouse().position();
        let at = Point { x, y };
        let jump = (state.mouse().position() != (x, y)).then_some(Event::MouseWarped(at));
        let pads = (0..MAX_PADS).map(|slot| match real.pad(slot).is_connected() {
            true => Event::PadConnected(slot),
            false => Event::PadDisconnected(slot),
        });
        let facts = [
            Event::Resize(real.size()),
            Event::Rescale(real.scale()),
            if real.is_visible() { Event::Shown } else { Event::Hidden },
            if real.is_focused() { Event::SwitchIn } else { Event::SwitchOut },
            if real.mouse().is_inside() { Event::MouseEnter(at) } else { Event::MouseLeave(at) },
            if real.dragged_over { Event::DragEnter(at) } else { Event::DragLeave },
        ];
        let changes = pads.chain(facts).filter(|event| state.admits(event));
        let events = state.releases().chain(changes).chain(jump);
        self.steps.extend(events.map(|event| Step::Event(now, event)));
        if state.preedit() != real.preedit() {
            let preedit = Step::Preedit(Preedit::clone(real.preedit()));
            self.steps.extend([preedit, Step::Event(now, Event::Preedit)]);
        }
        // The replay's last taps must not fire in the first live tick.
        self.steps.push_back(Step::Clear);
    }
}
