//! From keys, pads and fingers to what the player means.

use allegretto::Letterbox;
use allegretto::actions::{Binding, Bindings, Control, Modifier};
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
        Left = [LeftStick::Left, PadButton::DPadLeft],
        Right = [LeftStick::Right, PadButton::DPadRight],
        Up = [LeftStick::Up, PadButton::DPadUp],
        Down = [LeftStick::Down, PadButton::DPadDown],
        Pick = [PadButton::South],
        Back = [PadButton::East],
        Pause = [PadButton::Start],
    }
}

impl Nav {
    /// What `event` asks of a menu. Keys go by what the layout makes of them, so that Caps Lock
    /// as Escape and the keypad's arrows work. Only moves repeat.
    pub fn of(event: &Event, pads: &Actions<Nav>) -> Option<Nav> {
        let Event::KeyChar(typed) = event else {
            return Nav::ALL.iter().copied().find(|&nav| match nav {
                Nav::Pick | Nav::Back | Nav::Pause => pads.pressed_by(nav, event),
                _ => pads.repeated_by(nav, event),
            });
        };
        match typed.logical {
            Key::Left | Key::A => Some(Nav::Left),
            Key::Right | Key::D => Some(Nav::Right),
            Key::Up | Key::W => Some(Nav::Up),
            Key::Down | Key::S => Some(Nav::Down),
            Key::Enter | Key::KpEnter | Key::Space if !typed.repeat => Some(Nav::Pick),
            Key::Escape if !typed.repeat => Some(Nav::Pause),
            _ => None,
        }
    }
}

/// Whether a browser keeps this for itself. Ctrl as the gun and W as a wing would close the tab.
pub fn is_browser_shortcut(binding: Binding) -> bool {
    binding.controls().any(|control| match control {
        Control::Modifier(modifier) => modifier != Modifier::Shift,
        Control::Key(key) => {
            (Key::F1..=Key::F25).contains(&key)
                || (Key::VolumeUp..=Key::MediaPrevious).contains(&key)
                || matches!(key, Key::Tab | Key::Back | Key::Forward)
                || key
                    .modifier()
                    .is_some_and(|mods| mods.intersects(Mods::CTRL | Mods::ALT | Mods::LOGO))
        }
        _ => false,
    })
}

/// What the player last used, which the hints follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// Nothing has been touched yet.
    Unknown,
    Keys,
    Mouse,
    Pad(usize),
    Finger,
}

impl Device {
    /// The device in hand once `event` has come.
    pub fn after(self, event: &Event, events: &Events) -> Device {
        match *event {
            Event::KeyDown(_) => Device::Keys,
            Event::MouseDown(_) => Device::Mouse,
            Event::PadDown(click) => Device::Pad(click.pad),
            Event::PadStick(stick) if stick.x.abs().max(stick.y.abs()) > 0.5 => {
                Device::Pad(stick.pad)
            }
            Event::PadConnected(slot) if self == Device::Unknown => Device::Pad(slot),
            Event::PadDisconnected(slot) if self == Device::Pad(slot) => Device::Unknown,
            // A click is a finger too.
            Event::TouchBegin(_) if !events.mouse().held(Button::Left) => Device::Finger,
            _ => self,
        }
    }
}

/// Where a place in the window is on the field.
pub fn on_field(events: &Events, x: f32, y: f32) -> Vec2 {
    VIEW.position(events.size(), (x, y)).into()
}

/// Where a rectangle of the field is in the window.
pub fn in_window(events: &Events, rect: Rect) -> Rect {
    let scale = VIEW.scale(events.size());
    let corner = (rect.point() - on_field(events, 0.0, 0.0)) * scale;
    Rect::new(corner.x, corner.y, rect.w * scale, rect.h * scale)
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
