//! Where a window is, in pixels.

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::GetClientRect;

use crate::platform::pointer::Pixel;

pub(super) fn rect((left, top): Pixel, (width, height): Pixel) -> RECT {
    RECT { left, top, right: left + width, bottom: top + height }
}

pub(super) fn size_of_rect(rect: RECT) -> Pixel {
    (rect.right - rect.left, rect.bottom - rect.top)
}

pub(super) fn client_size(window: HWND) -> Pixel {
    let mut inside = RECT::default();
    // SAFETY: the result has a place.
    unsafe { GetClientRect(window, &mut inside) };
    size_of_rect(inside)
}

/// Where on the desktop the window's inside starts.
pub(super) fn client_corner(window: HWND) -> Pixel {
    let mut corner = POINT::default();
    // SAFETY: the result has a place.
    unsafe { ClientToScreen(window, &mut corner) };
    (corner.x, corner.y)
}

/// A place on the desktop, from the window's corner.
pub(super) fn to_client(window: HWND, (x, y): Pixel) -> Pixel {
    let corner = client_corner(window);
    (x.saturating_sub(corner.0), y.saturating_sub(corner.1))
}
