//! Rollback sessions, mostly on a network in memory whose time is counted in ticks.

#![cfg(feature = "netplay")]

mod allocator;
mod cost;
mod junk;
mod network;
mod peers;
mod playing;
mod taps;
mod udp;
