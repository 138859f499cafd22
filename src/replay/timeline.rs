//! Seeking in a recording, from snapshots of the game's world.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::Recording;
use super::format::{Decoder, Record};
use crate::{Event, Events, Fed, Feed, Step, Time};

/// With this many snapshots, every other one is dropped and they are taken half as often.
const MAX_SNAPSHOTS: usize = 512;
/// Ticks between two snapshots, at first.
const FIRST_INTERVAL: u64 = 16;

/// A recording in which a game can seek, rewind and step back, on a queue of its own.
///
/// It keeps at most 512 clones of the world `W`, evenly spread. A seek restores the nearest and
/// plays on from there. [`Actions`](crate::actions::Actions) and other layers that were made on its
/// [`events`](Self::events) go back with the world; keep them outside it.
///
/// ```
/// use allegretto::replay::{Recorder, Timeline};
/// use allegretto::{block_on, prelude::*};
///
/// fn update(x: &mut u32, event: Event, events: &Events) {
///     if let Event::Tick(_) = event {
///         *x += u32::from(events.keyboard().down(Key::Right));
///     }
/// }
///
/// let (mut events, _) = Events::<()>::simulated();
/// let recorder = Recorder::in_memory(&mut events, 0);
/// events.clock().start(Rate::hz(60)?);
/// events.inject(Input::key(Key::Right, true))?;
/// while !matches!(block_on(events.next()), Event::Tick(tick) if tick.count == 600) {}
///
/// let mut timeline = Timeline::new(&recorder.finish(), 0);
/// assert_eq!(*timeline.seek(500, update), 500);
/// assert_eq!(*timeline.seek_by(-1, update), 499);
/// # GameResult::Ok(())
/// ```
pub struct Timeline<W, U = ()> {
    events: Events<U>,
    reader: Rc<RefCell<Reader>>,
    world: W,
    tick: u64,
    ticks: u64,
    /// The one at index `n` is of tick `n * interval`.
    snapshots: Vec<Snapshot<W>>,
    interval: u64,
}

struct Snapshot<W> {
    world: W,
    steps: Vec<Step>,
    decoder: Decoder,
}

struct Reader {
    recording: Recording,
    decoder: Decoder,
}

impl Feed for Rc<RefCell<Reader>> {
    fn next(&mut self, _: Time) -> Fed {
        let Reader { recording, decoder } = &mut *self.borrow_mut();
        while let Ok(Some(record)) = decoder.next(recording.as_bytes()) {
            if let Record::Step(step) = record {
                return Fed::Step(step);
            }
        }
        Fed::Wait(Time::NEVER)
    }
}

impl<W: Clone> Timeline<W> {
    /// A timeline at tick 0 of `recording`, where the game had this `world`.
    pub fn new(recording: &Recording, world: W) -> Timeline<W> {
        Timeline::with_user_events(recording, world)
    }
}

impl<W: Clone, U> Timeline<W, U> {
    /// As [`new`](Timeline::new), for a game that has events of its own. Call
    /// [`record_user_events`](Events::record_user_events) on its [`events`](Self::events).
    pub fn with_user_events(recording: &Recording, world: W) -> Timeline<W, U> {
        let (ticks, recording) = (recording.ticks(), recording.clone());
        let reader = Reader { recording, decoder: Decoder::new() };
        let (reader, (mut events, _)) = (Rc::new(RefCell::new(reader)), Events::simulated());
        events.play(reader.clone());
        let (snapshots, interval) = (Vec::new(), FIRST_INTERVAL);
        Timeline { events, reader, world, tick: 0, ticks, snapshots, interval }
    }

    /// Its queue, on which to make layers before the first seek. Take no events from it.
    pub fn events(&mut self) -> &mut Events<U> {
        &mut self.events
    }

    /// The world after the current tick.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// How many ticks lie behind.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How many ticks the recording has.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Goes to just after tick number `tick`, or to the end. `update` is the game's handler, which
    /// gets every event on the way, and must be the same in each call.
    pub fn seek(&mut self, tick: u64, mut update: impl FnMut(&mut W, Event<U>, &Events<U>)) -> &W {
        let target = tick.min(self.ticks);
        if self.snapshots.is_empty() {
            let (world, steps) = (self.world.clone(), self.events.snapshot());
            self.snapshots.push(Snapshot { world, steps, decoder: Decoder::new() });
        }
        // One from before the target, so that the queue too is as that tick left it.
        let nearest =
            (target.saturating_sub(1) / self.interval).min(self.snapshots.len() as u64 - 1);
        if target < self.tick || nearest * self.interval > self.tick {
            let snapshot = &self.snapshots[nearest as usize];
            self.world.clone_from(&snapshot.world);
            self.events.restore(&snapshot.steps);
            self.reader.borrow_mut().decoder.clone_from(&snapshot.decoder);
            self.tick = nearest * self.interval;
        }
        while self.tick < target
            && let Some(event) = self.events.poll()
        {
            let ticked = matches!(event, Event::Tick(_));
            update(&mut self.world, event, &self.events);
            if ticked {
                self.tick += 1;
                self.keep_snapshot();
            }
        }
        &self.world
    }

    /// As [`seek`](Self::seek), by this many ticks on or back.
    pub fn seek_by(&mut self, ticks: i64, update: impl FnMut(&mut W, Event<U>, &Events<U>)) -> &W {
        self.seek(self.tick.saturating_add_signed(ticks), update)
    }

    fn keep_snapshot(&mut self) {
        if self.tick != self.snapshots.len() as u64 * self.interval {
            return;
        }
        if self.snapshots.len() == MAX_SNAPSHOTS {
            self.snapshots = self.snapshots.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
        let mut steps = self.events.snapshot();
        // The tick has yet to end.
        steps.push(Step::TickEnd);
        let decoder = self.reader.borrow().decoder.clone();
        self.snapshots.push(Snapshot { world: self.world.clone(), steps, decoder });
    }
}

impl<W, U> fmt::Debug for Timeline<W, U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline")
            .field("tick", &self.tick)
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
