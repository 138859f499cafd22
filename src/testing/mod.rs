//! Tests of a game's own loop, with no window, thread or sleep.
//!
//! A [`Script`] runs the game on a virtual clock and plays the player. Each step returns once the
//! game has handled it, so state that the game keeps in a `Cell` or `RefCell` can be checked between
//! steps. No `Redraw` comes, so drawing never runs.
//!
//! ```
//! use allegretto::{prelude::*, testing::Script};
//! use std::cell::Cell;
//!
//! async fn play(mut events: Events, x: &Cell<i32>) -> GameResult {
//!     events.clock().start(Rate::hz(60)?);
//!     loop {
//!         match events.next().await {
//!             Event::Tick(_) if events.keyboard().down(Key::Right) => x.set(x.get() + 1),
//!             Event::Close => return Ok(()),
//!             _ => {}
//!         }
//!     }
//! }
//!
//! let x = Cell::new(0);
//! let mut script = Script::new(async |events| play(events, &x).await);
//! script.wait_ms(10).tap(Key::Right).ticks(60);
//! assert_eq!(x.get(), 1);
//! script.hold(Key::Right, 30);
//! assert_eq!(x.get(), 31);
//! script.finish().unwrap();
//! ```

mod gestures;
mod script;

pub use script::Script;
