//! Allegro's event loop for [macroquad]: ticks and input in one queue, in the order they happened.
//!
//! ```no_run
//! use allegretto::prelude::*;
//! use macroquad::prelude::*;
//!
//! fn main() -> Result<(), allegretto::Error> {
//!     allegretto::run(Window::new("box", 640, 480), async |mut events| {
//!         events.clock().start(Rate::hz(30)?);
//!         let mut x = 100.0;
//!         loop {
//!             match events.next().await {
//!                 Event::Tick(_) if events.keyboard().down(Key::Right) => x += 5.0,
//!                 Event::Redraw(_) => draw_rectangle(x, 100.0, 10.0, 10.0, RED),
//!                 Event::Close => return Ok(()),
//!                 _ => {}
//!             }
//!         }
//!     })
//! }
//! ```
//!
//! [`run`] opens the window, [`Events`] is the queue, and [`Event`] lists what comes out of it.
//! Drawing is plain macroquad.

#![deny(missing_debug_implementations, unsafe_code)]

pub mod actions;
pub mod audio;
pub mod buffer;
#[cfg(all(feature = "netplay", not(target_arch = "wasm32")))]
pub mod netplay;
pub mod players;
#[cfg(feature = "replay")]
pub mod replay;
pub mod testing;
#[cfg(feature = "text")]
pub mod text;

mod error;
mod event;
mod event_loop;
mod input;
mod letterbox;
#[cfg(doctest)]
mod manual;
#[allow(unsafe_code)]
mod platform;
mod queue;
mod run;
mod storage;
mod sync;
mod timer;
mod window;

pub use error::{Closed, Error, GameResult};
pub use event::*;
pub use event_loop::{Clock, Events, FrameTiming, VirtualClock};
pub(crate) use input::stick_directions;
pub use input::{
    Buttons, Fingers, InputState, KeyByte, Keyboard, MAX_FINGERS, MAX_PADS, Mouse, Pad, PadRepeat,
    SavedLayer, Slot, Step, TouchEmulation,
};
pub use letterbox::Letterbox;
pub use queue::{Fed, Feed, InjectError, Injector, Layer, SendError, Sender, Source};
pub use run::{block_on, run, run_with};
pub use storage::Storage;
pub use timer::{Rate, RateError, Timer};
pub use window::Window;

/// What most games use. No name collides with `macroquad::prelude`.
pub mod prelude {
    pub use crate::actions::{Actions, LeftStick, Modifier, RightStick, Wheel};
    pub use crate::buffer::Buffer;
    pub use crate::{
        Button, Event, Events, GameResult, Input, Key, KeyChar, Keyboard, Mods, Named, PadAxis,
        PadButton, PointerMode, Rate, Side, Timer, TouchEmulation, Window,
    };
}
