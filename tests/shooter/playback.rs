//! The recording's outcome, which has to be the same on every platform.

use allegretto::prelude::*;
use allegretto::replay::Recording;

use crate::controls::Controls;
use crate::world::World;

pub const RESULT: Outcome = (78390, 5, 4, 2478078174);

/// The score, the wave, the lives, and a sum of the bits of every enemy's and bullet's place.
pub type Outcome = (u32, u32, u32, u32);

pub fn result(world: &World) -> Outcome {
    let bodies = world.enemies.iter().map(|enemy| &enemy.body).chain(&world.bullets);
    let bits = bodies.flat_map(|body| body.at.to_array()).map(f32::to_bits);
    (world.score, world.wave, world.lives, bits.fold(0, u32::wrapping_add))
}

pub fn play(recording: &[u8]) -> Outcome {
    let recording = Recording::from_bytes(recording).unwrap();
    let (mut events, mut world) = (recording.events(), World::new(recording.seed()));
    let mut controls = Controls::new(&mut events, Default::default());
    loop {
        match allegretto::block_on(events.next()) {
            Event::Tick(_) => _ = world.tick(&controls.intent()),
            Event::ReplayEnd => return result(&world),
            _ => {}
        }
    }
}
