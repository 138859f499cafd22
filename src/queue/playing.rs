//! Playing a feed, and the game's calls that a replay answers from its recording.

use std::cell::RefCell;
use std::rc::Weak;

use super::head::{Head, Lane};
use super::playback::{MAX_AHEAD, Playback};
use super::{Feed, Layer, Queue};
use crate::event::Event;
use crate::input::{MAX_PADS, Step};

impl<U> Queue<U> {
    pub fn play(&mut self, feed: Box<dyn Feed>) {
        self.playback = Some(Playback::new(feed, &self.state.input, self.live.now()));
        self.live.set_replaced(true);
        // So that a game which starts now finds the state that the recorded one did.
        let is_state =
            |step: &Step| matches!(step, Step::Restore(_) | Step::PadDevice(..) | Step::Layer(_));
        if self.state.after.is_none() {
            self.pull_and_apply(is_state);
        }
    }

    /// Reads on and applies steps for as long as they are `wanted`.
    fn pull_and_apply(&mut self, wanted: impl Fn(&Step) -> bool) {
        for _ in 0..MAX_AHEAD {
            let Some(step) = self.played_if(&wanted) else { return };
            self.apply_played(step);
        }
    }

    pub fn stop_playing(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.stop(self.live.now());
        }
    }

    /// True until the game has taken `ReplayEnd`.
    pub fn is_playing(&self) -> bool {
        self.playback.as_ref().is_some_and(Playback::is_playing)
    }

    pub fn feed(&self) -> Option<&dyn Feed> {
        self.playback.as_ref()?.feed()
    }

    fn played_if(&mut self, wanted: impl FnOnce(&Step) -> bool) -> Option<Step> {
        self.playback.as_mut()?.next_if(self.live.now(), wanted)
    }

    /// The step of a call that the game makes now, after any changes that it made to its layers.
    fn played_call(&mut self, wanted: impl FnOnce(&Step) -> bool) -> Option<Step> {
        self.pull_and_apply(|next| matches!(next, Step::Layer(_)));
        self.played_if(wanted)
    }

    /// Applies a step that the game's own call makes. In a replay that happens only where it
    /// happened in the recorded run.
    pub fn step_for_game(&mut self, step: Step) {
        if self.feed().is_none() || self.played_call(|next| *next == step).is_some() {
            self.state.step(step);
        }
    }

    /// What `keep` makes of the clipboard's text: that from `read`, or what the recorded run kept.
    pub fn clipboard(
        &mut self,
        read: impl FnOnce() -> String,
        keep: impl FnOnce(String) -> String,
    ) -> String {
        let text = keep(match self.played_call(|next| matches!(next, Step::Clipboard(_))) {
            Some(Step::Clipboard(text)) => text,
            _ if self.is_playing() => String::new(),
            _ => read(),
        });
        if self.state.is_followed() {
            self.state.step(Step::Clipboard(text.clone()));
        }
        text
    }

    pub fn add_layer(&mut self, layer: Weak<RefCell<dyn Layer>>) {
        let playing = self.is_playing();
        let (playback, now) = (self.playback.as_mut(), self.live.now());
        self.state.add_layer(layer, playing, |name, index| {
            let is_it = |step: &Step| {
                matches!(step, Step::Layer(saved) if saved.name == name && saved.index == index)
            };
            let playback = playback?;
            let earlier = playback.unclaimed.iter().rposition(is_it);
            playback.next_if(now, is_it).or_else(|| Some(playback.unclaimed.remove(earlier?)))
        });
    }

    fn apply_played(&mut self, step: Step) {
        if let Some(Playback { unclaimed, .. }) = &mut self.playback {
            match &step {
                Step::Layer(_) if unclaimed.len() < MAX_AHEAD => unclaimed.push(step.clone()),
                Step::PadDevice(..) => {}
                // A layer's stored state is of no use once the input has moved on.
                _ => unclaimed.clear(),
            }
        }
        self.state.step(step);
    }

    /// Applies the steps that were read ahead, up to the first that is to `wait`.
    pub(super) fn apply_played_until(&mut self, wait: impl Fn(&Step) -> bool) {
        while let Some(playback) = &mut self.playback {
            playback.queue_return(&self.state.input, self.live.devices(), self.live.now());
            if playback.is_over() {
                self.playback = None;
            } else if playback.steps.front().is_some_and(|step| !wait(step))
                && let Some(step) = playback.steps.pop_front()
            {
                self.apply_played(step);
            } else {
                return;
            }
        }
    }

    /// Shows live events to the feed in place of the game, up to one that stays live.
    fn divert_live(&mut self) -> Option<Head> {
        let playback = self.playback.as_mut()?;
        while playback.feed().is_some() {
            let head = self.live.head(None)?;
            if head.event == Event::Close || (head.lane == Lane::User && self.codec.is_none()) {
                return Some(Head { time: self.state.time, ..head });
            }
            self.live.take(&head);
            self.live.take_content(&head.event);
            if head.lane == Lane::Input && !playback.show(&head.event, self.live.now()) {
                self.live.drop_rest_of(&head);
            }
        }
        None
    }

    pub(super) fn played_head(&mut self) -> Option<Head> {
        if let Some(head) = self.divert_live() {
            return Some(head);
        }
        let mut seen = 0;
        loop {
            let (playback, now) = (self.playback.as_mut()?, self.live.now());
            playback.queue_return(&self.state.input, self.live.devices(), now);
            match playback.steps.get(seen) {
                Some(&Step::Event(time, event)) => {
                    if event == Event::User(()) {
                        let before = playback.steps.get(seen.wrapping_sub(1));
                        self.played_user = match (before, &self.codec) {
                            (Some(Step::User(bytes)), Some(codec)) => (codec.decode)(bytes),
                            _ => None,
                        };
                        // Without its payload it cannot be given back.
                        if self.played_user.is_none() {
                            playback.steps.remove(seen);
                            continue;
                        }
                    }
                    return Some(Head { time, event, lane: Lane::Played });
                }
                Some(step) if seen >= MAX_AHEAD => {
                    let keep = usize::from(step.is_content());
                    let due: Vec<_> = playback.steps.drain(..=seen - keep).collect();
                    due.into_iter().for_each(|step| self.apply_played(step));
                    seen = 0;
                }
                Some(_) => seen += 1,
                None if playback.feed().is_none() => {
                    return self.live.head(Some(&self.state.input));
                }
                None => playback.pull(now).then_some(())?,
            }
        }
    }

    pub(super) fn take_played(&mut self, head: &Head) -> Option<Event<U>> {
        self.apply_played_until(|step| matches!(step, Step::Event(..)));
        let playback = self.playback.as_mut()?;
        playback.steps.pop_front()?;
        playback.unclaimed.clear();
        if head.event == Event::ReplayEnd {
            self.live.set_replaced(false);
            let pads = (0..MAX_PADS).filter_map(|pad| Some((pad, self.live.pad_device(pad)?)));
            pads.for_each(|(pad, device)| self.state.step(Step::PadDevice(pad, device)));
        } else if let Event::Timer(_) | Event::Tick(_) = head.event {
            let id = if let Event::Timer(tick) = head.event { Some(tick.id) } else { None };
            // The game has started this timer again, as it did in the recorded run.
            let (since, now) = (playback.started, self.live.now());
            self.live.timers().with(|schedule| schedule.spend_one_shot(id, since, now));
        }
        head.event.with_user(self.played_user.take())
    }
}
