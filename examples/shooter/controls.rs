//! From keys, pads and fingers to what the player means.

use allegretto::Letterbox;
use allegretto::actions::Bindings;
use allegretto::prelude::*;
use macroquad::math::{Rect, Vec2, vec2};

use crate::world::{FIELD, Intent};

pub const VIEW: Letterbox = Letterbox::new(FIELD.x, FIELD.y);
pub const PAUSE_BUTTON: Rect = Rect::new(416.0, 0.0, 64.0, 64.0);
pub const BOMB_BUTTON: Rect = Rect::new(0.0, 530.0, 80.0, 80.0);

allegretto::actions! {
    /// The player can rebind these.
    pub enum Act {
        Left = [Key::Left, Key::A, LeftStick::Left, PadButton::DPadLeft],
        Right = [Key::Right, Key::D, LeftStick::Right, PadButton::DPadRight],
        Up = [Key::Up, Key::W, LeftStick::Up, PadButton::DPadUp],
        Down = [Key::Down, Key::S, LeftStick::Down, PadButton::DPadDown],
        Fire = [Key::Space, Key::Z, PadButton::South, PadButton::RightTrigger],
        Bomb = [Key::X, PadButton::East, PadButton::LeftTrigger],
    }
}

allegretto::actions! {
    /// These are fixed, so that no rebinding can lock the player out of the menus.
    pub enum Nav {
        Left = [Key::Left, Key::A, LeftStick::Left, PadButton::DPadLeft],
        Right = [Key::Right, Key::D, LeftStick::Right, PadButton::DPadRight],
        Up = [Key::Up, Key::W, LeftStick::Up, PadButton::DPadUp],
        Down = [Key::Down, Key::S, LeftStick::Down, PadButton::DPadDown],
        Pick = [Key::Enter, Key::KpEnter, Key::Space, PadButton::South],
        Back = [Key::Escape, PadButton::East],
        Pause = [Key::Escape, PadButton::Start],
    }
}

/// What the player last used, which the hints follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Keys,
    Pad(usize),
    Finger,
}

impl Device {
    pub fn of(event: &Event) -> Option<Device> {
        match event {
            Event::KeyDown(_) => Some(Device::Keys),
            Event::PadDown(click) => Some(Device::Pad(click.pad)),
            Event::PadStick(stick) if stick.x.abs().max(stick.y.abs()) > 0.5 => {
                Some(Device::Pad(stick.pad))
            }
            Event::TouchBegin(_) => Some(Device::Finger),
            _ => None,
        }
    }
}

/// Where a place in the window is on the field.
pub fn on_field(events: &Events, x: f32, y: f32) -> Vec2 {
    VIEW.position(events.size(), (x, y)).into()
}

/// The ship's controls. One finger drags the ship and fires; a second one drops a bomb.
pub struct Controls {
    pub actions: Actions<Act>,
    steering: Option<usize>,
    drag: Vec2,
}

impl Controls {
    pub fn new(events: &mut Events, bindings: Bindings<Act>) -> Controls {
        let actions = Actions::with_bindings(events, bindings);
        Controls { actions, steering: None, drag: Vec2::ZERO }
    }

    pub fn touch(&mut self, event: &Event, events: &Events) {
        match event {
            Event::TouchBegin(finger) => {
                let on_button = BOMB_BUTTON.contains(on_field(events, finger.x, finger.y));
                if on_button || self.steering.is_some() {
                    self.actions.tap(Act::Bomb);
                } else {
                    self.steering = Some(finger.slot);
                }
            }
            Event::TouchMove(finger) if self.steering == Some(finger.slot) => {
                self.drag += vec2(finger.dx, finger.dy) / VIEW.scale(events.size());
            }
            Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                self.steering.take_if(|slot| *slot == finger.slot);
            }
            _ => {}
        }
        self.actions.hold(Act::Fire, self.steering.is_some());
    }

    /// For when play stops, since a finger that lifts in a menu is not seen here.
    pub fn let_go(&mut self) {
        (self.steering, self.drag) = (None, Vec2::ZERO);
        self.actions.hold(Act::Fire, false);
    }

    /// Call it once in each tick.
    pub fn intent(&mut self) -> Intent {
        Intent {
            stick: self.actions.vector(Act::Left, Act::Right, Act::Up, Act::Down).into(),
            drag: std::mem::take(&mut self.drag),
            fire: self.actions.down(Act::Fire),
            bomb: self.actions.pressed(Act::Bomb),
        }
    }
}
