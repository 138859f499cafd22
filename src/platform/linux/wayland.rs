//! miniquad's own Wayland window, for a desktop with no X server. The portable backend reads it.

use std::env::{var, var_os};
use std::ffi::{CStr, c_int};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::OnceLock;

use macroquad::conf::Conf;
use macroquad::miniquad::conf::{LinuxBackend, WaylandDecorations};

/// With the Debian package of each.
const LIBRARIES: [(&CStr, &str); 4] = [
    (c"libwayland-client.so.0", "libwayland-client0"),
    (EGL_WINDOWS, "libwayland-egl1"),
    (c"libEGL.so.1", "libegl1"),
    (c"libxkbcommon.so.0", "libxkbcommon0"),
];
const EGL_WINDOWS: &CStr = c"libwayland-egl.so.1";

fn can_open(library: &CStr, flags: c_int) -> bool {
    // SAFETY: the name ends in NUL, and the handle is closed only if it was opened.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | flags);
        !handle.is_null() && libc::dlclose(handle) == 0
    }
}

/// Whether miniquad has opened a Wayland window. It does not tell, but only then loads this library.
pub(in crate::platform) fn is_in_use() -> bool {
    static IN_USE: OnceLock<bool> = OnceLock::new();
    *IN_USE.get_or_init(|| can_open(EGL_WINDOWS, libc::RTLD_NOLOAD))
}

/// Finds out why no window can open before miniquad panics about it.
pub(super) fn probe() -> Result<(), String> {
    if var_os("WAYLAND_SOCKET").is_none() {
        let name = var("WAYLAND_DISPLAY").ok().filter(|name| !name.is_empty());
        let name = name.ok_or("there is no Wayland display: WAYLAND_DISPLAY is not set")?;
        let socket = PathBuf::from(var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name);
        UnixStream::connect(socket)
            .map_err(|_| format!("the Wayland display {name} does not answer"))?;
    }
    let missing = LIBRARIES.iter().find(|(library, _)| !can_open(library, 0));
    missing.map_or(Ok(()), |(library, package)| {
        Err(crate::platform::x11::missing_library(&library.to_string_lossy(), package))
    })
}

pub(super) fn configure(mut conf: Conf) -> Conf {
    let platform = &mut conf.miniquad_conf.platform;
    platform.linux_backend = LinuxBackend::WaylandOnly;
    // Otherwise the swap of a hidden window blocks, and the game's clock with it.
    platform.swap_interval.get_or_insert(0);
    // miniquad panics in libdecor 0.1, which it would use on GNOME.
    if platform.wayland_decorations == WaylandDecorations::ServerWithLibDecorFallback {
        platform.wayland_decorations = WaylandDecorations::ServerOnly;
    }
    conf
}
