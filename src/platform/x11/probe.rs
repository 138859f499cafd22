//! Finds out why no window can open before miniquad panics about it.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use macroquad::conf::Conf;
use macroquad::miniquad::conf::LinuxBackend;
use x11_dl::{glx::Glx, xinput2::XInput2, xlib::Xlib};

fn missing(library: &str, package: &str) -> String {
    format!("{library} cannot be loaded (Debian and Ubuntu have it in the package {package})")
}

pub(in crate::platform) fn launch(mut conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    let xlib = Xlib::open().map_err(|_| missing("libX11", "libx11-6"))?;
    // SAFETY: no other Xlib call has been made; a null name means $DISPLAY.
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
    let opened = (|| {
        XInput2::open().map_err(|_| missing("libXi", "libxi6"))?;
        xkbcommon_dl::xkbcommon_option().ok_or_else(|| missing("libxkbcommon", "libxkbcommon0"))?;
        let glx = Glx::open().map_err(|_| missing("libGL", "libgl1"))?;
        // SAFETY: the display is open, and the two results may be left out.
        if unsafe { (glx.glXQueryExtension)(display, null_mut(), null_mut()) } == 0 {
            return Err("the X display has no OpenGL: it lacks the GLX extension".into());
        }
        // SAFETY: the display is open; the result is null or a string that lives as long as it.
        let dpi = unsafe {
            let dpi = (xlib.XGetDefault)(display, c"Xft".as_ptr(), c"dpi".as_ptr());
            dpi.as_ref()
                .and_then(|dpi| CStr::from_ptr(dpi).to_str().ok()?.trim().parse::<f32>().ok())
        };
        // macroquad draws in pixels over this scale, but miniquad sizes the window in plain pixels.
        let scale = dpi.filter(|dpi| (24.0..=960.0).contains(dpi)).map_or(1.0, |dpi| dpi / 96.0);
        let window = &mut conf.miniquad_conf;
        for side in [&mut window.window_width, &mut window.window_height] {
            *side = ((*side as f32 * scale).round() as i32).max(1);
        }
        window.platform.linux_backend = LinuxBackend::X11Only;
        open(conf);
        Ok(())
    })();
    // Only now: an X server resets when its last client goes.
    if !super::hang_up::happened() {
        // SAFETY: the display is open, and is not used again.
        unsafe { (xlib.XCloseDisplay)(display) };
    }
    opened
}
