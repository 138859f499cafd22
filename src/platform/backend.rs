//! What a backend owes. It only translates: pairing, repeats and deltas are the cleaning step's.

use std::time::Duration;

use super::SystemBell;
use crate::event::port::Bell;
use crate::event::{Key, Point, PointerMode, Size, Time};

/// What happens if the loop sleeps inside a frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Waiting {
    /// Input ends the sleep.
    Wakes,
    /// Input comes only between frames, so every frame is drawn.
    Blind,
    /// It may not: the system calls the loop once per frame.
    Impossible,
}

/// All calls come from the main thread, inside a frame.
pub(crate) trait Backend {
    fn name(&self) -> &'static str;

    /// The size that the window starts with.
    fn size(&self) -> Size;

    fn waiting(&self) -> Waiting;

    /// macroquad has handled the system's events. With `poll` it may come more than once a frame.
    fn begin_frame(&mut self) {}

    /// The frame is about to be shown. With `poll` it may come more than once a frame.
    fn end_frame(&mut self) {}

    /// Sends on what has been read but not queued. It comes before every event, so it must be cheap.
    fn pump(&mut self) {}

    /// The time, once, when frames start again after the system withheld them from a hidden window.
    fn shown_again(&mut self) -> Option<Time> {
        None
    }

    /// Sleeps until `bell` rings, input comes or `timeout` passes. It may return early.
    fn sleep(&mut self, bell: &SystemBell, timeout: Option<Duration>) {
        bell.wait(timeout);
    }

    /// The period of the display that the window is on, if known. It comes once a frame.
    fn refresh_period(&mut self) -> Option<Duration> {
        None
    }

    /// The mode is to hold whenever the window has the focus.
    fn set_pointer_mode(&mut self, _mode: PointerMode) {}

    /// Moves the pointer, and reports that as a warp rather than as motion. False if it cannot.
    fn warp(&mut self, _to: Point) -> bool {
        false
    }

    /// What the current layout puts on a key with no modifier.
    fn key_char(&self, _key: Key) -> Option<char> {
        None
    }
}

/// The size that macroquad draws in.
pub(super) fn macroquad_size() -> Size {
    Size { width: macroquad::window::screen_width(), height: macroquad::window::screen_height() }
}
