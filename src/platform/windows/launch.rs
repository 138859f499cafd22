//! Opens the window, or finds out why none can open before miniquad panics about it.

use std::ptr::null_mut;
use std::sync::OnceLock;

use macroquad::conf::Conf;
use windows_sys::Win32::Graphics::Gdi::{GetDC, GetDeviceCaps, LOGPIXELSX, ReleaseDC};
use windows_sys::Win32::Graphics::OpenGL::{
    DescribePixelFormat, PFD_GENERIC_ACCELERATED, PFD_GENERIC_FORMAT, PFD_SUPPORT_OPENGL,
    PIXELFORMATDESCRIPTOR,
};
use windows_sys::Win32::UI::WindowsAndMessaging::SetProcessDPIAware;

use crate::platform::pointer::Pixel;

/// What a window that opens in full screen is like once it leaves that.
#[derive(Clone, Copy)]
pub(super) struct Windowed {
    pub size: Pixel,
    pub resizable: bool,
}

static WINDOWED: OnceLock<Windowed> = OnceLock::new();

/// As the game configured it, or else as miniquad's default, where macroquad opened the window.
pub(super) fn windowed() -> Windowed {
    WINDOWED.get().copied().unwrap_or(Windowed { size: (800, 600), resizable: true })
}

pub(in crate::platform) fn launch(mut conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    let window = &mut conf.miniquad_conf;
    // SAFETY: the screen's context is used only until it is released, and a format has a place of
    // the size that is given.
    let (has_driver, dpi) = unsafe {
        if window.high_dpi {
            // miniquad will do the same. Until then every screen reads 96 DPI.
            SetProcessDPIAware();
        }
        let screen = GetDC(null_mut());
        let formats = (1..).map_while(|number| {
            let mut format = PIXELFORMATDESCRIPTOR::default();
            let size = size_of_val(&format) as u32;
            let count = DescribePixelFormat(screen, number, size, &mut format);
            (number <= count).then_some(format.dwFlags)
        });
        let found =
            (formats.into_iter().any(is_accelerated), GetDeviceCaps(screen, LOGPIXELSX as i32));
        ReleaseDC(null_mut(), screen);
        found
    };
    if !has_driver {
        return Err("the display has no OpenGL driver: install the graphics card's own".into());
    }
    if window.high_dpi {
        // macroquad draws in pixels over this scale, but miniquad sizes the window in plain pixels.
        window.window_width = window.window_width * dpi.max(96) / 96;
        window.window_height = window.window_height * dpi.max(96) / 96;
    }
    let size = (window.window_width, window.window_height);
    let _ = WINDOWED.set(Windowed { size, resizable: window.window_resizable });
    open(conf);
    Ok(())
}

/// Windows' own software formats stop at OpenGL 1.1, and miniquad passes them over.
fn is_accelerated(flags: u32) -> bool {
    flags & PFD_SUPPORT_OPENGL != 0
        && flags & (PFD_GENERIC_FORMAT | PFD_GENERIC_ACCELERATED) != PFD_GENERIC_FORMAT
}
