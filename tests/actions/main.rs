//! Actions, rebinding and the bindings file.

mod analog;
mod buttons;
#[cfg(feature = "bindings")]
mod file;
#[cfg(feature = "replay")]
mod format_1;
mod motions;
#[cfg(all(feature = "bindings", feature = "replay"))]
mod platformer;
mod rebinding;
#[cfg(feature = "replay")]
mod recordings;
#[cfg(feature = "replay")]
mod replayed;
mod steady;
#[path = "../support/mod.rs"]
mod support;
mod tick_input;
#[cfg(all(feature = "bindings", feature = "replay"))]
mod window;

use allegretto::prelude::*;
use allegretto::{Point, VirtualClock, block_on};

allegretto::actions! {
    enum Act {
        Left = [Key::A, Key::Left, LeftStick::Left],
        Right = [Key::D, Key::Right, LeftStick::Right],
        Up = [Key::W, LeftStick::Up, PadButton::DPadUp],
        Down = [Key::S, LeftStick::Down],
        Jump = [Key::Space, PadButton::South],
        Fire = [Button::Left, PadButton::RightTrigger],
        Zoom = [Wheel::Up],
        Sprint = [Modifier::Shift],
        Save = [Modifier::Ctrl + Key::S],
        Special = [Key::Q + Key::E, PadButton::LeftShoulder + PadButton::South],
    }
}

/// A game at 60 Hz on a virtual clock.
struct Rig {
    events: Events,
    clock: VirtualClock,
    actions: Actions<Act>,
}

impl Rig {
    fn new() -> Rig {
        let (mut events, clock) = Events::simulated();
        let actions = Actions::new(&mut events);
        events.clock().start(Rate::hz(60).unwrap());
        Rig { events, clock, actions }
    }

    /// Gives input to the game, which takes all that comes of it.
    fn input(&mut self, input: Input) -> &mut Rig {
        self.events.inject(input).unwrap();
        while self.events.drop_next() {}
        self
    }

    fn press(&mut self, key: Key) -> &mut Rig {
        self.input(Input::key(key, true))
    }

    fn release(&mut self, key: Key) -> &mut Rig {
        self.input(Input::key(key, false))
    }

    fn tap(&mut self, key: Key) -> &mut Rig {
        self.press(key).release(key)
    }

    fn pad(&mut self, button: PadButton, down: bool) -> &mut Rig {
        self.input(Input::PadButton(0, button, down))
    }

    fn axis(&mut self, axis: PadAxis, value: f32) -> &mut Rig {
        self.events.set_dead_zone(0.0);
        self.input(Input::PadAxis(0, axis, value))
    }

    fn scroll(&mut self, y: f32) -> &mut Rig {
        self.input(Input::Wheel(Point { x: 0.0, y }))
    }

    /// The actions as the handler of the next tick finds them.
    fn tick(&mut self) -> &Actions<Act> {
        while !matches!(block_on(self.events.next()), Event::Tick(_)) {}
        &self.actions
    }

    /// The actions that are down in the next tick.
    fn down(&mut self) -> Vec<Act> {
        let actions = self.tick();
        Act::ALL.iter().copied().filter(|&action| actions.down(action)).collect()
    }
}
