//! Packs a game as users do, serves it, and runs it in Chromium.
//!
//! [`Headless`] makes input through the DevTools protocol. [`Windowed`] runs on an X desktop, so
//! that layouts, key repeat and pointer lock are the real ones.

mod headless;
mod site;
mod tab;
mod windowed;

pub use headless::Headless;
pub use site::{Site, pack};
pub use tab::Tab;
pub use windowed::Windowed;
