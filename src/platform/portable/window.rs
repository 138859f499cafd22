//! The window calls that miniquad can carry out. It does so between frames.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use macroquad::miniquad::{CursorIcon, window};

use crate::event::{Cursor, WindowRequest};

/// `run` has opened a window that the player cannot resize.
pub(in crate::platform) static IS_FIXED: AtomicBool = AtomicBool::new(false);

const IS_DESKTOP: bool = !cfg!(any(target_os = "android", target_os = "ios"));

/// Does what miniquad can of `request` on this system, and says whether that is anything.
pub(in crate::platform) fn request(request: WindowRequest) -> bool {
    #[cfg(target_os = "linux")]
    let is_x11 = !crate::platform::linux::wayland::is_in_use();
    #[cfg(not(target_os = "linux"))]
    let is_x11 = false;
    let is_fixed = IS_FIXED.load(Relaxed);
    let scale = window::dpi_scale();
    match request {
        WindowRequest::CursorVisible(shown) if IS_DESKTOP => window::show_mouse(shown),
        WindowRequest::Cursor(shape) if IS_DESKTOP => window::set_mouse_cursor(icon(shape)),
        // Their window managers refuse to enlarge a window of fixed size.
        WindowRequest::Fullscreen(_) if is_fixed && (is_x11 || cfg!(target_os = "macos")) => {
            return false;
        }
        WindowRequest::Fullscreen(on) if !cfg!(target_os = "ios") => window::set_fullscreen(on),
        WindowRequest::Size(size) if cfg!(windows) || is_x11 && !is_fixed => {
            let pixels = |units: f32| (units * scale).round() as u32;
            window::set_window_size(pixels(size.width), pixels(size.height));
        }
        // miniquad casts them back to signed numbers.
        WindowRequest::Position(x, y) if cfg!(windows) || is_x11 => {
            window::set_window_position(x as u32, y as u32);
        }
        #[cfg(target_os = "macos")]
        WindowRequest::Title(title) => return crate::platform::macos::set_title(title),
        #[cfg(target_os = "macos")]
        WindowRequest::Size(size) => return crate::platform::macos::set_size(size),
        #[cfg(target_os = "android")]
        WindowRequest::TextInput(input) => window::show_keyboard(input.is_some()),
        _ => return false,
    }
    true
}

fn icon(shape: Cursor) -> CursorIcon {
    match shape {
        Cursor::Arrow => CursorIcon::Default,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Move => CursorIcon::Move,
        Cursor::Wait | Cursor::Progress => CursorIcon::Wait,
        Cursor::Help => CursorIcon::Help,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::ResizeEw => CursorIcon::EWResize,
        Cursor::ResizeNs => CursorIcon::NSResize,
        Cursor::ResizeNesw => CursorIcon::NESWResize,
        Cursor::ResizeNwse => CursorIcon::NWSEResize,
    }
}
