//! The X11 backend.

mod connection;
mod hang_up;
mod input;
mod probe;
mod refresh;
mod wait;

use std::sync::Arc;
use std::time::Duration;

use super::backend::{Backend, Refresh, Waiting, macroquad_size, miniquad_request};
use super::portable::Quirks;
use crate::event::port::Sink;
use crate::event::{Key, Point, PointerMode, Size, WindowRequest};
use connection::Connection;
pub(crate) use hang_up::happened as display_is_lost;
use input::X11Input;
pub(super) use probe::launch;
pub(crate) use wait::SystemParker;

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
pub(super) fn attach(sink: &Arc<dyn Sink>, parker: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    let x = Connection::of_miniquad()?;
    parker.fd.set(wait::EventFd::new()?).ok()?;
    let input = X11Input::start(x, sink.clone(), macroquad::window::screen_dpi_scale())?;
    hang_up::watch(input.connection(), sink);
    Some(Box::new(X11 {
        input,
        sink: sink.clone(),
        refresh: refresh::Refresh::new(),
        size: macroquad_size(),
    }))
}

struct X11 {
    input: X11Input,
    sink: Arc<dyn Sink>,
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
        self.input.begin_frame();
    }

    fn end_frame(&mut self) {
        hang_up::enforce_grace(self.input.connection());
    }

    #[inline]
    fn pump(&mut self) {
        self.input.pump();
    }

    fn sleep(&mut self, parker: &SystemParker, timeout: Option<Duration>) {
        if let Some(parker) = parker.fd.get() {
            self.input.sleep(parker, timeout);
        }
    }

    fn refresh(&mut self) -> Refresh {
        let moved = self.input.take_moved();
        let now = self.sink.now();
        let period =
            moved.and_then(|moved| self.refresh.period(self.input.connection(), moved, now));
        Refresh { period, vblank: None }
    }

    fn has_window(&self) -> bool {
        !display_is_lost()
    }

    fn request(&mut self, request: WindowRequest) -> bool {
        match request {
            WindowRequest::TextInput(input) => self.input.set_text_input(input),
            _ => miniquad_request(request),
        }
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.input.set_pointer_mode(mode);
    }

    fn warp(&mut self, to: Point) -> bool {
        self.input.warp(to)
    }

    fn key_char(&self, key: Key) -> Option<char> {
        self.input.key_char(key)
    }
}
