//! Several players on one machine, each with devices and bindings of their own.
//!
//! ```
//! use allegretto::actions::Bindings;
//! use allegretto::players::{PlayerEvent, Players};
//! use allegretto::prelude::*;
//! allegretto::actions! { enum Act { Jump = [Key::W, PadButton::South] } }
//!
//! let mut events: Events = Events::headless();
//! let second = Bindings::default().with_keys([(Act::Jump, Key::Up)]);
//! let mut players = Players::new(&mut events, [Bindings::default(), second]);
//!
//! for down in [true, false, true] {
//!     events.inject(Input::key(Key::Up, down))?;
//! }
//! while events.poll().is_some() {}
//! assert_eq!(players.poll(), Some(PlayerEvent::Joined(1)));
//! assert_eq!(players[1].presses(Act::Jump), 1);
//! # GameResult::Ok(())
//! ```

mod bindings;
#[cfg(feature = "bindings")]
mod file;
mod handle;
mod layer;
mod seating;

pub use bindings::PlayerBindings;
pub use handle::{PlayerCaptured, Players};
pub use seating::PlayerEvent;
