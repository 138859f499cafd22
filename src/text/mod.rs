//! A single line of text that the player edits. It draws nothing.
//!
//! ```
//! use allegretto::{prelude::*, testing::Script, text::TextField};
//!
//! let mut script = Script::new(async |mut events| {
//!     let mut name = TextField::new(12);
//!     loop {
//!         match events.next().await {
//!             Event::KeyChar(typed) if typed.key == Key::Enter => return name,
//!             Event::KeyChar(typed) => _ = name.handle(typed, &mut events),
//!             _ => {}
//!         }
//!     }
//! });
//! script.type_text("Zoe").tap(Key::Backspace).type_text("ë\n");
//! assert_eq!(script.finish().text(), "Zoë");
//! ```

mod field;
mod keys;
mod undo;
mod view;

pub use field::{Motion, TextField};
pub use keys::Outcome;
pub use view::Layout;
