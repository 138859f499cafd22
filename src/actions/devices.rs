//! Every device seen as controls that go down and up.

use super::{Control, LeftStick, Modifier, RightStick, Wheel};
use crate::{
    Buttons, Event, InputState, Keyboard, MAX_PADS, Mods, Named, Pad, PadButton, Side, Slot,
};

/// A stick's direction goes down above the first and up below the second, so noise cannot chatter.
const STICK_EDGES: (f32, f32) = (0.55, 0.45);

/// The most taps that one wheel event gives.
const MAX_NOTCHES: f32 = 256.0;

/// What fractions of a notch may fall short of a whole one by, from rounding.
const NOTCH_SLACK: f32 = 1e-3;

pub(super) struct Devices {
    state: InputState,
    /// Which slots count.
    pub pads: [bool; MAX_PADS],
    mods: Mods,
    /// Which directions of each stick are down.
    sticks: [[bool; 4]; 2],
    /// The part of a notch that is left over, to the right and up.
    wheel: [f32; 2],
}

/// What the key byte remembers of a control.
pub(super) struct Past {
    pub held: bool,
    pub presses: u32,
    /// For how many ticks it had been held when this one began.
    pub before: Option<u32>,
}

impl Past {
    fn of<B: Slot, const N: usize>(buttons: &Buttons<B, N>, button: B) -> Past {
        let (held, presses) = (buttons.held(button), buttons.presses(button));
        let old = presses == 0 && (held || buttons.released(button));
        Past { held, presses, before: old.then(|| buttons.ticks_held(button) - u32::from(held)) }
    }
}

fn direction(side: Side, way: usize) -> Control {
    match side {
        Side::Left => LeftStick::ALL[way].into(),
        Side::Right => RightStick::ALL[way].into(),
    }
}

impl Devices {
    pub fn new(state: InputState, pads: [bool; MAX_PADS]) -> Devices {
        let mods = state.keyboard().all(Keyboard::held).filter_map(|key| key.modifier()).collect();
        let mut devices =
            Devices { state, pads, mods, sticks: Default::default(), wheel: [0.0; 2] };
        devices.sense_sticks(&mut |_, _, _| {});
        devices
    }

    fn pads(&self) -> impl Iterator<Item = &Pad> {
        (0..MAX_PADS).filter(|&slot| self.pads[slot]).map(|slot| self.state.pad(slot))
    }

    pub fn counts_pad(&self, slot: usize) -> bool {
        self.pads.get(slot) == Some(&true)
    }

    pub fn mods(&self) -> Mods {
        self.mods
    }

    pub fn held(&self, control: Control) -> bool {
        match control {
            Control::Modifier(modifier) => self.mods.contains(modifier.flag()),
            Control::Key(key) => self.state.keyboard().held(key),
            Control::Mouse(button) => self.state.mouse().held(button),
            Control::Wheel(_) => false,
            Control::Pad(button) => self.pads().any(|pad| pad.held(button)),
            Control::LeftStick(way) => self.sticks[0][way.index()],
            Control::RightStick(way) => self.sticks[1][way.index()],
        }
    }

    /// How far a stick or trigger is pushed; `None` at rest, and for what is only down or up.
    pub fn travel(&self, control: Control) -> Option<f32> {
        let push = |(x, y): (f32, f32), way: usize| [-x, x, -y, y][way];
        let travel = |pad: &Pad| match control {
            Control::LeftStick(way) => push(pad.stick(Side::Left), way.index()),
            Control::RightStick(way) => push(pad.stick(Side::Right), way.index()),
            Control::Pad(PadButton::LeftTrigger) => pad.trigger(Side::Left),
            Control::Pad(PadButton::RightTrigger) => pad.trigger(Side::Right),
            _ => 0.0,
        };
        self.pads().map(travel).filter(|&travel| travel > 0.0).reduce(f32::max)
    }

    /// Whether no stick or trigger has any [`travel`](Self::travel).
    pub fn axes_rest(&self) -> bool {
        self.pads().all(|pad| crate::PadAxis::ALL.iter().all(|&axis| pad.axis(axis) == 0.0))
    }

    pub fn past(&self, control: Control) -> Past {
        let held = self.held(control);
        let unknown = Past { held, presses: 0, before: held.then_some(0) };
        match control {
            Control::Key(key) => Past::of(self.state.keyboard(), key),
            Control::Mouse(button) => Past::of(self.state.mouse(), button),
            Control::Pad(button) => (self.pads().map(|pad| Past::of(pad, button)))
                .max_by_key(|past| (past.held, past.before, past.presses))
                .unwrap_or(unknown),
            _ => unknown,
        }
    }

    /// Follows `event`, and calls `edge` for each control that it puts down or lets up.
    pub fn apply(&mut self, event: &Event, edge: &mut impl FnMut(&Devices, Control, bool)) {
        self.state.apply(event);
        match *event {
            Event::KeyDown(key) => {
                self.set_mods(key.mods, edge);
                edge(self, key.key.into(), true);
            }
            Event::KeyUp(key) => {
                edge(self, key.key.into(), false);
                // A sticky modifier, or one held before the focus came, has no up of its own.
                let typing = self.state.keyboard().all(Keyboard::held).next().is_some();
                self.set_mods(if typing { key.mods & self.mods } else { Mods::empty() }, edge);
            }
            Event::MouseDown(click) => edge(self, click.button.into(), true),
            Event::MouseUp(click) => edge(self, click.button.into(), false),
            Event::MouseAxes(axes) => {
                self.turn(0, axes.dw, [Wheel::Left, Wheel::Right], edge);
                self.turn(1, axes.dz, [Wheel::Down, Wheel::Up], edge);
            }
            Event::PadDown(click) if self.counts_pad(click.pad) => {
                edge(self, click.button.into(), true);
            }
            Event::PadUp(click) if !self.held(click.button.into()) => {
                edge(self, click.button.into(), false);
            }
            Event::PadStick(_) => self.sense_sticks(edge),
            _ => {}
        }
    }

    fn set_mods(&mut self, mods: Mods, edge: &mut impl FnMut(&Devices, Control, bool)) {
        let changed = std::mem::replace(&mut self.mods, mods) ^ mods;
        for &modifier in Modifier::ALL.iter().filter(|modifier| changed.contains(modifier.flag())) {
            edge(self, modifier.into(), mods.contains(modifier.flag()));
        }
    }

    fn turn(
        &mut self,
        axis: usize,
        by: f32,
        ways: [Wheel; 2],
        edge: &mut impl FnMut(&Devices, Control, bool),
    ) {
        let left_over = &mut self.wheel[axis];
        let sum = if *left_over * by < 0.0 { by } else { *left_over + by };
        let notches = (sum.abs() + NOTCH_SLACK).floor();
        *left_over = (sum.abs() - notches).max(0.0).copysign(sum);
        for _ in 0..notches.clamp(0.0, MAX_NOTCHES) as u32 {
            let control = ways[usize::from(sum > 0.0)].into();
            edge(self, control, true);
            edge(self, control, false);
        }
    }

    pub fn sense_sticks(&mut self, edge: &mut impl FnMut(&Devices, Control, bool)) {
        for (&side, way) in Side::ALL.iter().flat_map(|side| (0..4).map(move |way| (side, way))) {
            let (control, was) = (direction(side, way), self.sticks[side.index()][way]);
            let threshold = if was { STICK_EDGES.1 } else { STICK_EDGES.0 };
            let down = self.travel(control).is_some_and(|travel| travel > threshold);
            if down != was {
                self.sticks[side.index()][way] = down;
                edge(self, control, down);
            }
        }
    }
}
