//! Finds out why no window can open before miniquad panics about it.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use macroquad::conf::Conf;
use macroquad::miniquad::conf::LinuxBackend;
use x11_dl::xlib::{Display, Xlib};
use x11_dl::{glx::Glx, xinput2::XInput2};

use super::desktop::scale_of_dpi;

pub(in crate::platform) fn missing_library(library: &str, package: &str) -> String {
    format!("{library} cannot be loaded (Debian and Ubuntu have it in the package {package})")
}

/// A display that can show a window. Keep it while the game runs: an X server resets when its last
/// client goes.
pub(in crate::platform) struct Probe {
    xlib: Xlib,
    display: *mut Display,
}

impl Probe {
    pub fn new() -> Result<Probe, String> {
        let xlib = Xlib::open().map_err(|_| missing_library("libX11", "libx11-6"))?;
        // SAFETY: `XInitThreads` comes before our first display is opened, and may be repeated. A null
        // name means $DISPLAY.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(null())
        };
        if display.is_null() {
            return Err(match std::env::var("DISPLAY") {
                Ok(name) if !name.is_empty() => {
                    format!("the X display {name} does not answer, or refuses us")
                }
                _ => "there is no X display: DISPLAY is not set".into(),
            });
        }
        let probe = Probe { xlib, display };
        XInput2::open().map_err(|_| missing_library("libXi", "libxi6"))?;
        xkbcommon_dl::xkbcommon_option()
            .ok_or_else(|| missing_library("libxkbcommon", "libxkbcommon0"))?;
        let glx = Glx::open().map_err(|_| missing_library("libGL", "libgl1"))?;
        // SAFETY: the display is open, and the two results may be left out.
        if unsafe { (glx.glXQueryExtension)(display, null_mut(), null_mut()) } == 0 {
            return Err("the X display has no OpenGL: it lacks the GLX extension".into());
        }
        Ok(probe)
    }

    pub fn configure(&self, mut conf: Conf) -> Conf {
        // SAFETY: the display is open; the result is null or a string that lives as long as it.
        let dpi = unsafe {
            let dpi = (self.xlib.XGetDefault)(self.display, c"Xft".as_ptr(), c"dpi".as_ptr());
            dpi.as_ref().and_then(|dpi| CStr::from_ptr(dpi).to_str().ok())
        };
        // macroquad draws in pixels over this scale, but miniquad sizes the window in plain pixels.
        let scale = scale_of_dpi(dpi);
        let window = &mut conf.miniquad_conf;
        for side in [&mut window.window_width, &mut window.window_height] {
            *side = ((*side as f32 * scale).round() as i32).max(1);
        }
        window.platform.linux_backend = LinuxBackend::X11Only;
        conf
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        if !super::hang_up::display_is_lost() {
            // SAFETY: the display is open, and is not used again.
            unsafe { (self.xlib.XCloseDisplay)(self.display) };
        }
    }
}
