//! Packs a game as users do, serves it, and runs it in a browser.
//!
//! [`Headless`] makes input for Chromium through the DevTools protocol. [`Windowed`] runs on an X
//! desktop, so that layouts, key repeat and pointer lock are the real ones: in Chromium, or in a
//! [`Browser`] that is Firefox or WebKit.

mod bridge;
mod browser;
mod headless;
mod page;
mod site;
mod tab;
mod windowed;

pub use bridge::Bridge;
pub use browser::Browser;
pub use headless::Headless;
pub use page::Page;
pub use site::{Site, pack};
pub use tab::Tab;
pub use windowed::Windowed;
