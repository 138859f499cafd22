//! Presses that wait a few ticks to be used: buffered jumps, double taps, sequences and motions.
//!
//! A [`Buffer`] follows a game's actions by itself. A [`History`] answers the same questions as a
//! plain value, which the game fills and may keep in its world.
//!
//! ```
//! use allegretto::prelude::*;
//! allegretto::actions! { enum Act { Jump = [Key::Space] } }
//!
//! let mut events: Events = Events::headless();
//! let mut actions = Actions::new(&mut events);
//! let mut buffer = Buffer::new(&actions);
//!
//! actions.tap(Act::Jump);
//! events.age_input();
//! assert!(!actions.pressed(Act::Jump));
//! assert!(buffer.take(Act::Jump, 6));
//! assert!(!buffer.take(Act::Jump, 6));
//! ```

mod edges;
mod handle;
mod history;
mod layer;
mod motion;
#[cfg(feature = "serde")]
mod stored;

pub use handle::Buffer;
pub use history::History;
pub use motion::{Dir, Motion};

/// How many presses a [`Buffer`] keeps. Past that, the oldest that has ended goes.
pub const MAX_PRESSES: usize = 1024;
