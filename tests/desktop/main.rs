//! A game's window among other programs. Each test starts its own X server.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the XWayland tests use the rest")]
#[path = "../xwayland/seat.rs"]
mod seat;
#[path = "../support/mod.rs"]
mod support;
#[allow(dead_code, reason = "the XWayland tests use the rest")]
#[path = "../xwayland/sway.rs"]
mod sway;

mod clipboard;
mod closing;
mod control;
mod drops;
mod game;
mod neighbour;
mod settings;
mod wayland;
