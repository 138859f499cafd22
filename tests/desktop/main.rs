//! A game's window among other programs. Each test starts its own X server.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod clipboard;
mod closing;
mod control;
mod drops;
mod game;
mod neighbour;
mod settings;
