//! Merges input, ticks and user events into one order of time.

mod wait;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::head::{Head, Lane};
use super::injector::InputReceiver;
use super::sender::Users;
use super::shared::{Exposure, Shared};
use super::spin::Spin;
use super::ticks::Ticks;
use super::{Injector, Sender, Source};
use crate::event::port::{Parker, Waker};
use crate::event::{Event, Input, RawEvent, Time};
use crate::input::{Cleaner, InputState, Step};
use crate::timer::{TimeSource, Timers};

/// Motion that has waited this long is merged with the motion behind it.
const BACKLOG: Duration = Duration::from_millis(100);

pub(crate) struct Live<U> {
    shared: Arc<Shared>,
    inputs: InputReceiver,
    cleaner: Cleaner,
    ticks: Ticks,
    users: Users<U>,
    spin: Spin,
    /// The time of the event last taken. Stamping and sending are two steps, so another thread's
    /// event may carry a slightly earlier one, which is brought up to this.
    last: Time,
    off: Source,
    paused: bool,
    /// A playback has taken the place of this source.
    replaced: bool,
    /// Ticks due from this time on are discarded.
    ticks_muted: Time,
}

impl<U> Live<U> {
    pub fn new(
        time_source: TimeSource,
        loop_parker: Arc<dyn Parker>,
        timer_parker: Box<dyn Parker>,
    ) -> Live<U> {
        let waker = Arc::new(Waker::new(loop_parker));
        let ticks = Ticks::new(Timers::new(time_source.clone(), timer_parker, waker.clone()));
        let shared = Arc::new(Shared {
            time_source,
            waker,
            refusing: false.into(),
            closed: false.into(),
            exposure: Arc::default(),
        });
        let mut live = Live {
            inputs: InputReceiver::new(shared.clone()),
            shared,
            cleaner: Cleaner::default(),
            ticks,
            users: Users::NONE,
            spin: Spin::new(0.0),
            last: Time::ZERO,
            off: Source::empty(),
            paused: false,
            replaced: false,
            ticks_muted: Time::NEVER,
        };
        live.set_spin_budget(0.02);
        live
    }

    #[inline]
    pub fn now(&self) -> Time {
        self.shared.time_source.now()
    }

    pub fn timers(&self) -> &Arc<Timers> {
        &self.ticks.timers
    }

    pub fn sender(&mut self) -> Sender<U> {
        self.users.sender(&self.shared)
    }

    pub fn injector(&self) -> Injector {
        Injector(self.inputs.sender.clone())
    }

    pub fn exposure(&self) -> Arc<Exposure> {
        self.shared.exposure.clone()
    }

    /// The real devices, which run ahead of what the game has taken.
    pub fn devices(&self) -> &InputState {
        &self.cleaner.state
    }

    /// Has finger 0 drive the pointer, from the first input on.
    pub fn let_finger_drive_pointer(&mut self) {
        self.cleaner.let_finger_drive_pointer();
    }

    /// Takes `fact` as known to the game already.
    pub fn assume(&mut self, fact: &Event) {
        self.cleaner.state.apply(fact);
    }

    /// The system's number for the pad in a slot.
    pub fn pad_device(&self, slot: usize) -> Option<u32> {
        self.cleaner.pad_device(slot)
    }

    /// Changes a setting of the cleaning step, for the input that comes from now on.
    pub fn configure(&mut self, change: impl FnOnce(&mut Cleaner, Time)) {
        self.clean_arrived();
        let now = self.now();
        change(&mut self.cleaner, now);
    }

    /// Says whether a playback has taken the place of this source. One-shot timers wait meanwhile.
    pub(super) fn set_replaced(&mut self, replaced: bool) {
        self.replaced = replaced;
        self.update_one_shots();
        if !replaced {
            self.last = self.last.max(self.now());
            if !self.muted().contains(Source::GAMEPAD) {
                self.cleaner.retell_axes(self.last);
            }
        }
    }

    /// Drops the other events that the same input gave: a key's text, or a finger's click.
    pub(super) fn drop_rest_of(&mut self, head: &Head) {
        while let Some(&(time, event)) = self.cleaner.out.front()
            && time <= head.time
            && event != Event::Close
        {
            self.drop_first();
        }
    }

    /// Drops the first cleaned event, with its content.
    fn drop_first(&mut self) {
        if let Some((_, event)) = self.cleaner.out.pop_front() {
            self.take_content(&event);
        }
    }

    fn update_one_shots(&mut self) {
        self.ticks.defer_one_shots(self.replaced || self.ticks_muted != Time::NEVER);
    }

    /// The text, files or pad number of the event just taken, if it has any.
    #[inline]
    pub(super) fn take_content(&mut self, event: &Event) -> Option<Step> {
        matches!(event, Event::Preedit | Event::Drop(_) | Event::PadConnected(_))
            .then(|| self.cleaner.contents.pop_front())?
    }

    /// The payload of the user event that `head` just gave.
    pub fn user(&self) -> Option<&U> {
        self.users.head.as_ref().map(|(_, user)| user)
    }

    /// The earliest event that is due and can follow from `state`, if the game is to get it.
    #[inline]
    pub(super) fn head(&mut self, state: Option<&InputState>) -> Option<Head> {
        loop {
            let user = self.users.first();
            let tick = self.ticks.first();
            let input = self.first_input(state, user.min(tick));
            // What has arrived lies in the past, so a tick ahead of it is due. In a tie the tick
            // is last: input made at a tick's very time counts for that tick.
            let (time, event, lane) = if tick < input.min(user) {
                let now = self.now();
                if tick > now {
                    return None;
                }
                if tick >= self.ticks_muted {
                    self.ticks.discard(self.ticks_muted, now);
                    continue;
                }
                match self.ticks.head(now) {
                    Some((time, event)) if time == tick => (time, event, Lane::Tick),
                    _ => continue,
                }
            } else if user < input {
                (user, Event::User(()), Lane::User)
            } else {
                (input, self.cleaner.out.front()?.1, Lane::Input)
            };
            return Some(Head { time: time.max(self.last), event, lane });
        }
    }

    #[inline]
    pub(super) fn take(&mut self, head: &Head) -> Option<Event<U>> {
        if !self.replaced {
            self.last = head.time;
        }
        match head.lane {
            Lane::User => return self.users.head.take().map(|(_, user)| Event::User(user)),
            Lane::Tick if !self.ticks.take() => return None,
            Lane::Input => drop(self.cleaner.out.pop_front()),
            _ => {}
        }
        head.event.with_user(None)
    }

    /// The time of the first cleaned event, if any comes before `other`, the next event of another
    /// lane.
    #[inline]
    fn first_input(&mut self, state: Option<&InputState>, other: Time) -> Time {
        loop {
            match self.cleaner.out.front() {
                Some((time, event)) if state.is_none_or(|state| state.admits(event)) => {
                    return *time;
                }
                // The other half of a pair that a flush or a pause has lost.
                Some(_) => self.drop_first(),
                None => {
                    let next = self.inputs.first();
                    let next = next.min(self.cleaner.next_repeat());
                    // Input is cleaned only in its turn, when it is known how far it may merge.
                    if next == Time::NEVER || next > other || !self.clean_one(other) {
                        return Time::NEVER;
                    }
                }
            }
        }
    }

    /// Cleans the next input or repeat, and says whether there was one.
    fn clean_one(&mut self, merge_until: Time) -> bool {
        let first = self.cleaner.out.len();
        let next = self.inputs.first();
        if self.cleaner.next_repeat() < next && self.cleaner.next_repeat() <= self.now() {
            self.cleaner.repeat(self.now());
        } else if let Some((time, mut raw)) = self.inputs.pop() {
            if let RawEvent::Input(input) = &mut raw
                && input.is_motion()
                && self.inputs.peek().is_some()
                && self.now() - time > BACKLOG
            {
                self.merge_motion(input, merge_until);
            }
            self.cleaner.clean(time, raw);
        } else {
            return false;
        }
        self.discard_cleaned(self.muted(), first);
        true
    }

    fn merge_motion(&mut self, motion: &mut Input, until: Time) {
        let until = until.min(self.now());
        while let Some((time, RawEvent::Input(next))) = self.inputs.peek()
            && *time <= until
            && motion.absorb(next)
        {
            self.inputs.pop();
        }
    }

    /// Cleans all that has arrived, so that a new setting holds only for what comes later.
    fn clean_arrived(&mut self) {
        let now = self.now();
        while self.inputs.peek().is_some_and(|(time, _)| *time <= now) {
            self.clean_one(Time::ZERO);
        }
    }

    fn discard_cleaned(&mut self, sources: Source, first: usize) {
        if sources.is_empty() {
            return;
        }
        let out = &mut self.cleaner.out;
        let mut kept = first;
        for at in first..out.len() {
            if !sources.discards(&out[at].1) {
                out.swap(kept, at);
                kept += 1;
            }
        }
        out.truncate(kept);
    }

    fn muted(&self) -> Source {
        if self.paused { Source::all() } else { self.off }
    }

    /// Discards what is waiting from these sources.
    pub fn flush(&mut self, sources: Source) {
        self.clean_arrived();
        self.discard_cleaned(sources, 0);
        if sources.difference(self.muted()).contains(Source::GAMEPAD) {
            self.cleaner.retell_axes(self.now());
        }
        if sources.contains(Source::TIMER) {
            self.ticks.discard(Time::ZERO, self.now());
        }
        if sources.contains(Source::USER) {
            self.users.discard();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn sources_off(&self) -> Source {
        self.off
    }

    /// From now on, arrivals are lost if `paused`, and always from the sources that are `off`.
    pub fn mute(&mut self, paused: bool, off: Source) {
        self.clean_arrived();
        let now = self.now();
        self.ticks.discard(self.ticks_muted, now);
        let was_muted = self.muted();
        (self.paused, self.off) = (paused, off);
        let muted = self.muted();
        if was_muted.difference(muted).contains(Source::GAMEPAD) {
            self.cleaner.retell_axes(now);
        }
        self.shared.refusing.store(muted.contains(Source::USER), Relaxed);
        self.ticks_muted = match muted.contains(Source::TIMER) {
            true => self.ticks_muted.min(now + Duration::from_nanos(1)),
            false => Time::NEVER,
        };
        self.update_one_shots();
    }
}

impl<U> Drop for Live<U> {
    fn drop(&mut self) {
        self.shared.closed.store(true, Relaxed);
        self.shared.refusing.store(true, Relaxed);
        self.users.discard();
    }
}
