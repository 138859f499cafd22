//! The world, its recent past, and the saving, loading and playing that ggrs asks for.

use ggrs::GgrsRequest;
use serde::Serialize;

use super::input::{NetInput, Types};
use super::options::MAX_PREDICTION;

/// Every tick that one call can confirm, with the world before the first and after the last.
const KEPT: usize = MAX_PREDICTION + 2;

/// The CRC-32 of `world` as `postcard` serialises it, so the same on any machine.
///
/// # Panics
///
/// If `world` does not serialise.
pub fn checksum(world: &impl Serialize) -> u32 {
    checksum_in(world, &mut Vec::new())
}

fn checksum_in(world: &impl Serialize, bytes: &mut Vec<u8>) -> u32 {
    bytes.clear();
    *bytes = postcard::to_extend(world, std::mem::take(bytes)).expect("the world must serialise");
    crc32fast::hash(bytes)
}

/// A tick that was played with both players' true input, and will never be played again.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Confirmed<'a, W, I> {
    /// Its number. The first tick is 1.
    pub tick: u64,
    /// The input of players 0 and 1.
    pub inputs: [I; 2],
    /// The world after it.
    pub world: &'a W,
}

/// ggrs's frame *n* is the world after tick *n*, and the input of tick *n* + 1.
pub(super) struct Worlds<W, I> {
    now: W,
    tick: usize,
    /// By frame. They are kept here, not in ggrs, so that `clone_from` can reuse their memory.
    saved: Vec<W>,
    inputs: [[I; 2]; KEPT],
    check_interval: i32,
    bytes: Vec<u8>,
    pub rollbacks: u64,
}

impl<W: Clone + Serialize, I: NetInput> Worlds<W, I> {
    pub fn new(world: W, check_interval: i32) -> Self {
        let (saved, inputs) = (vec![world.clone(); KEPT], [[I::default(); 2]; KEPT]);
        Worlds { now: world, tick: 0, saved, inputs, check_interval, bytes: vec![], rollbacks: 0 }
    }

    pub fn serve(
        &mut self,
        requests: Vec<GgrsRequest<Types<I>>>,
        update: &mut impl FnMut(&mut W, [I; 2]),
    ) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    self.saved[self.tick % KEPT].clone_from(&self.now);
                    let checked = frame % self.check_interval == 0;
                    let sum = checked.then(|| checksum_in(&self.now, &mut self.bytes).into());
                    cell.save(frame, None, sum);
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.tick = frame as usize;
                    self.now.clone_from(&self.saved[self.tick % KEPT]);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let inputs = [inputs[0].0, inputs[1].0];
                    self.inputs[self.tick % KEPT] = inputs;
                    update(&mut self.now, inputs);
                    self.tick += 1;
                }
            }
        }
    }

    pub fn now(&self) -> &W {
        &self.now
    }

    pub fn tick(&self) -> usize {
        self.tick
    }

    /// One of the last ticks, as it was last played.
    pub fn played(&self, tick: usize) -> Confirmed<'_, W, I> {
        let world = if tick == self.tick { &self.now } else { &self.saved[tick % KEPT] };
        Confirmed { tick: tick as u64, inputs: self.inputs[(tick - 1) % KEPT], world }
    }
}
