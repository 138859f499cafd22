//! The browser backend in Chromium, on localhost. `tests/browser/run` installs what they need.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod harness;

mod cases;
mod devices;
mod games;
mod keys;
mod page;
mod pointer;
mod shooter;
