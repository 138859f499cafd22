//! The example `versus`: its logic and screens with no window, and real processes online.

#![cfg(feature = "replay")]

// The game's modules find each other at the root of their crate.
#[path = "../../examples/versus"]
#[allow(dead_code, reason = "drawing needs a window")]
mod versus {
    pub mod args;
    pub mod attacks;
    pub mod bot;
    pub mod bout;
    pub mod controls;
    pub mod fighter;
    pub mod game;
    pub mod paint;
    pub mod replay;
    pub mod rounds;
    pub mod world;
}
use versus::*;

#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;

mod fights;
mod matches;
#[cfg(all(target_os = "linux", feature = "netplay"))]
mod processes;
#[cfg(all(target_os = "linux", feature = "netplay"))]
mod relay;
mod screens;
mod sofa;
#[cfg(target_os = "linux")]
mod window;
