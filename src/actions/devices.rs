//! Every device seen as controls that go down and up.

use super::{Control, LeftStick, Modifier, RightStick, Wheel};
use crate::{
    Buttons, Event, InputState, MAX_PADS, Mods, Named, PadAxis, PadButton, Side, stick_directions,
};

/// The most taps that one wheel event gives.
const MAX_NOTCHES: f32 = 256.0;

/// What fractions of a notch may fall short of a whole one by, from rounding.
const NOTCH_SLACK: f32 = 1e-3;

/// Is told of each control that goes down (`true`) or up.
type OnEdge<'a> = &'a mut dyn FnMut(&Devices, Control, bool);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Devices {
    /// The keys and buttons that are held, each with its pad's slot, or else 0.
    held: Vec<(Control, usize)>,
    axes: [[f32; PadAxis::ALL.len()]; MAX_PADS],
    /// Which slots count.
    pub pads: [bool; MAX_PADS],
    mods: Mods,
    /// Those of `mods` that only the mouse has told of, and so have no key to end them.
    mouse_mods: Mods,
    /// Which directions of each stick are down.
    sticks: [[bool; 4]; 2],
    /// The part of a notch that is left over, to the right and up.
    wheel: [f32; 2],
    /// A password is being typed.
    pub secret: bool,
}

/// One of left, right, up and down of a stick.
pub(super) fn stick_control(side: Side, way: usize) -> Control {
    match side {
        Side::Left => LeftStick::ALL[way].into(),
        Side::Right => RightStick::ALL[way].into(),
    }
}

impl Devices {
    pub fn new(input: &InputState, pads: [bool; MAX_PADS]) -> Devices {
        let keys = || input.keyboard().all(Buttons::held);
        let mut held = Vec::with_capacity(32);
        held.extend(keys().map(|key| (key.into(), 0)));
        held.extend(input.mouse().all(Buttons::held).map(|button| (button.into(), 0)));
        for slot in 0..MAX_PADS {
            held.extend(input.pad(slot).all(Buttons::held).map(|button| (button.into(), slot)));
        }
        let axes = |slot| std::array::from_fn(|axis| input.pad(slot).axis(PadAxis::ALL[axis]));
        let mut devices = Devices {
            held,
            axes: std::array::from_fn(axes),
            pads,
            mods: keys().filter_map(|key| key.modifier()).collect(),
            mouse_mods: Mods::empty(),
            sticks: Default::default(),
            wheel: [0.0; 2],
            secret: false,
        };
        devices.sense_sticks(&mut |_, _, _| {});
        devices
    }

    #[cfg(feature = "serde")]
    pub fn is_valid(&self) -> bool {
        self.held.len() <= Control::all().count() * MAX_PADS
            && self.axes.as_flattened().iter().chain(&self.wheel).all(|number| number.is_finite())
    }

    fn axes(&self) -> impl Iterator<Item = &[f32; PadAxis::ALL.len()]> {
        self.axes.iter().zip(self.pads).filter_map(|(axes, counts)| counts.then_some(axes))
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
            Control::Key(_) | Control::Mouse(_) => self.held.contains(&(control, 0)),
            Control::Wheel(_) => false,
            Control::Pad(_) => {
                self.held.iter().any(|&(held, slot)| held == control && self.counts_pad(slot))
            }
            Control::LeftStick(way) => self.sticks[0][way.index()],
            Control::RightStick(way) => self.sticks[1][way.index()],
        }
    }

    fn holds(&self, kind: fn(&Control) -> bool) -> bool {
        self.held.iter().any(|(control, _)| kind(control))
    }

    /// How far a stick or trigger is pushed; `None` at rest, and for what is only down or up.
    pub fn travel(&self, control: Control) -> Option<f32> {
        let push = |x: PadAxis, way: usize| (x.index() + way / 2, [-1.0, 1.0][way % 2]);
        let (axis, sign) = match control {
            Control::LeftStick(way) => push(PadAxis::LeftX, way.index()),
            Control::RightStick(way) => push(PadAxis::RightX, way.index()),
            Control::Pad(PadButton::LeftTrigger) => (PadAxis::LeftTrigger.index(), 1.0),
            Control::Pad(PadButton::RightTrigger) => (PadAxis::RightTrigger.index(), 1.0),
            _ => return None,
        };
        self.axes().map(|axes| axes[axis] * sign).filter(|&travel| travel > 0.0).reduce(f32::max)
    }

    /// Whether no stick or trigger has any [`travel`](Self::travel).
    pub fn axes_rest(&self) -> bool {
        self.axes.as_flattened().iter().fold(true, |rests, &axis| rests & (axis == 0.0))
    }

    /// Follows `event`, and calls `edge` for each control that it puts down or lets up.
    pub fn apply(&mut self, event: &Event, edge: OnEdge) {
        match *event {
            Event::KeyDown(key) if self.secret && !key.key.leaves_field() => {}
            Event::KeyDown(key) => {
                self.set(key.key.into(), 0, true);
                self.mouse_mods = Mods::empty();
                self.set_mods(key.mods, edge);
                edge(self, key.key.into(), true);
            }
            Event::KeyUp(key) if self.held(key.key.into()) => {
                self.set(key.key.into(), 0, false);
                edge(self, key.key.into(), false);
                // A sticky modifier, or one held before the focus came, has no up of its own.
                let typing = self.holds(|control| matches!(control, Control::Key(_)));
                self.set_mods(if typing { key.mods & self.mods } else { Mods::empty() }, edge);
            }
            Event::MouseDown(click) => {
                self.set(click.button.into(), 0, true);
                self.take_mouse_mods(click.mods, edge);
                edge(self, click.button.into(), true);
            }
            Event::MouseUp(click) => {
                self.set(click.button.into(), 0, false);
                edge(self, click.button.into(), false);
                self.end_mouse_mods(edge);
            }
            Event::MouseAxes(axes) if (axes.dw, axes.dz) != (0.0, 0.0) => {
                self.take_mouse_mods(axes.mods, edge);
                self.turn(0, axes.dw, [Wheel::Left, Wheel::Right], edge);
                self.turn(1, axes.dz, [Wheel::Down, Wheel::Up], edge);
                self.end_mouse_mods(edge);
            }
            Event::PadDown(click) => {
                self.set(click.button.into(), click.pad, true);
                if self.counts_pad(click.pad) {
                    edge(self, click.button.into(), true);
                }
            }
            Event::PadUp(click) => {
                self.set(click.button.into(), click.pad, false);
                if !self.held(click.button.into()) {
                    edge(self, click.button.into(), false);
                }
            }
            Event::PadStick(to) if to.pad < MAX_PADS => {
                self.axes[to.pad][2 * to.side.index()..][..2].copy_from_slice(&[to.x, to.y]);
                self.sense_sticks(edge);
            }
            Event::PadTrigger(to) if to.pad < MAX_PADS => {
                self.axes[to.pad][PadAxis::LeftTrigger.index() + to.side.index()] = to.value;
            }
            _ => {}
        }
    }

    fn set(&mut self, control: Control, slot: usize, down: bool) {
        self.held.retain(|&held| held != (control, slot));
        self.held.extend(down.then_some((control, slot)));
    }

    /// Lets go of every key, with no edges.
    pub fn drop_keys(&mut self) {
        self.held.retain(|(control, _)| !matches!(control, Control::Key(_)));
        self.mods = Mods::empty();
    }

    fn set_mods(&mut self, mods: Mods, edge: OnEdge) {
        let changed = std::mem::replace(&mut self.mods, mods) ^ mods;
        self.mouse_mods &= mods;
        for &modifier in Modifier::ALL.iter().filter(|modifier| changed.contains(modifier.flag())) {
            edge(self, modifier.into(), mods.contains(modifier.flag()));
        }
    }

    /// The mouse never takes a key's modifier away: in recordings of format 1 it has none.
    fn take_mouse_mods(&mut self, mods: Mods, edge: OnEdge) {
        let of_keys = self.mods - self.mouse_mods;
        self.mouse_mods = mods - of_keys;
        self.set_mods(of_keys | mods, edge);
    }

    fn end_mouse_mods(&mut self, edge: OnEdge) {
        if !self.holds(|control| matches!(control, Control::Mouse(_))) {
            self.set_mods(self.mods - self.mouse_mods, edge);
        }
    }

    fn turn(&mut self, axis: usize, by: f32, ways: [Wheel; 2], edge: OnEdge) {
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

    pub fn sense_sticks(&mut self, edge: OnEdge) {
        for &side in Side::ALL {
            let (x, before) = (2 * side.index(), self.sticks[side.index()]);
            let mut after = [false; 4];
            for axes in self.axes() {
                let held = stick_directions((axes[x], axes[x + 1]), before);
                after = std::array::from_fn(|way| after[way] || held[way]);
            }
            for way in (0..4).filter(|&way| after[way] != before[way]) {
                self.sticks[side.index()][way] = after[way];
                edge(self, stick_control(side, way), after[way]);
            }
        }
    }
}
