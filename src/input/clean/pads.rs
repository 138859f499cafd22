//! Gamepads: slots, dead zones, triggers as buttons, and repeat.

use std::time::Duration;

use super::Cleaner;
use crate::event::{Event, Named, PadAxis, PadButton, PadClick, PadStick, PadTrigger, Side, Time};
use crate::input::{MAX_PADS, Step};

/// A trigger's button or a stick's direction goes down above the first and up below the second, so
/// noise cannot chatter.
const EDGES: (f32, f32) = (0.55, 0.45);
const TRIGGER_DEAD_ZONE: f32 = 0.05;
const DPAD: [PadButton; 4] =
    [PadButton::DPadUp, PadButton::DPadDown, PadButton::DPadLeft, PadButton::DPadRight];

/// How a held d-pad button or stick repeats. The default is 400 ms, then every 80 ms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadRepeat {
    /// From the press to the first repeat.
    pub delay: Duration,
    /// Between repeats; at least a millisecond is used.
    pub interval: Duration,
}

impl Default for PadRepeat {
    fn default() -> PadRepeat {
        PadRepeat { delay: Duration::from_millis(400), interval: Duration::from_millis(80) }
    }
}

#[derive(Clone, Copy)]
struct Device {
    id: u32,
    /// As reported: the dead zone is radial, so it needs both of a stick's axes.
    axes: [f32; PadAxis::ALL.len()],
    /// Which directions of each stick are down.
    sticks: [[bool; 4]; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Repeating {
    Button(PadButton),
    Stick(Side),
}

/// Which of left, right, up and down a stick holds at `(x, y)`, given which it held `before`.
pub(crate) fn stick_directions((x, y): (f32, f32), before: [bool; 4]) -> [bool; 4] {
    std::array::from_fn(|way| [-x, x, -y, y][way] > if before[way] { EDGES.1 } else { EDGES.0 })
}

pub(super) struct Pads {
    devices: [Option<Device>; MAX_PADS],
    dead_zone: f32,
    repeat: Option<PadRepeat>,
    /// For each pad, the direction pressed last and when it repeats, if it is still held.
    repeating: [Option<(Time, Repeating)>; MAX_PADS],
}

impl Default for Pads {
    fn default() -> Pads {
        Pads {
            devices: [None; MAX_PADS],
            dead_zone: 0.15,
            repeat: None,
            repeating: [None; MAX_PADS],
        }
    }
}

/// Stretches what lies beyond the dead zone over 0 to 1, so that there is no step at its edge.
fn beyond(dead_zone: f32, distance: f32) -> f32 {
    ((distance - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl Cleaner {
    pub fn set_dead_zone(&mut self, radius: f32, now: Time) {
        self.time = now;
        self.pads.dead_zone = if radius > 0.0 { radius.min(0.95) } else { 0.0 };
        self.restate_axes();
    }

    pub fn set_pad_repeat(&mut self, repeat: Option<PadRepeat>) {
        self.pads.repeat = repeat;
        if repeat.is_none() {
            self.pads.repeating = [None; MAX_PADS];
        }
    }

    /// The system's number for the pad in a slot.
    pub fn pad_device(&self, slot: usize) -> Option<u32> {
        Some((*self.pads.devices.get(slot)?)?.id)
    }

    fn known_slot(&self, device: u32) -> Option<usize> {
        (0..MAX_PADS).find(|&slot| self.pad_device(slot) == Some(device))
    }

    /// The device's slot, connecting it if it is new and there is room.
    pub(super) fn pad_slot(&mut self, id: u32) -> Option<usize> {
        self.known_slot(id).or_else(|| {
            let slot = self.pads.devices.iter().position(Option::is_none)?;
            self.pads.devices[slot] =
                Some(Device { id, axes: Default::default(), sticks: Default::default() });
            self.contents.push_back(Step::PadDevice(slot, id));
            self.emit(Event::PadConnected(slot));
            Some(slot)
        })
    }

    pub(super) fn unplug(&mut self, device: u32) {
        if let Some(slot) = self.known_slot(device) {
            self.pads.devices[slot] = None;
            self.emit_from(|state, emit| state.pad(slot).releases(slot).for_each(emit));
            self.emit(Event::PadDisconnected(slot));
        }
    }

    pub(super) fn pad_button(&mut self, device: u32, button: PadButton, down: bool) {
        let Some(pad) = self.pad_slot(device).filter(|_| self.state.is_focused()) else {
            return;
        };
        let click = PadClick { pad, button };
        let changed = down != self.state.pad(pad).held(button);
        self.emit(if down { Event::PadDown(click) } else { Event::PadUp(click) });
        let Some(repeat) = self.pads.repeat.filter(|_| changed && DPAD.contains(&button)) else {
            return;
        };
        let repeating = &mut self.pads.repeating[pad];
        if down {
            *repeating = Some((self.time + repeat.delay, Repeating::Button(button)));
        } else if repeating.is_some_and(|(_, latest)| latest == Repeating::Button(button)) {
            // A thumb often grazes a diagonal, so the direction that it kept takes over.
            let kept = DPAD.into_iter().find(|&other| self.state.pad(pad).held(other));
            *repeating = kept.map(|kept| (self.time + repeat.delay, Repeating::Button(kept)));
        }
    }

    pub(super) fn pad_axis(&mut self, device: u32, axis: PadAxis, value: f32) {
        let Some(pad) = self.pad_slot(device) else {
            return;
        };
        if let Some(device) = &mut self.pads.devices[pad] {
            device.axes[axis.index()] = value.clamp(-1.0, 1.0);
        }
        self.state_axis(pad, axis);
    }

    /// A stick that is held still sends nothing, so a new focus or dead zone has to ask.
    pub(super) fn restate_axes(&mut self) {
        for pad in 0..MAX_PADS {
            PadAxis::ALL.iter().for_each(|&axis| self.state_axis(pad, axis));
        }
    }

    fn state_axis(&mut self, pad: usize, axis: PadAxis) {
        let Some(Device { id, axes, .. }) =
            self.pads.devices[pad].filter(|_| self.state.is_focused())
        else {
            return;
        };
        let [lx, ly, rx, ry, left, right] = axes;
        match axis {
            PadAxis::LeftX | PadAxis::LeftY => self.stick(pad, Side::Left, lx, ly),
            PadAxis::RightX | PadAxis::RightY => self.stick(pad, Side::Right, rx, ry),
            PadAxis::LeftTrigger => self.trigger(pad, id, Side::Left, left),
            PadAxis::RightTrigger => self.trigger(pad, id, Side::Right, right),
        }
    }

    fn stick(&mut self, pad: usize, side: Side, x: f32, y: f32) {
        let distance = x.hypot(y);
        let (x, y) = match beyond(self.pads.dead_zone, distance) {
            0.0 => (0.0, 0.0),
            length => (x / distance * length, y / distance * length),
        };
        let from_rest = self.state.pad(pad).stick(side) == (0.0, 0.0);
        self.emit(Event::PadStick(PadStick { pad, side, x, y }));
        let Some(device) = &mut self.pads.devices[pad] else { return };
        let held = &mut device.sticks[side.index()];
        let before = if from_rest { [false; 4] } else { *held };
        *held = stick_directions((x, y), before);
        let repeating = &mut self.pads.repeating[pad];
        if (0..4).any(|way| held[way] && !before[way]) {
            *repeating = self.pads.repeat.map(|it| (self.time + it.delay, Repeating::Stick(side)));
        } else if *held == [false; 4] {
            repeating.take_if(|(_, latest)| *latest == Repeating::Stick(side));
        }
    }

    fn trigger(&mut self, pad: usize, device: u32, side: Side, raw: f32) {
        let value = beyond(TRIGGER_DEAD_ZONE, raw);
        if value == self.state.pad(pad).trigger(side) {
            return;
        }
        self.emit(Event::PadTrigger(PadTrigger { pad, side, value }));
        if let Some(down) = Cleaner::trigger_click(raw) {
            let button = [PadButton::LeftTrigger, PadButton::RightTrigger][side.index()];
            self.pad_button(device, button, down);
        }
    }

    /// Whether a trigger that reports `raw` has its button down. Near half, it stays as it was.
    pub fn trigger_click(raw: f32) -> Option<bool> {
        let (value, (down, up)) = (beyond(TRIGGER_DEAD_ZONE, raw), EDGES);
        (value > down || value < up).then_some(value > down)
    }

    /// Gives every stick and trigger that is off its rest once more, for a game that may have missed
    /// their last move. The queue drops what the game knows already.
    pub fn retell_axes(&mut self, now: Time) {
        for (pad, state) in self.state.pads() {
            for &side in Side::ALL {
                let ((x, y), value) = (state.stick(side), state.trigger(side));
                if (x, y) != (0.0, 0.0) {
                    self.out.push_back((now, Event::PadStick(PadStick { pad, side, x, y })));
                }
                if value != 0.0 {
                    self.out.push_back((now, Event::PadTrigger(PadTrigger { pad, side, value })));
                }
            }
        }
    }

    /// When a held d-pad button or stick repeats next.
    #[inline]
    pub fn next_repeat(&self) -> Time {
        self.pads.repeat.and_then(|_| self.first_repeat()).map_or(Time::NEVER, |(time, ..)| time)
    }

    fn first_repeat(&self) -> Option<(Time, usize, Event)> {
        let held = |pad: usize| {
            let (time, latest) = self.pads.repeating[pad]?;
            let event = match latest {
                Repeating::Button(button) => Event::PadRepeat(PadClick { pad, button }),
                Repeating::Stick(side) => {
                    let (x, y) = self.state.pad(pad).stick(side);
                    Event::PadStickRepeat(PadStick { pad, side, x, y })
                }
            };
            self.state.admits(&event).then_some((time, pad, event))
        };
        (0..MAX_PADS).filter_map(held).min_by_key(|&(time, ..)| time)
    }

    /// Emits the repeat that is due. A game that stalled gets one, not a burst.
    pub fn repeat(&mut self, now: Time) {
        if let (Some((time, pad, event)), Some(repeat)) = (self.first_repeat(), self.pads.repeat) {
            self.time = time;
            self.emit(event);
            let interval = repeat.interval.max(Duration::from_millis(1));
            let from = if time + interval > now { time } else { now };
            self.pads.repeating[pad].iter_mut().for_each(|(due, _)| *due = from + interval);
        }
    }
}
