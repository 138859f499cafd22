//! The X11 backend. It reads events as they arrive on miniquad's own connection and leaves them in
//! place, so macroquad's input functions keep working.
//!
//! Hooks stamp and copy each event as Xlib reads it. A reader thread makes Xlib read at once, and
//! whichever thread is there first translates the copies.

mod compose;
mod connection;
mod hang_up;
mod hooks;
mod keep_grab;
mod keyboard;
mod pointer;
mod probe;
mod raw_motion;
mod reader;
mod refresh;
mod translate;
mod wait;
mod withheld;

use std::sync::Arc;
use std::time::Duration;

use super::backend::{Backend, Waiting, macroquad_size};
use super::portable::Quirks;
use crate::event::port::Sink;
use crate::event::{Input, Key, Point, PointerMode, Size};
use connection::Connection;
pub(crate) use hang_up::happened as display_is_lost;
pub(super) use probe::launch;
use reader::Shared;
pub(crate) use wait::SystemBell;

pub(super) const QUIRKS: Quirks = Quirks {
    char_first: true,
    notch: (-1.0, 1.0),
    raw_copies: 3,
    up_on_enter: true,
    ..Quirks::PLAIN
};

#[inline]
pub(crate) fn monotonic_nanos() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result, and this clock always exists.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// `None` where miniquad does not draw through GLX, so that its connection cannot be found.
pub(super) fn attach(sink: &Arc<dyn Sink>, bell: Arc<SystemBell>) -> Option<Box<dyn Backend>> {
    let x = Connection::of_miniquad()?;
    bell.fd.set(wait::FdBell::new()?).ok()?;
    let shared = Shared::start(x, sink.clone(), macroquad::window::screen_dpi_scale())?;
    hang_up::watch(&shared.x, sink);
    Some(Box::new(X11 { shared, refresh: refresh::Refresh::new(), size: macroquad_size() }))
}

struct X11 {
    shared: Arc<Shared>,
    refresh: refresh::Refresh,
    size: Size,
}

impl Backend for X11 {
    fn name(&self) -> &'static str {
        "x11"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn waiting(&self) -> Waiting {
        Waiting::Wakes
    }

    fn begin_frame(&mut self) {
        // macroquad has only now seen what the last round was about, so its input functions and
        // its screen size need one more frame to show.
        if self.shared.frame_began() {
            self.shared.sink.push(Input::Expose);
        }
        self.shared.translate(|translator| translator.restate_grab());
    }

    fn end_frame(&mut self) {
        hang_up::enforce_grace(&self.shared.x);
    }

    #[inline]
    fn pump(&mut self) {
        self.shared.pump();
    }

    fn sleep(&mut self, bell: &SystemBell, timeout: Option<Duration>) {
        if let Some(bell) = bell.fd.get() {
            self.shared.sleep(bell, timeout);
        }
    }

    fn refresh_period(&mut self) -> Option<Duration> {
        let moved = self.shared.translate(|translator| std::mem::take(&mut translator.moved))?;
        self.refresh.period(&self.shared.x, moved, self.shared.sink.now())
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.shared.translate(|translator| translator.set_pointer_mode(mode));
    }

    fn warp(&mut self, to: Point) -> bool {
        self.shared.translate(|translator| translator.warp(to)) == Some(true)
    }

    fn key_char(&self, key: Key) -> Option<char> {
        self.shared.translate(|translator| translator.key_char(key))?
    }
}

impl Drop for X11 {
    fn drop(&mut self) {
        self.shared.translate(|translator| translator.set_pointer_mode(PointerMode::Free));
        reader::stop();
    }
}
