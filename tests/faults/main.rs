//! What a game does when the world around it fails. `tests/soak` has the long runs.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod backlog;
mod outliving;
#[allow(dead_code, reason = "the soak uses the rest")]
mod player;
mod server_death;
mod start;
mod wake_ups;
mod wall_clock;
