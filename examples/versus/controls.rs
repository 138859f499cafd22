//! What the players can do, and with which keys and buttons.

use allegretto::actions::{Bindings, TickInput};
use allegretto::prelude::*;

allegretto::actions! {
    /// The keys are those of player 1.
    pub enum Act {
        Left = [Key::A, LeftStick::Left, PadButton::DPadLeft],
        Right = [Key::D, LeftStick::Right, PadButton::DPadRight],
        Up = [Key::W, LeftStick::Up, PadButton::DPadUp],
        Down = [Key::S, LeftStick::Down, PadButton::DPadDown],
        Punch = [Key::F, PadButton::West],
        Kick = [Key::G, PadButton::South],
    }
}

allegretto::actions! {
    /// For the screens around a fight. Anyone may use these.
    pub enum Nav {
        Start = [Key::Enter, Key::KpEnter, PadButton::Start],
        Back = [Key::Escape, PadButton::East],
        Leave = [Key::Backspace, PadButton::Select],
        Replay = [Key::R, PadButton::North],
        Play = [Key::Space, PadButton::South],
        Earlier = [Key::Left, Key::A, LeftStick::Left, PadButton::DPadLeft, Wheel::Up],
        Later = [Key::Right, Key::D, LeftStick::Right, PadButton::DPadRight, Wheel::Down],
        LastHit = [Key::Up, Key::W, PadButton::DPadUp],
        NextHit = [Key::Down, Key::S, PadButton::DPadDown],
    }
}

/// All that one player did in one tick. The world depends on nothing else.
pub type Intent = TickInput<Act>;

pub fn bindings() -> [Bindings<Act>; 2] {
    let second = Bindings::default().with_keys([
        (Act::Left, Key::Left),
        (Act::Right, Key::Right),
        (Act::Up, Key::Up),
        (Act::Down, Key::Down),
        (Act::Punch, Key::K),
        (Act::Kick, Key::L),
    ]);
    [Bindings::default(), second]
}
