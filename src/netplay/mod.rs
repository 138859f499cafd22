//! Rollback for two players over a network, on [ggrs](https://docs.rs/ggrs).
//!
//! Each side runs the same logic on the same input. A [`Session`] guesses the other player's input
//! so that the game need not wait, and plays ticks again when a guess was wrong. [`sync_test`] checks
//! that a game's logic allows that. A browser has no UDP, and no such module.
//!
//! ```no_run
//! use allegretto::netplay::{Options, PeerEvent, Session, UdpLink};
//! use allegretto::prelude::*;
//!
//! fn update(scores: &mut [u32; 2], pressed: [bool; 2]) {
//!     scores[0] += u32::from(pressed[0]);
//!     scores[1] += u32::from(pressed[1]);
//! }
//!
//! async fn play(mut events: Events) -> GameResult {
//!     let rate = Rate::hz(60)?;
//!     let link = UdpLink::open(7001, "127.0.0.1:7002")?;
//!     let mut session = Session::new(link, Options::new(0, rate), [0, 0])?;
//!     events.clock().start(rate);
//!     loop {
//!         match events.next().await {
//!             Event::Tick(_) => {
//!                 let input = events.keyboard().down(Key::Space);
//!                 if let Some(PeerEvent::Gone(cause)) = session.tick(&events.clock(), input, update) {
//!                     return Err(cause.into());
//!                 }
//!             }
//!             Event::Redraw(_) => println!("{:?}", session.world()),
//!             Event::Close => return Ok(()),
//!             _ => {}
//!         }
//!     }
//! }
//! ```

mod event;
mod input;
mod link;
mod options;
mod packet;
mod session;
mod socket;
mod sync_test;
mod worlds;

pub use event::{Cause, PeerEvent};
pub use input::NetInput;
pub use link::{Link, UdpLink};
pub use options::{Options, SetupError};
pub use session::Session;
pub use sync_test::{NotDeterministic, sync_test};
pub use worlds::{Confirmed, checksum};
