//! The bytes of a recording, as `docs/recording-format.md` gives them.

mod blocks;
mod v1;
mod v2;

pub(super) use blocks::{Decoder, Encoder, MAX_SIZE, VERSION, read_block, read_header};

use crate::{Event, InputState, MAX_FINGERS, MAX_PADS, Step, Tick, Time};

#[derive(Clone)]
pub(super) enum Record {
    Seed(u64),
    /// The clock is at this time, and a replay does not wait for it.
    Jump(Time),
    Step(Step),
    /// Something that a later release wrote.
    Unknown,
    /// The recorder was stopped in good order.
    End,
}

/// What writer and reader both remember, so that times are stored as small differences. Its
/// arithmetic wraps, so any time can follow any other.
#[derive(Clone, Default)]
struct Times {
    time: u64,
    tick_time: u64,
    /// The time between the last two ticks.
    interval: u64,
    count: u64,
}

impl Times {
    /// The tick that is likely to come next, and when.
    fn next_tick(&self) -> (u64, Event) {
        let tick = Tick::new(self.count.wrapping_add(1), 0);
        (self.tick_time.wrapping_add(self.interval), Event::Tick(tick))
    }

    fn jump(&mut self, time: u64) -> Record {
        self.time = time;
        Record::Jump(Time::from_nanos(time))
    }

    fn event_at(&mut self, time: u64, event: Event) -> Record {
        self.time = time;
        if let Event::Tick(tick) = event {
            self.interval = time.wrapping_sub(self.tick_time);
            (self.tick_time, self.count) = (time, tick.count);
        }
        Record::Step(Step::Event(Time::from_nanos(time), event))
    }

    fn event_after(&mut self, delay: i64, event: Event) -> Record {
        self.event_at(self.time.wrapping_add_signed(delay), event)
    }

    fn next_tick_off(&mut self, off: i64) -> Record {
        let (due, tick) = self.next_tick();
        self.event_at(due.wrapping_add_signed(off), tick)
    }
}

fn finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// Whether a step may stand in a recording, so that no file can give a game a NaN, a slot that
/// does not exist, or a cursor inside a character.
fn is_valid(step: &Step) -> bool {
    match step {
        Step::Event(_, event) => is_valid_event(event),
        Step::Restore(state) => is_valid_state(state),
        Step::Preedit(preedit) => preedit.text.is_char_boundary(preedit.cursor),
        Step::Dropped(dropped) => finite(&[dropped.position.x, dropped.position.y]),
        Step::PadDevice(pad, _) => *pad < MAX_PADS,
        Step::Secret(_) => false,
        _ => true,
    }
}

fn is_valid_event(event: &Event) -> bool {
    use Event::*;
    match *event {
        MouseAxes(it) => finite(&[it.x, it.y, it.dx, it.dy, it.dz, it.dw, it.pressure]),
        MouseDown(it) | MouseUp(it) => finite(&[it.x, it.y]),
        MouseEnter(at) | MouseLeave(at) | MouseWarped(at) | DragEnter(at) | DragMove(at)
        | Drop(at) => finite(&[at.x, at.y]),
        TouchBegin(it) | TouchMove(it) | TouchEnd(it) | TouchCancel(it) => {
            it.slot < MAX_FINGERS && finite(&[it.x, it.y, it.dx, it.dy])
        }
        PadConnected(pad) | PadDisconnected(pad) => pad < MAX_PADS,
        PadDown(it) | PadUp(it) | PadRepeat(it) => it.pad < MAX_PADS,
        PadStick(it) | PadStickRepeat(it) => it.pad < MAX_PADS && finite(&[it.x, it.y]),
        PadTrigger(it) => it.pad < MAX_PADS && it.value.is_finite(),
        Resize(size) => finite(&[size.width, size.height]),
        Rescale(scale) => scale.is_finite(),
        Redraw(_) | ReplayEnd => false,
        _ => true,
    }
}

fn is_valid_state(state: &InputState) -> bool {
    let InputState { mouse, fingers, pads, size, scale, preedit, .. } = state;
    let mut pairs = [mouse.position, mouse.motion, mouse.wheel]
        .into_iter()
        .chain(fingers.positions)
        .chain(fingers.motions)
        .chain(pads.iter().flat_map(|pad| pad.sticks));
    pairs.all(|(x, y)| finite(&[x, y]))
        && pads.iter().all(|pad| finite(&pad.triggers))
        && finite(&[size.width, size.height, *scale, mouse.pressure])
        && preedit.text.is_char_boundary(preedit.cursor)
}
