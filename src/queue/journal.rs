//! The two points where a layer can watch all that the game learns, or supply it.

use std::collections::VecDeque;

use super::live::Lane;
use super::{Head, Queue};
use crate::event::{Event, Point, Time};
use crate::input::{InputState, MAX_PADS};

/// One thing that a game learnt, or one change to its input state. The same steps always give the
/// same state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// An event was taken, and had this time. A user event shows without its payload. Redraws are
    /// not steps.
    Event(Time, Event),
    /// The game aged the state by hand. The ageing after a tick is part of that tick's step.
    Age,
    /// The latches were cleared, because the clock started.
    Clear,
    /// The whole state became this.
    Restore(Box<InputState>),
    /// The game read the clipboard, and this is a piece of its text. An empty piece ends it.
    Clipboard(String),
}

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

/// How many steps are held back while the next event is looked for. More are applied at once, so no
/// feed can fill the memory.
const MAX_AHEAD: usize = 256;

/// The most bytes in one [`Step::Clipboard`], so that it fits any block of a recording.
const PIECE: usize = 16_384;

/// Gives `false` to be removed.
type Observer = Box<dyn FnMut(&Step) -> bool>;

#[derive(Default)]
pub(super) struct Journal {
    observers: Vec<Observer>,
    feed: Option<Box<dyn Feed>>,
    /// Steps that come before anything else.
    steps: VecDeque<Step>,
    wake: Option<Time>,
    /// The feed has ended, and what it left held is still to be let go.
    ending: bool,
}

impl Journal {
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.feed.is_some() || self.ending || !self.steps.is_empty()
    }

    pub fn next_due(&self) -> Time {
        self.wake.unwrap_or(Time::NEVER)
    }

    #[inline]
    pub fn tell(&mut self, step: impl FnOnce() -> Step) {
        if !self.observers.is_empty() {
            let step = step();
            self.observers.retain_mut(|observer| observer(&step));
        }
    }

    /// Asks the feed for one more step, and says whether there is one.
    fn pull(&mut self, now: Time) -> bool {
        self.wake = None;
        match self.feed.as_mut().map(|feed| feed.next(now)) {
            Some(Fed::Step(step)) => self.steps.push_back(step),
            Some(Fed::End) => self.end(now),
            Some(Fed::Wait(time)) => {
                self.wake = Some(time);
                return false;
            }
            None => return false,
        }
        true
    }

    fn end(&mut self, now: Time) {
        (self.feed, self.wake, self.ending) = (None, None, true);
        self.steps.push_back(Step::Event(now, Event::ReplayEnd));
    }
}

impl<U> Queue<U> {
    pub fn observe(&mut self, mut observer: Observer) {
        // The state as the next event will find it.
        let mut state = Box::new(self.state.clone());
        if self.owed != super::Owed::Nothing {
            state.age((self.owed == super::Owed::Age).into());
        }
        if observer(&Step::Restore(state)) {
            self.journal.observers.push(observer);
        }
    }

    pub fn play(&mut self, feed: Box<dyn Feed>) {
        self.journal = Journal {
            observers: std::mem::take(&mut self.journal.observers),
            feed: Some(feed),
            ..Journal::default()
        };
        let now = self.live.now();
        self.journal.steps.extend(self.state.releases().map(|event| Step::Event(now, event)));
        // So that a game which starts now finds the feed's state, as the recorded one did.
        if self.journal.steps.is_empty() && self.owed == super::Owed::Nothing {
            self.journal.pull(now);
            self.play_quiet_steps();
        }
    }

    pub fn stop_playing(&mut self) {
        if self.journal.feed.is_some() {
            self.journal.steps.clear();
            self.journal.end(self.live.now());
        }
    }

    /// True until the game has taken `ReplayEnd`.
    pub fn is_fed(&self) -> bool {
        self.journal.feed.is_some() || (self.journal.ending && !self.journal.steps.is_empty())
    }

    pub fn feed(&self) -> Option<&dyn Feed> {
        self.journal.feed.as_deref()
    }

    /// Ages or clears the state for the game. In a replay that happens only where it happened in
    /// the recorded run.
    pub fn change_state(&mut self, step: Step) {
        if self.journal.feed.is_none() {
            return self.quiet_step(step);
        }
        if let Some(step) = self.take_step(|next| *next == step) {
            self.quiet_step(step);
        }
    }

    /// The clipboard's text: from `read`, or in a replay what the recorded run read here.
    pub fn clipboard(&mut self, read: impl FnOnce() -> String) -> String {
        let mut text = if self.is_fed() { String::new() } else { read() };
        while let Some(Step::Clipboard(piece)) =
            self.take_step(|next| matches!(next, Step::Clipboard(_)))
            && !piece.is_empty()
        {
            text += &piece;
        }
        let mut rest = text.as_str();
        while let Some(end) = (1..=PIECE.min(rest.len())).rfind(|&end| rest.is_char_boundary(end)) {
            self.journal.tell(|| Step::Clipboard(rest[..end].into()));
            rest = &rest[end..];
        }
        self.journal.tell(|| Step::Clipboard(String::new()));
        text
    }

    /// The feed's next step, if it is the one that the game's own call stands for.
    fn take_step(&mut self, wanted: impl FnOnce(&Step) -> bool) -> Option<Step> {
        if self.journal.steps.is_empty() {
            self.journal.pull(self.live.now());
        }
        self.journal.steps.front().filter(|step| wanted(step))?;
        self.journal.steps.pop_front()
    }

    fn quiet_step(&mut self, step: Step) {
        match &step {
            Step::Age => self.state.age(1),
            Step::Clear => self.state.age(0),
            Step::Restore(state) => self.state.clone_from(state),
            Step::Event(..) | Step::Clipboard(_) => {}
        }
        self.journal.tell(|| step);
    }

    /// Applies the steps that come before the next played event.
    pub(super) fn play_quiet_steps(&mut self) {
        self.return_to_live();
        while !matches!(self.journal.steps.front(), None | Some(Step::Event(..))) {
            let step = self.journal.steps.pop_front();
            step.into_iter().for_each(|step| self.quiet_step(step));
        }
    }

    /// Once a replay's end is taken, lets go of what it left held, and tells of the real window,
    /// pointer and pads.
    fn return_to_live(&mut self) {
        if !self.journal.ending || !self.journal.steps.is_empty() {
            return;
        }
        self.journal.ending = false;
        let (now, real) = (self.live.now(), &self.live.cleaner.state);
        let (x, y) = real.mouse().position();
        let at = Point { x, y };
        let jump = (self.state.mouse().position() != (x, y)).then_some(Event::MouseWarped(at));
        let pads = (0..MAX_PADS).map(|slot| match real.pad(slot).is_connected() {
            true => Event::PadConnected(slot),
            false => Event::PadDisconnected(slot),
        });
        let facts = [
            Event::Resize(real.size()),
            if real.is_focused() { Event::SwitchIn } else { Event::SwitchOut },
            if real.mouse().is_inside() { Event::MouseEnter(at) } else { Event::MouseLeave(at) },
        ];
        let changes = pads.chain(facts).filter(|event| self.state.admits(event));
        let events = self.state.releases().chain(changes).chain(jump);
        self.journal.steps.extend(events.map(|event| Step::Event(now, event)));
        // The replay's last taps must not fire in the first live tick.
        self.journal.steps.push_back(Step::Clear);
    }

    pub(super) fn played_head(&mut self) -> Option<Head> {
        self.return_to_live();
        while let Some(feed) = &mut self.journal.feed
            && let Some(head) = self.live.head(None)
        {
            if matches!(head.event, Event::Close | Event::User(())) {
                return Some(head);
            }
            self.live.take(&head);
            if head.lane == Lane::Input {
                self.live.cleaner.exposed |= matches!(head.event, Event::Resize(_));
                if !feed.live(&head.event) {
                    self.stop_playing();
                    // The same stroke's text, or its emulated click, is spent with it.
                    let out = &mut self.live.cleaner.out;
                    out.drain(..out.iter().take_while(|(time, _)| *time <= head.time).count());
                }
            }
        }
        let mut seen = 0;
        loop {
            match self.journal.steps.get(seen) {
                Some(&Step::Event(time, event)) if event != Event::User(()) => {
                    return Some(Head { time, event, lane: Lane::Played });
                }
                // A user event without its payload cannot be given back.
                Some(Step::Event(..)) => drop(self.journal.steps.remove(seen)),
                Some(_) if seen == MAX_AHEAD => {
                    self.play_quiet_steps();
                    seen = 0;
                }
                Some(_) => seen += 1,
                None if self.journal.feed.is_none() => return self.live.head(Some(&self.state)),
                None => {
                    if !self.journal.pull(self.live.now()) {
                        return None;
                    }
                }
            }
        }
    }

    pub(super) fn take_played(&mut self, head: &Head) -> Option<Event<U>> {
        self.play_quiet_steps();
        self.journal.steps.pop_front()?;
        Some(head.event.map_user(|()| unreachable!("user events are never played")))
    }
}
