//! Linux: its clock, its wake-up, and the choice between X11 and Wayland.

pub(super) mod clock;
pub(super) mod wait;
pub(super) mod wayland;

use std::sync::Arc;

use macroquad::conf::Conf;
use macroquad::miniquad::conf::LinuxBackend;

use super::portable::Quirks;
use super::{Backend, x11};
use crate::event::port::Sink;
pub(crate) use clock::monotonic_nanos;
pub(crate) use wait::SystemParker;

pub(super) fn quirks() -> Quirks {
    if wayland::is_in_use() { Quirks::WAYLAND } else { Quirks::X11 }
}

pub(super) fn launch(conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    let on_x11 = || x11::Probe::new().map(Some);
    let on_wayland = || wayland::probe().map(|()| None);
    let both = |first: String, second: String| format!("{first}; and {second}");
    let x_server = match conf.miniquad_conf.platform.linux_backend {
        LinuxBackend::X11Only => on_x11(),
        LinuxBackend::WaylandOnly => on_wayland(),
        LinuxBackend::X11WithWaylandFallback => {
            on_x11().or_else(|first| on_wayland().map_err(|second| both(first, second)))
        }
        LinuxBackend::WaylandWithX11Fallback => {
            on_wayland().or_else(|first| on_x11().map_err(|second| both(first, second)))
        }
    }?;
    open(match &x_server {
        Some(probe) => probe.configure(conf),
        None => wayland::configure(conf),
    });
    Ok(())
}

pub(super) fn attach(sink: &Arc<dyn Sink>, parker: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    x11::attach(sink, parker)
}
