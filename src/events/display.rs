//! The window, its pointer and its clipboard. With no window these keep their state and do no more.

use macroquad::miniquad::window;

use super::{Events, Screen};
use crate::{Input, Point, PointerMode, Size};

impl<U> Events<U> {
    /// The size of the window as of the event last taken.
    pub fn size(&self) -> Size {
        self.input().size()
    }

    /// Whether the window had the focus at the event last taken.
    pub fn is_focused(&self) -> bool {
        self.input().is_focused()
    }

    /// Asks for a `Redraw` though no event has come.
    pub fn request_redraw(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.pacer.request();
        }
    }

    /// Redraws at every frame of the display, for drawing that blends between ticks by
    /// [`Redraw::fraction`](crate::Redraw::fraction).
    pub fn set_continuous(&mut self, continuous: bool) {
        if let Some(screen) = &mut self.screen {
            screen.continuous = continuous;
        }
    }

    /// Frees the pointer, or keeps it in the window.
    pub fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.pointer_mode = mode;
        if let Some(screen) = &mut self.screen {
            screen.backend.set_pointer_mode(mode);
        }
        self.request_redraw();
    }

    /// The mode last set.
    pub fn pointer_mode(&self) -> PointerMode {
        self.pointer_mode
    }

    /// Shows or hides the cursor while it is over the window.
    pub fn show_cursor(&mut self, shown: bool) {
        if self.has_window() {
            window::show_mouse(shown);
        }
        // miniquad carries such requests out between frames.
        self.request_redraw();
    }

    /// Moves the pointer to the nearest place inside the window, which gives
    /// [`Event::MouseWarped`](crate::Event::MouseWarped) and no distance. False if the window lacks
    /// the focus or the system cannot do it.
    pub fn warp_pointer(&mut self, x: f32, y: f32) -> bool {
        let to = Point { x, y };
        match &mut self.screen {
            _ if !(x.is_finite() && y.is_finite()) => false,
            Some(screen) if screen.is_real() => screen.backend.warp(to),
            _ => self.inject(Input::PointerWarped(to)).is_ok(),
        }
    }

    /// The text on the system's clipboard, if there is any. A recording keeps the answer, and a
    /// replay gives it again.
    pub fn clipboard(&mut self) -> Option<String> {
        let (real, own) = (self.has_window(), &self.clipboard);
        let read = || if real { window::clipboard_get() } else { own.clone() }.unwrap_or_default();
        Some(self.queue.clipboard(read)).filter(|text| !text.is_empty())
    }

    /// Puts text on the system's clipboard, without its NUL characters. A replay leaves the
    /// player's clipboard alone.
    pub fn set_clipboard(&mut self, text: &str) {
        if self.is_playing() {
            return;
        }
        let text = text.replace('\0', "");
        if self.has_window() {
            window::clipboard_set(&text);
        } else {
            self.clipboard = Some(text);
        }
    }

    /// Which backend reads the input, for bug reports: `"x11"`, `"windows"`, `"web"`, `"portable"`
    /// or `"none"`.
    pub fn backend(&self) -> &'static str {
        self.screen.as_ref().map_or("none", |screen| screen.backend.name())
    }

    /// Whether there is a real window, so that macroquad's functions may be called.
    pub fn has_window(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_real)
    }
}
