//! What a page can do of a window's calls, through `js/window.js`, `js/cursor.js` and `js/text.js`.

use crate::event::{Cursor, Monitor, WindowRequest};

// SAFETY: these are the plugin's signatures. Those marked `safe` touch none of the game's memory.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    pub safe fn allegretto_is_fullscreen() -> bool;
    safe fn allegretto_set_fullscreen(on: bool) -> bool;
    safe fn allegretto_set_size(width: f32, height: f32) -> bool;
    safe fn allegretto_show_cursor(shown: bool);
    safe fn allegretto_set_text_input(on: bool, secret: bool, x: f32, y: f32, height: f32);
    safe fn allegretto_keep_awake() -> bool;
    safe fn allegretto_screen_width() -> u32;
    safe fn allegretto_screen_height() -> u32;
    safe fn allegretto_screen_scale() -> f32;

    fn allegretto_set_title(title: *const u8, len: usize);
    fn allegretto_set_cursor(name: *const u8, len: usize);
    fn allegretto_set_icon(pixels: *const u8, width: u16, height: u16);
    fn allegretto_set_cursor_image(pixels: *const u8, width: u16, height: u16, x: u16, y: u16);
}

pub fn request(request: WindowRequest) -> bool {
    use WindowRequest::*;
    match request {
        Fullscreen(on) => return allegretto_set_fullscreen(on),
        Size(size) => return allegretto_set_size(size.width, size.height),
        ResetScreenSaver => return allegretto_keep_awake(),
        Maximised(_) | Minimised(_) | Borderless(_) | MinSize(_) | Position(..) => return false,
        CursorVisible(shown) => allegretto_show_cursor(shown),
        TextInput(input) => {
            let crate::event::TextInput { caret, secret } = input.unwrap_or_default();
            allegretto_set_text_input(input.is_some(), secret, caret.x, caret.y, caret.h);
        }
        // SAFETY: the plugin reads `len` bytes, during the call.
        Title(title) => unsafe { allegretto_set_title(title.as_ptr(), title.len()) },
        Cursor(shape) => {
            let name = css_name(shape);
            // SAFETY: the plugin reads `len` bytes, during the call.
            unsafe { allegretto_set_cursor(name.as_ptr(), name.len()) }
        }
        // SAFETY: the plugin reads the pixels during the call, and a request's image has them all.
        Icon(icon) => unsafe { allegretto_set_icon(icon.bytes.as_ptr(), icon.width, icon.height) },
        // SAFETY: as for the icon.
        CursorImage(image, (x, y)) => unsafe {
            allegretto_set_cursor_image(image.bytes.as_ptr(), image.width, image.height, x, y);
        },
    }
    true
}

fn css_name(shape: Cursor) -> &'static str {
    match shape {
        Cursor::Arrow => "default",
        Cursor::Text => "text",
        Cursor::Crosshair => "crosshair",
        Cursor::Hand => "pointer",
        Cursor::Move => "move",
        Cursor::Wait => "wait",
        Cursor::Progress => "progress",
        Cursor::Help => "help",
        Cursor::NotAllowed => "not-allowed",
        Cursor::ResizeEw => "ew-resize",
        Cursor::ResizeNs => "ns-resize",
        Cursor::ResizeNesw => "nesw-resize",
        Cursor::ResizeNwse => "nwse-resize",
    }
}

/// A page knows only of the screen that it is on.
pub fn monitor() -> Monitor {
    Monitor {
        name: "screen".into(),
        position: (0, 0),
        size: (allegretto_screen_width(), allegretto_screen_height()),
        scale: allegretto_screen_scale(),
        refresh_rate: None,
        primary: true,
    }
}
