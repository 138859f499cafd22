//! The recent presses and releases of one player, as a plain value.

use std::fmt;

use super::edges::{Edge, Edges};
use super::motion::{Dir, Motion, stays};
use crate::actions::{Change, TickInput};
use crate::{Named, Side};

/// What one player did lately: presses that wait to be used, holds, and [motions](Motion).
///
/// It is a plain value of about 1 KB, for the game's world. It compares, hashes, clones with no
/// allocation and, with the feature `serde`, serialises. It keeps the last `N` presses and releases,
/// and the press of whatever is still held. Each question looks back over the last `ticks` ticks,
/// this one included.
///
/// ```
/// use allegretto::actions::TickInput;
/// use allegretto::buffer::{History, Motion};
/// allegretto::actions! { enum Act { Left = [], Right = [], Up = [], Down = [], Punch = [] } }
///
/// let mut history = History::new().with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
/// let mut input = TickInput::default();
/// for (action, held) in [(Act::Down, true), (Act::Right, true), (Act::Down, false), (Act::Punch, true)] {
///     input = input.predict();
///     input.hold(action, held);
///     history.push(input);
/// }
/// assert!(history.take_motion(Motion::QUARTER_CIRCLE_FORWARD, Act::Punch, 3));
/// assert!(!history.take(Act::Punch, 3));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct History<A, const N: usize = 128> {
    pub(super) edges: Edges<N>,
    pub(super) tick: u32,
    /// A bit for each action that is held.
    held: [u32; 8],
    /// Left, right, up and down.
    pub(super) directions: Option<[A; 4]>,
    pub(super) facing: Side,
    pub(super) frozen: bool,
}

impl<A: Named, const N: usize> Default for History<A, N> {
    fn default() -> Self {
        const { assert!(A::ALL.len() <= 256, "a history has at most 256 actions") };
        History {
            edges: Edges::new(),
            tick: 0,
            held: [0; 8],
            directions: None,
            facing: Side::Right,
            frozen: false,
        }
    }
}

impl<A: Named> History<A> {
    /// An empty history that faces right. For another size, use `History::<A, N>::default()`.
    pub fn new() -> History<A> {
        History::default()
    }
}

impl<A: Named, const N: usize> History<A, N> {
    /// Says which actions are the directions. Without them there are no motions.
    pub fn with_directions(mut self, left: A, right: A, up: A, down: A) -> Self {
        self.set_directions(Some([left, right, up, down]));
        self
    }

    pub(super) fn set_directions(&mut self, directions: Option<[A; 4]>) {
        if std::mem::replace(&mut self.directions, directions) != directions {
            self.retrace();
        }
    }

    /// Begins a tick, in which the player did `input`. Call it once a tick, before any question.
    pub fn push(&mut self, input: TickInput<A>) {
        self.apply(Change::Aged);
        // What changed in ticks that were never pushed is held or not, but was not pressed.
        let mut missed = self.held[0] ^ input.held_before();
        while missed != 0 {
            let action = A::ALL[missed.trailing_zeros() as usize];
            self.add(action, !self.held(action), Edge::USED);
            missed &= missed - 1;
        }
        input.edges().for_each(|(action, down)| self.add(action, down, 0));
    }

    /// Follows one change, in place of [`push`](Self::push). This is how a
    /// [`Buffer`](super::Buffer) is filled.
    pub fn apply(&mut self, change: Change<A>) {
        match change {
            Change::Pressed(action) => self.add(action, true, 0),
            Change::Released(action) => self.add(action, false, 0),
            Change::Aged => self.tick = self.tick.wrapping_add((!self.frozen).into()),
            Change::Cleared => self.clear(),
        }
    }

    fn add(&mut self, action: A, down: bool, flags: u8) {
        if down != self.held(action) {
            self.set_held(action.index(), down);
            let direction = self.turn(self.last_direction(), action, down);
            let (action, flags) = (action.index() as u8, flags | u8::from(down));
            self.edges.push(Edge { tick: self.tick, action, flags, direction });
        }
    }

    pub(super) fn set_held(&mut self, action: usize, held: bool) {
        let (word, bit) = (&mut self.held[action / 32], action % 32);
        *word = *word & !(1 << bit) | u32::from(held) << bit;
    }

    /// The direction after an edge of `action`. Of two opposites, the one pressed later wins.
    fn turn(&self, (x, y): (i8, i8), action: A, down: bool) -> (i8, i8) {
        let Some([left, right, up, below]) = self.directions else { return (0, 0) };
        let axis = |before: i8, negative: A, positive: A| match action {
            _ if action != negative && action != positive => before,
            _ if down => {
                if action == positive {
                    1
                } else {
                    -1
                }
            }
            _ => i8::from(self.held(positive)) - i8::from(self.held(negative)),
        };
        (axis(x, left, right), axis(y, up, below))
    }

    /// Works out each edge's direction again.
    fn retrace(&mut self) {
        let (held, mut direction) = (std::mem::take(&mut self.held), (0, 0));
        for at in 0..self.edges.len() {
            let edge = self.edges.get(at);
            self.set_held(edge.action.into(), edge.is_down());
            direction = self.turn(direction, A::ALL[usize::from(edge.action)], edge.is_down());
            self.edges.get_mut(at).direction = direction;
        }
        self.held = held;
    }

    fn last_direction(&self) -> (i8, i8) {
        self.edges.len().checked_sub(1).map_or((0, 0), |last| self.edges.get(last).direction)
    }

    /// Says which way is forward. Motions are read by the facing at the time of the question.
    pub fn set_facing(&mut self, facing: Side) {
        self.facing = facing;
    }

    fn forward(&self) -> i8 {
        if self.facing == Side::Right { 1 } else { -1 }
    }

    /// Has time stand still, as in hit-stop or a pause: presses are still added, but nothing grows
    /// older, so a move that is put in meanwhile comes out afterwards.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// The direction that is held. Of two opposites, the one pressed later wins.
    pub fn direction(&self) -> Dir {
        Dir::of(self.last_direction(), self.forward())
    }

    /// Whether the action is held now.
    pub fn held(&self, action: A) -> bool {
        self.held[action.index() / 32] >> (action.index() % 32) & 1 == 1
    }

    /// For how many ticks it has been held, this one included. It is 0 if it is not held.
    pub fn ticks_held(&self, action: A) -> u32 {
        let press = self.held(action).then(|| self.edges.last_of(action.index(), self.edges.len()));
        press.flatten().map_or(0, |at| self.age(&self.edges.get(at)).saturating_add(1))
    }

    fn age(&self, edge: &Edge) -> u32 {
        self.tick.wrapping_sub(edge.tick)
    }

    /// Where the edges of the last `ticks` ticks begin.
    fn start(&self, ticks: u32) -> usize {
        self.edges.after_last(|edge| self.age(edge) >= ticks)
    }

    fn unused(&self, action: A, down: bool, from: usize) -> Option<usize> {
        self.edges.find(from, |edge| edge.is_unused(action.index(), down))
    }

    /// Whether there is an unused press in the last `ticks` ticks. It stays unused.
    pub fn has(&self, action: A, ticks: u32) -> bool {
        self.has_sequence(&[action], ticks)
    }

    /// Uses the oldest unused press in the last `ticks` ticks, if there is one.
    pub fn take(&mut self, action: A, ticks: u32) -> bool {
        self.take_sequence(&[action], ticks)
    }

    /// Uses two presses in the last `ticks` ticks, if there are two. A third starts a new pair.
    pub fn take_double(&mut self, action: A, ticks: u32) -> bool {
        self.take_sequence(&[action, action], ticks)
    }

    /// Uses the oldest unused release in the last `ticks` ticks, and gives for how many ticks the
    /// action had been down: at least 1. This is for a shot that charges while its button is held.
    pub fn take_release(&mut self, action: A, ticks: u32) -> Option<u32> {
        let at = self.unused(action, false, self.start(ticks))?;
        self.edges.get_mut(at).flags |= Edge::USED;
        let press = self.edges.last_of(action.index(), at).unwrap_or(at);
        Some(self.edges.get(at).tick.wrapping_sub(self.edges.get(press).tick).max(1))
    }

    /// Whether all of `sequence` was pressed in that order in the last `ticks` ticks, and is unused.
    /// Other presses may lie between. An empty sequence is never pressed.
    pub fn has_sequence(&self, sequence: &[A], ticks: u32) -> bool {
        let after = |from, &action: &A| Some(self.unused(action, true, from)? + 1);
        !sequence.is_empty() && sequence.iter().try_fold(self.start(ticks), after).is_some()
    }

    /// As [`has_sequence`](Self::has_sequence), and uses its presses.
    pub fn take_sequence(&mut self, sequence: &[A], ticks: u32) -> bool {
        self.has_sequence(sequence, ticks) && {
            let start = self.start(ticks);
            let take = |from, &action: &A| {
                let at = self.unused(action, true, from)?;
                self.edges.get_mut(at).flags |= Edge::USED;
                Some(at)
            };
            sequence.iter().try_fold(start, take).is_some()
        }
    }

    /// As [`take_motion`](Self::take_motion), using nothing.
    pub fn has_motion(&self, motion: Motion, button: impl Into<Option<A>>, ticks: u32) -> bool {
        self.find_motion(motion, button.into(), ticks).is_some()
    }

    /// Whether `button` has an unused press in the last `ticks` ticks that came at the end of
    /// `motion`. With `None`, as for a dash, the motion itself must have ended in those ticks.
    ///
    /// The press and the motion are then used. Ask for long motions before the short ones that are
    /// part of them, and for the plain button last.
    pub fn take_motion(
        &mut self,
        motion: Motion,
        button: impl Into<Option<A>>,
        ticks: u32,
    ) -> bool {
        let button = button.into();
        let Some((ending, press)) = self.find_motion(motion, button, ticks) else { return false };
        if button.is_some() {
            self.edges.get_mut(press).flags |= Edge::USED;
        }
        self.edges.get_mut(ending).flags |= spent_flag(button);
        true
    }

    /// The edge that began the motion's last step, and the edge that completed the move.
    fn find_motion(&self, motion: Motion, button: Option<A>, ticks: u32) -> Option<(usize, usize)> {
        let (edges, forward) = (&self.edges, self.forward());
        (self.start(ticks)..edges.len()).find_map(|at| {
            let edge = edges.get(at);
            let completes = match button {
                Some(button) => edge.is_unused(button.index(), true),
                None => {
                    motion.ends_in(Dir::of(edge.direction, forward))
                        && at.checked_sub(1).map_or((0, 0), |at| edges.get(at).direction)
                            != edge.direction
                }
            };
            let found =
                completes.then(|| motion.find(stays(edges, at, forward), spent_flag(button)));
            Some((found??, at))
        })
    }

    /// Drops the presses and releases of one action. It stays held if it is.
    pub fn forget(&mut self, action: A) {
        self.use_up(self.edges.len(), |edge| usize::from(edge.action) == action.index());
    }

    /// Drops every press and motion, as when the player is hit. What is held stays held, and keeps
    /// its charge, counted from its press even if its opposite was held meanwhile.
    pub fn clear(&mut self) {
        self.forget_before(self.edges.len());
    }

    fn use_up(&mut self, end: usize, test: impl Fn(&Edge) -> bool) {
        for at in 0..end {
            let edge = self.edges.get_mut(at);
            edge.flags |= if test(edge) { Edge::USED } else { 0 };
        }
    }

    fn forget_before(&mut self, end: usize) {
        self.use_up(end, |_| true);
        self.edges.drop_ended(end);
        self.retrace();
    }

    /// Keeps no more than the input state does: this tick, and what is held.
    pub(super) fn forget_past_ticks(&mut self) {
        // A tick in which time stands still has no limit to its length.
        self.forget_before(self.start((!self.frozen).into()));
    }

    /// Forgets all but these holds, oldest first, each with the ticks that ended during it.
    pub(super) fn start_holding(&mut self, holds: &[(A, u32)]) {
        (self.edges, self.held) = (Edges::new(), [0; 8]);
        let mut oldest = u32::MAX;
        for &(action, aged) in holds {
            oldest = oldest.min(aged);
            self.tick = oldest.wrapping_neg();
            self.add(action, true, Edge::USED);
        }
        self.tick = 0;
    }
}

/// A dash leaves its directions free for a special move.
fn spent_flag<A>(button: Option<A>) -> u8 {
    if button.is_some() { Edge::SPENT } else { Edge::SPENT_ALONE }
}

/// Shows each press (`+`) and release (`-`) with its age in ticks.
impl<A: Named, const N: usize> fmt::Debug for History<A, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for edge in self.edges.iter() {
            let (sign, name) =
                (if edge.is_down() { '+' } else { '-' }, A::ALL[usize::from(edge.action)].name());
            let used = if edge.flags & Edge::USED == 0 { "" } else { " used" };
            list.entry(&format_args!("{sign}{name} {}{used}", self.age(&edge)));
        }
        list.finish()
    }
}
