//! The pointer and its cursor. With no window these keep their state and do no more.

use macroquad::texture::Image;

use super::Events;
use super::window::is_whole;
use crate::{Cursor, Input, Point, PointerMode, WindowRequest};

/// The longest side of a cursor's image. Browsers show none that is larger.
const MAX_CURSOR: u16 = 128;

impl<U> Events<U> {
    /// Frees the pointer, or keeps it in the window.
    pub fn set_pointer_mode(&mut self, mode: PointerMode) {
        if std::mem::replace(&mut self.pointer_mode, mode) != mode {
            self.request_redraw();
        }
        if let Some(screen) = &mut self.screen {
            screen.backend.set_pointer_mode(mode);
        }
    }

    /// The mode last set.
    pub fn pointer_mode(&self) -> PointerMode {
        self.pointer_mode
    }

    /// Shows or hides the cursor while it is over the window.
    pub fn show_cursor(&mut self, shown: bool) {
        self.request(WindowRequest::CursorVisible(shown));
    }

    /// Gives the cursor one of the system's shapes. Setting the same one again costs nothing. False
    /// if the system cannot.
    pub fn set_cursor(&mut self, shape: Cursor) -> bool {
        self.window.cursor == Some(shape) || self.request(WindowRequest::Cursor(shape))
    }

    /// Makes an image the cursor, pointing with the pixel at `hotspot`. False if the system cannot,
    /// a side is over 128 pixels, or the hotspot is outside the image.
    pub fn set_cursor_image(&mut self, image: &Image, hotspot: (u16, u16)) -> bool {
        let inside = hotspot.0 < image.width && hotspot.1 < image.height;
        inside
            && is_whole(image, MAX_CURSOR)
            && self.request(WindowRequest::CursorImage(image, hotspot))
    }

    /// Moves the pointer to the nearest place inside the window, which gives
    /// [`Event::MouseWarped`](crate::Event::MouseWarped) and no distance. False if the window lacks
    /// the focus or the system cannot do it, as on macOS or with a browser's free pointer.
    pub fn warp_pointer(&mut self, x: f32, y: f32) -> bool {
        let to = Point { x, y };
        match self.real_backend() {
            _ if !(x.is_finite() && y.is_finite()) => false,
            Some(backend) => backend.warp(to),
            None => self.inject(Input::PointerWarped(to)).is_ok(),
        }
    }
}
