//! Runs a program on a private X desktop, gives it input, and reads what it prints and draws.
//!
//! A test binary includes this with `#[path = "../support/mod.rs"] mod support;`, and its tests
//! mostly start with [`Session::example`]. The input cases are in [`cases`].

// Each test binary uses its own part of the harness.
#![allow(dead_code, unused_imports, unused_macros)]

pub mod cargo;
pub mod cases;
mod compositor;
mod connection;
mod desktop;
mod driver;
mod input_method;
mod keys;
mod log;
mod picture;
mod program;
mod session;
mod wait;
mod wayland;

pub use cargo::example;
pub use compositor::Compositor;
pub use connection::{Connection, Input, WindowId};
pub use desktop::Desktop;
pub use driver::Driver;
pub use input_method::{Engine, Framework, InputMethod};
pub use keys::{all_keys, button_number, key_code};
pub use log::{Lines, Log, lists};
pub use picture::{Area, Picture, Rgb, red_box};
pub use program::Program;
pub use session::Session;
pub use wait::{on_time, sleep_ms, wait_for, wait_until};
pub use wayland::Wayland;
