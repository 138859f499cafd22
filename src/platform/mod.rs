//! One backend per system behind one small interface. All `unsafe` and all target `cfg` is here.
//!
//! Each system's module gives the same five things: `monotonic_nanos`, `SystemParker`, `launch`,
//! `attach` and the quirks of macroquad's feed there.

mod backend;
mod clipboard;
mod frames;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(any(windows, target_arch = "wasm32")))]
mod parker;
#[cfg(any(target_os = "linux", windows))]
mod pointer;
mod portable;
#[cfg(any(target_os = "linux", windows))]
mod scancode;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod signals;
pub(crate) mod sound;
pub(crate) mod storage;

#[cfg(not(target_arch = "wasm32"))]
mod pads;
#[cfg(target_arch = "wasm32")]
use web::pads;

#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
use web as system;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
use windows as system;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
use linux as system;

#[cfg(not(any(target_os = "linux", windows, target_arch = "wasm32")))]
mod generic;
#[cfg(not(any(target_os = "linux", windows, target_arch = "wasm32")))]
use generic as system;

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use backend::{Backend, Refresh, Waiting};
pub(crate) use frames::next_frame;
pub(crate) use pads::Gamepads;
pub(crate) use system::{SystemParker, monotonic_nanos};

use crate::event::port::Sink;

#[cfg(target_os = "linux")]
pub(crate) use x11::display_is_lost;

/// Whether the display has gone for good, so that no frame can be shown. Only an X server can.
#[cfg(not(target_os = "linux"))]
pub(crate) fn display_is_lost() -> bool {
    false
}

/// Opens the window and runs `main` in it. The error names the cause.
///
/// It is not generic, or each build of a game would compile miniquad's start again.
pub(crate) fn launch(
    conf: macroquad::conf::Conf,
    main: Pin<Box<dyn Future<Output = ()>>>,
) -> Result<(), String> {
    static LAUNCHED: AtomicBool = AtomicBool::new(false);
    if LAUNCHED.load(Relaxed) {
        return Err("macroquad opens one window per process, and it has been opened".into());
    }
    system::launch(conf, |conf| {
        LAUNCHED.store(true, Relaxed);
        portable::window::IS_FIXED.store(!conf.miniquad_conf.window_resizable, Relaxed);
        macroquad::Window::from_config(conf, frames::keeping_the_picture(main));
    })
}

/// Starts reading the window that macroquad has opened, by the system's own backend if it can.
pub(crate) fn attach(
    sink: Arc<dyn Sink>,
    parker: Arc<SystemParker>,
    portable: bool,
) -> Result<Box<dyn Backend>, String> {
    backend::claim_window(&sink)?;
    #[cfg(target_os = "linux")]
    let quirks = linux::quirks();
    #[cfg(not(target_os = "linux"))]
    let quirks = system::QUIRKS;
    let tuned = if portable { None } else { system::attach(&sink, parker) };
    Ok(tuned.unwrap_or_else(|| Box::new(portable::Portable::new(sink, quirks))))
}

/// Shows an error in a browser, where what `main` returns goes nowhere.
pub(crate) fn report(error: &dyn std::fmt::Display) {
    if cfg!(target_arch = "wasm32") {
        macroquad::logging::error!("{}", error);
    }
}
