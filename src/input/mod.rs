//! The cleaning step, and the state of keyboard, mouse, touch screen and gamepads.

mod buttons;
mod clean;
mod mouse;
mod pad;
mod state;
mod step;
mod touch;

pub use buttons::{Buttons, KeyByte, Keyboard, Slot};
pub(crate) use clean::Cleaner;
pub(crate) use clean::stick_directions;
pub use clean::{PadRepeat, TouchEmulation};
pub use mouse::Mouse;
pub use pad::{MAX_PADS, Pad};
pub use state::InputState;
pub use step::{SavedLayer, Step};
pub use touch::{Fingers, MAX_FINGERS};
#[cfg(feature = "replay")]
pub(crate) use {buttons::Cell as ButtonCell, clean::keypad_legend};

/// A sum that stays finite, however large its parts.
#[inline]
fn add(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    ((a.0 + b.0).clamp(f32::MIN, f32::MAX), (a.1 + b.1).clamp(f32::MIN, f32::MAX))
}
