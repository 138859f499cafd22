//! Input on X11. It is read as it arrives on miniquad's own connection and left in place, so
//! macroquad's input functions keep working.
//!
//! Hooks stamp and copy each event as Xlib reads it. A reader thread makes Xlib read at once, and
//! whichever thread is there first translates the copies.

mod compose;
mod context;
mod deferred;
mod devices;
mod event;
mod hooks;
mod inbox;
mod keep_grab;
mod key_names;
mod keyboard;
mod keymap;
mod pointer;
mod reader;
mod translate;
mod warps;
mod xim;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::connection::Connection;
use crate::event::port::Sink;
use crate::event::{Input, Key, Point, PointerMode, TextInput};
use crate::platform::linux::wait::EventFd;
use reader::Shared;

pub(super) struct X11Input {
    shared: Arc<Shared>,
}

impl X11Input {
    pub fn start(x: Connection, sink: Arc<dyn Sink>, scale: f32) -> Option<X11Input> {
        Some(X11Input { shared: Shared::start(x, sink, scale)? })
    }

    pub fn connection(&self) -> &Arc<Connection> {
        &self.shared.x
    }

    pub fn begin_frame(&mut self) {
        // macroquad has only now seen what the last round was about, so its input functions and
        // its screen size need one more frame to show.
        if self.shared.frame_began() {
            self.shared.sink.push(Input::Expose);
        }
        self.shared.translate(|it| it.pointer.restate_grab(&mut it.cx));
    }

    #[inline]
    pub fn pump(&mut self) {
        self.shared.pump();
    }

    pub fn sleep(&mut self, wake: &EventFd, timeout: Option<Duration>) {
        self.shared.sleep(wake, timeout);
    }

    pub fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.shared.translate(|it| it.pointer.set_mode(&mut it.cx, mode));
    }

    /// GNOME unmaps a window for a moment to change its frame. That must let go of no key.
    pub fn expect_new_frame(&mut self) {
        let until = Instant::now() + Duration::from_millis(500);
        self.shared.translate(|it| it.reframing_until = until);
    }

    pub fn warp(&mut self, to: Point) -> bool {
        self.shared.translate(|it| it.pointer.warp(&it.cx, to)) == Some(true)
    }

    pub fn key_char(&self, key: Key) -> Option<char> {
        self.shared.translate(|it| it.keyboard.keymap.key_char(key))?
    }

    /// False once the display is closed.
    pub fn set_text_input(&mut self, input: Option<TextInput>) -> bool {
        let socket = self.shared.translate(|it| {
            it.cx.time = it.cx.now();
            it.keyboard.set_text_input(&it.cx, input)
        });
        socket.into_iter().flatten().for_each(|socket| self.shared.watch(socket));
        socket.is_some()
    }
}

impl Drop for X11Input {
    fn drop(&mut self) {
        self.set_pointer_mode(PointerMode::Free);
        // As miniquad had it, for macroquad's own grab.
        self.shared.translate(|it| devices::select_raw(&it.cx.x, true));
        reader::stop();
    }
}
