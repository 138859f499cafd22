//! Recording what a game takes from its queue, and playing it back.
//!
//! A [`Recorder`] makes a [`Recording`]. A [`Replay`] plays one in place of live input, with the
//! same events, times and input state; a [`Ghost`] steps one beside the live game, and a
//! [`Timeline`] seeks in one. A recording holds what was typed, except in a secret field.
//!
//! ```
//! use allegretto::replay::Recorder;
//! use allegretto::{block_on, prelude::*};
//!
//! /// Moves right for three ticks, if the player does.
//! async fn play(events: &mut Events) -> i32 {
//!     let mut x = 0;
//!     loop {
//!         if let Event::Tick(tick) = events.next().await {
//!             x += i32::from(events.keyboard().down(Key::Right));
//!             if tick.count == 3 {
//!                 return x;
//!             }
//!         }
//!     }
//! }
//!
//! let mut events = Events::headless();
//! events.clock().start(Rate::hz(60)?);
//! let recorder = Recorder::in_memory(&mut events, 42);
//! events.inject(Input::key(Key::Right, true))?;
//! let x = block_on(play(&mut events));
//!
//! let recording = recorder.finish();
//! assert_eq!(recording.seed(), 42);
//! assert_eq!(block_on(play(&mut recording.events())), x);
//! # GameResult::Ok(())
//! ```

mod error;
mod format;
mod ghost;
mod inputs;
mod log;
mod panic_hook;
mod player;
mod recorder;
mod recording;
mod secret;
mod stream;
mod timeline;

pub use error::RecordingError;
pub use ghost::Ghost;
pub use player::{Playback, Replay};
pub use recorder::{Memory, Recorder};
pub use recording::Recording;
pub use stream::Stream;
pub use timeline::Timeline;
