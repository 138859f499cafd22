//! The gamepads of a build without the feature `gamepad`: none.

use std::sync::Arc;
use std::time::Duration;

use crate::event::port::Sink;

pub(crate) struct Gamepads;

impl Gamepads {
    pub fn start(_: Arc<dyn Sink>) -> Gamepads {
        Gamepads
    }

    pub fn name(&self, _device: u32) -> Option<String> {
        None
    }

    pub fn rumble(&self, _device: u32, _heavy: f32, _light: f32, _duration: Duration) -> bool {
        false
    }
}
