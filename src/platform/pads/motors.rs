//! Rumble.

use std::time::Duration;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Error, Repeat, Ticks};
use gilrs::{GamepadId, Gilrs};

/// An effect at full strength for the heavy motor, and one for the light. Making one needs the
/// `Gilrs`, which its thread is waiting on; playing one does not.
pub(super) struct Motors([Effect; 2]);

impl Motors {
    pub fn new(gilrs: &mut Gilrs, id: GamepadId) -> Option<Motors> {
        let mut effect = |kind| {
            let base = BaseEffect { kind, ..BaseEffect::default() };
            EffectBuilder::new().add_effect(base).gamepads(&[id]).finish(gilrs).ok()
        };
        let magnitude = u16::MAX;
        let heavy = effect(BaseEffectType::Strong { magnitude })?;
        Some(Motors([heavy, effect(BaseEffectType::Weak { magnitude })?]))
    }

    pub fn run(&self, strengths: [f32; 2], duration: Duration) -> Result<(), Error> {
        self.0.iter().zip(strengths).try_for_each(|(motor, strength)| {
            if duration.is_zero() {
                return motor.stop();
            }
            motor.set_gain(strength)?;
            motor.set_repeat(Repeat::For(limit(duration)))?;
            motor.play()
        })
    }
}

/// gilrs counts in steps of 50 ms, and plays two more than it is asked for.
fn limit(duration: Duration) -> Ticks {
    let ms = duration.min(Duration::from_secs(24 * 60 * 60)).as_millis() as u32;
    Ticks::from_ms(ms.saturating_sub(100))
}

#[test]
fn a_duration_allows_for_the_steps_that_gilrs_adds() {
    for (ms, asked) in [(1, 0), (100, 0), (101, 50), (500, 400), (u64::MAX, 86_399_900)] {
        assert_eq!(limit(Duration::from_millis(ms)), Ticks::from_ms(asked));
    }
}
