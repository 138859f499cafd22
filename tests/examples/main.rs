//! The examples of each input style: their logic on a virtual clock, and each in a real window.

#[path = "../support/mod.rs"]
mod support;

mod cannon;
mod key_modes;
#[cfg(feature = "text")]
mod menu;
mod paint;
mod polling;
mod relative_mouse;
mod screen;
mod touch;
