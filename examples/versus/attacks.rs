//! The attacks and their frame data. Lengths are in pixels, and times in ticks.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Attack {
    Jab,
    Kick,
    LowJab,
    Sweep,
    FlyingKick,
    Fireball,
    Uppercut,
    Rush,
}

/// Which guard stops an attack.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    Either,
    Standing,
    Crouching,
}

pub struct Frames {
    pub startup: u32,
    pub active: u32,
    pub recovery: u32,
    /// How far ahead it hits, and between which heights.
    pub reach: i32,
    pub heights: (i32, i32),
    pub damage: i32,
    /// How long the one who is hit cannot act, unless knocked down.
    pub stun: u32,
    pub guard: Guard,
    pub knocks_down: bool,
}

impl Attack {
    pub fn frames(self) -> Frames {
        let ((startup, active, recovery), reach, heights, damage, stun) = match self {
            Attack::Jab => ((4, 3, 8), 92, (95, 150), 5, 15),
            Attack::Kick => ((9, 4, 15), 122, (80, 135), 10, 20),
            Attack::LowJab => ((4, 3, 9), 88, (55, 95), 4, 14),
            Attack::Sweep => ((9, 4, 24), 118, (0, 35), 10, 16),
            Attack::FlyingKick => ((5, 14, 30), 84, (5, 70), 9, 20),
            Attack::Fireball => ((13, 1, 26), 0, (0, 0), 9, 22),
            Attack::Uppercut => ((4, 14, 40), 66, (60, 215), 16, 18),
            Attack::Rush => ((9, 16, 20), 78, (80, 135), 14, 16),
        };
        let guard = match self {
            Attack::Sweep => Guard::Crouching,
            Attack::FlyingKick => Guard::Standing,
            _ => Guard::Either,
        };
        let knocks_down = matches!(self, Attack::Sweep | Attack::Uppercut | Attack::Rush);
        Frames { startup, active, recovery, reach, heights, damage, stun, guard, knocks_down }
    }

    /// Whether it takes a motion. Those hurt a little through a guard.
    pub fn is_special(self) -> bool {
        matches!(self, Attack::Fireball | Attack::Uppercut | Attack::Rush)
    }
}
