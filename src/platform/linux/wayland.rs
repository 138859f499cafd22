//! miniquad's own Wayland window, for a desktop with no X server. The portable backend reads it.

use std::env::{var, var_os};
use std::ffi::{CStr, c_int};
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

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
        let has_keyboard = UnixStream::connect(socket).and_then(has_keyboard);
        if !has_keyboard.map_err(|_| format!("the Wayland display {name} does not answer"))? {
            return Err(format!("the Wayland display {name} has no keyboard"));
        }
    }
    let missing = LIBRARIES.iter().find(|(library, _)| !can_open(library, 0));
    missing.map_or(Ok(()), |(library, package)| {
        Err(crate::platform::x11::missing_library(&library.to_string_lossy(), package))
    })
}

/// With none, miniquad waits for ever at the start.
fn has_keyboard(mut compositor: UnixStream) -> io::Result<bool> {
    // Objects are numbered in the order in which they are made, with a callback for each exchange.
    const DISPLAY: u32 = 1;
    const REGISTRY: u32 = 2;
    const SEAT: u32 = 4;
    const KEYBOARD: u32 = 2;
    compositor.set_read_timeout(Some(Duration::from_secs(10)))?;
    let name = [8, u32::from_ne_bytes(*b"wl_s"), u32::from_ne_bytes(*b"eat\0")];
    let get_registry = 1;
    let globals = exchange(&mut compositor, (DISPLAY, get_registry), &[REGISTRY], REGISTRY + 1)?;
    let Some(seat) = globals.iter().find(|event| event.get(3..6) == Some(&name)) else {
        return Ok(false);
    };
    let (bind, version) = (0, 1);
    let arguments = [&[seat[2]], &name[..], &[version, SEAT]].concat();
    let events = exchange(&mut compositor, (REGISTRY, bind), &arguments, SEAT + 1)?;
    Ok(events.iter().any(|event| matches!(event[..], [SEAT, _, has] if has & KEYBOARD != 0)))
}

/// Sends one request, and gives the events that answer it. A message is its object, its length and
/// opcode, and its arguments.
fn exchange(
    compositor: &mut UnixStream,
    (object, opcode): (u32, u32),
    arguments: &[u32],
    callback: u32,
) -> io::Result<Vec<Vec<u32>>> {
    let (length, sync) = (8 + 4 * arguments.len() as u32, [1, 12 << 16, callback]);
    let words = [&[object, length << 16 | opcode], arguments, &sync].concat();
    compositor.write_all(&Vec::from_iter(words.into_iter().flat_map(u32::to_ne_bytes)))?;
    let mut read_word = || {
        let mut bytes = [0; 4];
        compositor.read_exact(&mut bytes).map(|()| u32::from_ne_bytes(bytes))
    };
    let mut events = Vec::new();
    loop {
        let mut event = vec![read_word()?, read_word()?];
        for _ in 2..event[1] >> 18 {
            event.push(read_word()?);
        }
        if event[0] == callback {
            return Ok(events);
        }
        events.push(event);
    }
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
