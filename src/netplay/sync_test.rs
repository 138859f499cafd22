//! Checking with no network that a game's logic can be rolled back.

use std::fmt;

use ggrs::{GgrsError, SessionBuilder};
use serde::Serialize;

use super::input::{NetInput, Types};
use super::worlds::Worlds;

/// How many ticks each rollback goes back.
const DEPTH: usize = 8;

/// Why [`sync_test`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotDeterministic {
    /// The first tick that gave another world when it was played again.
    pub tick: u64,
}

impl fmt::Display for NotDeterministic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {} gave another world when it was played again", self.tick)
    }
}

impl std::error::Error for NotDeterministic {}

/// Plays `inputs` with a rollback of 8 ticks at every tick, and compares the checksums. It finds
/// logic that depends on something outside the world, such as a clock or a global random generator.
///
/// ```
/// use allegretto::netplay::sync_test;
///
/// let inputs = (0..100u8).map(|n| [n % 3, n % 5]);
/// assert!(sync_test(0u32, inputs.clone(), |sum, [a, b]| *sum += u32::from(a * b)).is_ok());
///
/// let mut outside = 0;
/// let faulty = |sum: &mut u32, _| {
///     outside += 1;
///     *sum += outside;
/// };
/// assert_eq!(sync_test(0, inputs, faulty).unwrap_err().tick, 1);
/// ```
pub fn sync_test<W: Clone + Serialize, I: NetInput>(
    world: W,
    inputs: impl IntoIterator<Item = [I; 2]>,
    mut update: impl FnMut(&mut W, [I; 2]),
) -> Result<(), NotDeterministic> {
    let builder = SessionBuilder::<Types<I>>::new().with_max_prediction_window(DEPTH + 1);
    let mut session = builder
        .with_check_distance(DEPTH)
        .start_synctest_session()
        .expect("the settings are valid");
    let mut worlds = Worlds::new((0, world), 1);
    // ggrs leaves out the first and last ticks, so idle ones go around the game's.
    let idle = || std::iter::repeat_n([I::default(); 2], DEPTH + 2);
    let inputs: Vec<_> = idle().chain(inputs).chain(idle()).collect();
    let own = idle().len()..inputs.len() - idle().len();
    let mut update = |(index, world): &mut (usize, W), inputs| {
        if own.contains(index) {
            update(world, inputs);
        }
        *index += 1;
    };
    for inputs in inputs {
        let added = (0..2).try_for_each(|player| session.add_local_input(player, inputs[player]));
        match added.and_then(|()| session.advance_frame()) {
            Ok(requests) => worlds.serve(requests, &mut update),
            Err(GgrsError::MismatchedChecksum { mismatched_frames, .. }) => {
                let tick = (mismatched_frames[0] as usize).saturating_sub(own.start);
                return Err(NotDeterministic { tick: tick as u64 });
            }
            Err(error) => unreachable!("both players have their input: {error}"),
        }
    }
    Ok(())
}
