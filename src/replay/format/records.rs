//! Records: their tags, their fields, and times as differences.

use super::state;
use super::wire::{In, Out, Wire};
use crate::{
    Event, Finger, KeyChar, KeyEvent, MAX_FINGERS, MAX_PADS, MouseAxes, MouseClick, PadClick,
    PadStick, PadTrigger, Point, Size, Step, Tick, Time, TimerTick,
};

#[derive(Clone)]
pub(in crate::replay) enum Record {
    Seed(u64),
    /// The clock is at this time, and a replay does not wait for it.
    Jump(Time),
    Step(Step),
    /// The recorder was stopped in good order.
    End,
}

const SEED: u32 = 0;
const JUMP: u32 = 1;
const STATE: u32 = 2;
const AGE: u32 = 3;
const CLEAR: u32 = 4;
const END: u32 = 5;
const NEXT_TICK: u32 = 6;
const CLIPBOARD: u32 = 34;

macro_rules! structs {
    ($($type:ident { $($field:ident $(< $limit:ident)?),* })*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Out) {
                $(out.put(self.$field);)*
            }

            fn take(from: &mut In) -> Option<Self> {
                Some($type { $($field: from.take()$(.filter(|&slot| slot < $limit))??),* })
            }
        }
    )*};
}

structs! {
    Tick { count, skipped }
    TimerTick { id, count, skipped }
    KeyEvent { key, mods, forced }
    KeyChar { key, char, base, repeat, mods }
    MouseAxes { x, y, dx, dy, dz, dw }
    MouseClick { button, x, y, forced }
    Point { x, y }
    Finger { slot < MAX_FINGERS, x, y, dx, dy }
    PadClick { pad < MAX_PADS, button }
    PadStick { pad < MAX_PADS, side, x, y }
    PadTrigger { pad < MAX_PADS, side, value }
    Size { width, height }
}

macro_rules! events {
    ($($tag:literal $with:ident $(< $limit:ident)?),* ; $($bare_tag:literal $bare:ident),*) => {
        /// False for an event that recordings leave out.
        fn put_event(event: Event, delay: i64, out: &mut Out) -> bool {
            match event {
                $(Event::$with(payload) => out.put($tag as u32).put(delay).put(payload),)*
                $(Event::$bare => out.put($bare_tag as u32).put(delay),)*
                Event::Redraw(_) | Event::ReplayEnd | Event::User(()) => return false,
            };
            true
        }

        fn take_event(tag: u32, from: &mut In) -> Option<Event> {
            Some(match tag {
                $($tag => Event::$with(from.take()$(.filter(|&slot| slot < $limit))??),)*
                $($bare_tag => Event::$bare,)*
                _ => return None,
            })
        }
    };
}

events! {
    7 Tick, 8 Timer,
    9 KeyDown, 10 KeyUp, 11 KeyChar,
    12 MouseAxes, 13 MouseDown, 14 MouseUp, 15 MouseEnter, 16 MouseLeave, 17 MouseWarped,
    18 PointerLock,
    19 TouchBegin, 20 TouchMove, 21 TouchEnd, 22 TouchCancel,
    23 PadConnected < MAX_PADS, 24 PadDisconnected < MAX_PADS,
    25 PadDown, 26 PadUp, 27 PadRepeat, 28 PadStick, 29 PadTrigger,
    30 Resize;
    31 SwitchIn, 32 SwitchOut, 33 Close
}

/// What writer and reader both remember of the records so far. Its arithmetic wraps, so any time
/// can follow any other.
#[derive(Clone, Default)]
pub(super) struct Context {
    time: u64,
    tick_time: u64,
    /// The time between the last two ticks.
    interval: u64,
    count: u64,
}

impl Context {
    /// The tick that is likely to come next, and when.
    fn next_tick(&self) -> (u64, Event) {
        let tick = Tick { count: self.count.wrapping_add(1), skipped: 0 };
        (self.tick_time.wrapping_add(self.interval), Event::Tick(tick))
    }

    fn follow(&mut self, time: u64, event: &Event) {
        self.time = time;
        if let Event::Tick(tick) = event {
            self.interval = time.wrapping_sub(self.tick_time);
            (self.tick_time, self.count) = (time, tick.count);
        }
    }

    pub fn put(&mut self, record: &Record, out: &mut Out) {
        match *record {
            Record::Seed(seed) => _ = out.put(SEED).put(seed),
            Record::Jump(time) => {
                self.time = time.as_nanos();
                out.put(JUMP).put(self.time);
            }
            Record::Step(Step::Restore(ref input)) => state::put(input, out.put(STATE)),
            Record::Step(Step::Age) => AGE.put(out),
            Record::Step(Step::Clear) => CLEAR.put(out),
            Record::Step(Step::Clipboard(ref piece)) => out.put(CLIPBOARD).put_str(piece),
            Record::End => END.put(out),
            Record::Step(Step::Event(time, event)) => {
                let (time, (due, next_tick)) = (time.as_nanos(), self.next_tick());
                if event == next_tick {
                    out.put(NEXT_TICK).put(time.wrapping_sub(due) as i64);
                } else if !put_event(event, time.wrapping_sub(self.time) as i64, out) {
                    return;
                }
                self.follow(time, &event);
            }
        }
    }

    pub fn take(&mut self, from: &mut In) -> Option<Record> {
        let (time, event) = match from.take()? {
            SEED => return from.take().map(Record::Seed),
            JUMP => {
                self.time = from.take()?;
                return Some(Record::Jump(Time::from_nanos(self.time)));
            }
            STATE => return Some(Record::Step(Step::Restore(state::take(from)?))),
            AGE => return Some(Record::Step(Step::Age)),
            CLEAR => return Some(Record::Step(Step::Clear)),
            CLIPBOARD => return Some(Record::Step(Step::Clipboard(from.take_str()?.into()))),
            END => return Some(Record::End),
            NEXT_TICK => {
                let (due, tick) = self.next_tick();
                (due.wrapping_add_signed(from.take()?), tick)
            }
            tag => (self.time.wrapping_add_signed(from.take()?), take_event(tag, from)?),
        };
        self.follow(time, &event);
        Some(Record::Step(Step::Event(Time::from_nanos(time), event)))
    }
}
