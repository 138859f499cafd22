//! Takes the place of `online.rs` in a build with no netplay.

use std::error::Error;

use allegretto::GameResult;

use crate::args::Peer;
use crate::bout::Bout;

const MISSING: &str = "online play needs a build with --features netplay, outside a browser";

pub fn connect(_: &Peer, _: Option<u64>) -> Result<Box<dyn Bout>, Box<dyn Error>> {
    Err(MISSING.into())
}

pub fn headless(_: &Peer, _: u64, _: u64) -> GameResult {
    Err(MISSING.into())
}
