//! What a backend owes. It only translates: pairing, repeats and deltas are the cleaning step's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use macroquad::experimental::coroutines::start_coroutine;

use super::SystemParker;
use crate::event::port::{Parker, Sink};
use crate::event::{Key, Monitor, Point, PointerMode, Size, Time, WindowRequest, WindowState};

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

/// What a system tells of the display that the window is on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Refresh {
    /// The time between refreshes, as the system states it.
    pub period: Option<Duration>,
    /// The latest refresh that the system has told of, on the queue's clock. It may be noisy: the
    /// pacer decides whether to trust it.
    pub vblank: Option<Time>,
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

    /// Sleeps until `parker` is unparked, input comes or `timeout` passes. It may return early.
    fn sleep(&mut self, parker: &SystemParker, timeout: Option<Duration>) {
        parker.park(timeout);
    }

    /// When the display refreshes. It comes just after each `begin_frame`.
    fn refresh(&mut self) -> Refresh {
        Refresh::default()
    }

    /// Whether programs that read only the mouse expect the first finger to drive it. The backend
    /// still reports only the finger.
    fn touch_is_mouse(&self) -> bool {
        !cfg!(target_arch = "wasm32")
    }

    /// Whether macroquad has a window that can show frames.
    fn has_window(&self) -> bool {
        true
    }

    /// Changes the window, and says whether the system can. It works on a window of fixed size, and
    /// disturbs no held key.
    fn request(&mut self, request: WindowRequest) -> bool;

    /// Corrects `state`, which is what the game asked for, by what the system knows: the player can
    /// move, maximise or minimise the window too.
    fn update_state(&mut self, _state: &mut WindowState) {}

    /// The desktop's monitors, and the index of the one that the window is on.
    fn monitors(&mut self) -> (Vec<Monitor>, Option<usize>) {
        (Vec::new(), None)
    }

    /// The text on the system's clipboard. It waits at most half a second, except in miniquad's
    /// Wayland window.
    fn clipboard(&mut self) -> Option<String> {
        super::clipboard::get()
    }

    /// The text holds no NUL.
    fn set_clipboard(&mut self, text: &str) {
        super::clipboard::set(text);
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

/// The requests to quit that reach macroquad: its `request_quit`, or the window's close button.
#[derive(Default)]
pub(super) struct QuitRequests {
    seen: bool,
}

impl QuitRequests {
    /// True once for each. A request shows for a whole frame, however often that is begun.
    pub fn take(&mut self) -> bool {
        !std::mem::replace(&mut self.seen, macroquad::input::is_quit_requested()) && self.seen
    }
}

/// The window has a queue. Meanwhile a request to quit only gives `Close`.
static ATTACHED: AtomicBool = AtomicBool::new(false);

#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), allow(unused_variables))]
pub(super) fn claim_window(sink: &Arc<dyn Sink>) -> Result<(), String> {
    if ATTACHED.swap(true, Relaxed) {
        return Err("this one already has an event queue, and there can be only one".into());
    }
    macroquad::input::prevent_quit();
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    super::signals::catch(sink);
    Ok(())
}

/// A backend holds one as its last field. When it drops, the window closes as plain macroquad's
/// does, and can be attached again.
pub(super) struct Attachment(());

impl Attachment {
    pub fn new() -> Attachment {
        Attachment(())
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        super::signals::release();
        ATTACHED.store(false, Relaxed);
        // macroquad has no way to take `prevent_quit` back.
        start_coroutine(async {
            while !ATTACHED.load(Relaxed) {
                macroquad::window::next_frame().await;
                if macroquad::input::is_quit_requested() && !ATTACHED.load(Relaxed) {
                    macroquad::miniquad::window::order_quit();
                }
            }
        });
    }
}
