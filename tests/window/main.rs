//! Tests in a real window. Each starts its own X server; `tests/run` installs one and runs them.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod cases;
