//! The examples of each input style: their logic on a virtual clock, and each in a real window.

#[path = "../support/mod.rs"]
mod support;

// The modules of `paint` find each other at the root of their crate.
#[path = "../../examples/paint"]
#[allow(dead_code, reason = "drawing needs a window")]
mod paint_example {
    pub mod canvas;
    pub mod files;
    pub mod tool;
}
use paint_example::*;

mod cannon;
mod key_modes;
#[cfg(feature = "text")]
mod menu;
mod paint;
mod polling;
mod relative_mouse;
mod screen;
mod touch;
