//! Input on X11. It is read as it arrives on miniquad's own connection and left in place, so
//! macroquad's input functions keep working.
//!
//! Hooks stamp and copy each event as Xlib reads it. A reader thread makes Xlib read at once, and
//! whichever thread is there first translates the copies.

mod compose;
mod hooks;
pub(super) mod keep_grab;
mod keyboard;
mod pointer;
mod raw_motion;
mod reader;
mod translate;
mod withheld;

use std::sync::Arc;
use std::time::Duration;

use super::connection::Connection;
use super::wait::EventFd;
use crate::event::port::Sink;
use crate::event::{Input, Key, Point, PointerMode, TextInput};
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
        self.shared.translate(|translator| translator.restate_grab());
    }

    #[inline]
    pub fn pump(&mut self) {
        self.shared.pump();
    }

    pub fn sleep(&mut self, wake: &EventFd, timeout: Option<Duration>) {
        self.shared.sleep(wake, timeout);
    }

    /// Whether the window has moved since the last call. `None` once the display is closed.
    pub fn take_moved(&mut self) -> Option<bool> {
        self.shared.translate(|translator| std::mem::take(&mut translator.moved))
    }

    pub fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.shared.translate(|translator| translator.set_pointer_mode(mode));
    }

    pub fn warp(&mut self, to: Point) -> bool {
        self.shared.translate(|translator| translator.warp(to)) == Some(true)
    }

    pub fn key_char(&self, key: Key) -> Option<char> {
        self.shared.translate(|translator| translator.key_char(key))?
    }

    /// False while no input method is served.
    pub fn set_text_input(&mut self, _input: Option<TextInput>) -> bool {
        false
    }
}

impl Drop for X11Input {
    fn drop(&mut self) {
        self.set_pointer_mode(PointerMode::Free);
        reader::stop();
    }
}
