//! The cleaning step, and the state of keyboard, mouse, touch screen and gamepads.

mod buttons;
mod clean;
mod mouse;
mod pad;
mod state;
mod touch;

pub use buttons::{Buttons, KeyByte, Keyboard, Slot};
pub(crate) use clean::Cleaner;
pub use clean::{PadRepeat, TouchEmulation};
pub use mouse::Mouse;
pub use pad::{MAX_PADS, Pad};
pub use state::InputState;
pub use touch::{Fingers, MAX_FINGERS};
