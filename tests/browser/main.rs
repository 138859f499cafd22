//! The browser backend, on localhost. `tests/browser/run` installs what they need.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod harness;

mod cases;
mod command;
mod devices;
mod drops;
mod games;
mod keys;
mod others;
mod page;
mod pointer;
mod portal;

mod shooter;
mod tabs;
mod text;
