//! Directions, and the ways to move through them that fighting games know.

use super::edges::{Edge, Edges};

/// One of eight directions, or none. Forward is the way that the player faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub enum Dir {
    UpBack,
    Up,
    UpForward,
    Back,
    #[default]
    Neutral,
    Forward,
    DownBack,
    Down,
    DownForward,
}

use Dir::*;

impl Dir {
    /// 1 for forward, -1 for back, and else 0.
    pub fn x(self) -> i32 {
        self as i32 % 3 - 1
    }

    /// 1 for down, -1 for up, and else 0.
    pub fn y(self) -> i32 {
        self as i32 / 3 - 1
    }

    /// `forward` is 1 if that is to the right, and else -1.
    pub(super) fn of((x, y): (i8, i8), forward: i8) -> Dir {
        let all = [UpBack, Up, UpForward, Back, Neutral, Forward, DownBack, Down, DownForward];
        all[(3 * y.signum() + x.signum() * forward + 4) as usize]
    }
}

/// Directions to pass through in order, as for a special move; see
/// [`History::take_motion`](super::History::take_motion).
///
/// The first direction may be held for any time: the ticks count from leaving it. Other directions
/// may lie between the steps.
///
/// ```
/// use allegretto::buffer::{Dir::*, Motion};
/// const STOMP: Motion = Motion::new(&[Down, Neutral, Down], 12).exact();
/// const BOOM: Motion = Motion::new(&[Back, Forward], 10).charged(60);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    steps: &'static [Dir],
    within: u32,
    charge: u32,
    exact: bool,
}

impl Motion {
    /// Down, down-forward, forward: a fireball.
    pub const QUARTER_CIRCLE_FORWARD: Motion = Motion::new(&[Down, DownForward, Forward], 15);
    /// Down, down-back, back.
    pub const QUARTER_CIRCLE_BACK: Motion = Motion::new(&[Down, DownBack, Back], 15);
    /// Forward, down, down-forward.
    pub const DRAGON_PUNCH: Motion = Motion::new(&[Forward, Down, DownForward], 18);
    /// From back through down to forward.
    pub const HALF_CIRCLE_FORWARD: Motion =
        Motion::new(&[Back, DownBack, Down, DownForward, Forward], 24);
    /// From forward through down to back.
    pub const HALF_CIRCLE_BACK: Motion =
        Motion::new(&[Forward, DownForward, Down, DownBack, Back], 24);
    /// Back for 45 ticks, then forward.
    pub const CHARGE_BACK_FORWARD: Motion = Motion::new(&[Back, Forward], 12).charged(45);
    /// Down for 45 ticks, then up.
    pub const CHARGE_DOWN_UP: Motion = Motion::new(&[Down, Up], 12).charged(45);
    /// Two taps forward.
    pub const DASH_FORWARD: Motion = Motion::new(&[Forward, Neutral, Forward], 15).exact();
    /// Two taps back.
    pub const DASH_BACK: Motion = Motion::new(&[Back, Neutral, Back], 15).exact();

    /// These steps and the button, all within this many ticks. With no steps it is never found.
    pub const fn new(steps: &'static [Dir], within: u32) -> Motion {
        Motion { steps, within, charge: 0, exact: false }
    }

    /// The same steps with another time limit. Those of the constants suit 60 ticks a second.
    pub const fn within(self, ticks: u32) -> Motion {
        Motion { within: ticks, ..self }
    }

    /// The first direction must be held for this many ticks. A diagonal then counts as either of
    /// its parts, so crouching back charges both back and down.
    pub const fn charged(self, ticks: u32) -> Motion {
        Motion { charge: ticks, ..self }
    }

    /// No other direction may lie between the steps, and the ticks count from the start of the
    /// first, so that the end of a walk is no tap.
    pub const fn exact(self) -> Motion {
        Motion { exact: true, ..self }
    }

    fn takes(self, step: Dir, found: Dir) -> bool {
        let part = |step: i32, found: i32| step == 0 || step == found;
        step == found
            || self.charge > 0
                && step != Neutral
                && part(step.x(), found.x())
                && part(step.y(), found.y())
    }

    /// Looks back through `stays` for the motion, and gives the edge that began its last step.
    /// A stay that has the flag `spent` belongs to an earlier move.
    pub(super) fn find(self, mut stays: impl Iterator<Item = Stay>, spent: u8) -> Option<usize> {
        let (&last, earlier) = self.steps.split_last()?;
        let (mut left, mut ending) = (self.steps, None);
        while let Some((&step, before)) = left.split_last() {
            let stay = stays.next().filter(|stay| stay.ended < self.within)?;
            let found = self.takes(step, stay.dir);
            if found && before.is_empty() && self.charge > 0 {
                let rest = stays.by_ref().take_while(|older| self.takes(step, older.dir));
                let began = rest.last().map_or(stay.began, |oldest| oldest.began);
                if began.saturating_sub(stay.ended) >= self.charge {
                    return ending.or(stay.edge.filter(|_| stay.flags & spent == 0));
                }
            } else if stay.flags & spent != 0 && !(found && before.is_empty() && step != last) {
                // Only a first direction may be the one that ended an earlier motion.
                return None;
            } else if found {
                if self.exact && stay.began >= self.within {
                    return None;
                }
                (left, ending) = (before, ending.or(stay.edge));
            } else if ending.is_some() && self.exact {
                return None;
            } else if ending.is_none() && last != stay.dir && earlier.contains(&stay.dir) {
                // The player went back into the motion, as into a crouch after a quarter circle.
                return None;
            }
        }
        ending
    }

    pub(super) fn ends_in(self, dir: Dir) -> bool {
        self.steps.last().is_some_and(|&last| self.takes(last, dir))
    }
}

/// A time in one direction.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    dir: Dir,
    /// How many ticks ago.
    began: u32,
    ended: u32,
    /// The edge that began it, and its flags.
    edge: Option<usize>,
    flags: u8,
}

/// The stays up to the edge at `last`, newest first, as seen from that edge.
pub(super) fn stays<const N: usize>(
    edges: &Edges<N>,
    last: usize,
    forward: i8,
) -> impl Iterator<Item = Stay> {
    let (now, mut end, mut ended) = (edges.get(last).tick, Some(last + 1), 0);
    std::iter::from_fn(move || {
        let Some(newest) = end?.checked_sub(1) else {
            end = None;
            return Some(Stay { dir: Neutral, began: u32::MAX, ended, edge: None, flags: 0 });
        };
        let direction = edges.get(newest).direction;
        let other = (0..newest).rfind(|&at| edges.get(at).direction != direction);
        let first = other.map_or(0, |other| other + 1);
        let Edge { tick, flags, .. } = edges.get(first);
        let (dir, began) = (Dir::of(direction, forward), now.wrapping_sub(tick));
        end = Some(first).filter(|&first| first > 0 || dir != Neutral);
        let ended = std::mem::replace(&mut ended, began);
        Some(Stay { dir, began, ended, edge: Some(first), flags })
    })
}
