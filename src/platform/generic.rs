//! Systems with no backend of their own.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use macroquad::conf::Conf;

use super::Backend;
pub(crate) use super::bell::CondvarBell as SystemBell;
use super::portable::Quirks;
use crate::event::port::Sink;

pub(super) const QUIRKS: Quirks = Quirks::PLAIN;

pub(crate) fn monotonic_nanos() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

pub(super) fn launch(conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    open(conf);
    Ok(())
}

pub(super) fn attach(_: &Arc<dyn Sink>, _: Arc<SystemBell>) -> Option<Box<dyn Backend>> {
    None
}
