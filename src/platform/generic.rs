//! Systems with no backend of their own, such as macOS.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use macroquad::conf::Conf;

use super::Backend;
pub(crate) use super::parker::CondvarParker as SystemParker;
use super::portable::Quirks;
use crate::event::port::Sink;

#[cfg(not(target_os = "macos"))]
pub(super) const QUIRKS: Quirks = Quirks::PLAIN;
#[cfg(target_os = "macos")]
pub(super) const QUIRKS: Quirks = Quirks::macos(super::macos::is_key_window);

pub(crate) fn monotonic_nanos() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

pub(super) fn launch(conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    open(conf);
    Ok(())
}

pub(super) fn attach(_: &Arc<dyn Sink>, _: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    None
}
