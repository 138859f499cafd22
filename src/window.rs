//! The window to open.

use macroquad::conf::Conf;
use macroquad::miniquad::conf::LinuxBackend;

/// The longest side of a window, which is the most that common graphics drivers can draw.
pub(crate) const MAX_SIDE: i32 = 16_384;

/// The window that [`run`](crate::run()) opens.
#[derive(Debug)]
pub struct Window {
    pub(crate) conf: Conf,
    pub(crate) portable: bool,
}

impl Window {
    /// A window of fixed size. The size is in the units that macroquad draws in, so the same
    /// picture fits at any DPI. Each side may be from 1 to 16,384.
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Window {
        let mut conf = Conf::default();
        let side = |length: u32| i32::try_from(length).unwrap_or(i32::MAX);
        let window = &mut conf.miniquad_conf;
        window.window_title = title.into();
        (window.window_width, window.window_height) = (side(width), side(height));
        window.window_resizable = false;
        window.platform.linux_backend = LinuxBackend::X11WithWaylandFallback;
        Window { conf, portable: false }
    }

    /// Lets the player resize it.
    pub fn resizable(self) -> Window {
        self.configure(|conf| conf.miniquad_conf.window_resizable = true)
    }

    /// Covers the screen.
    pub fn fullscreen(self) -> Window {
        self.resizable().configure(|conf| conf.miniquad_conf.fullscreen = true)
    }

    /// Reads input through macroquad alone, in place of the system's tuned backend. Only the window
    /// calls that miniquad has will work.
    pub fn portable(self) -> Window {
        Window { portable: true, ..self }
    }

    /// Changes any other of macroquad's settings, such as the icon or the sample count.
    pub fn configure(mut self, change: impl FnOnce(&mut Conf)) -> Window {
        change(&mut self.conf);
        self
    }

    /// Refuses what would make miniquad panic or hang.
    pub(crate) fn check(&self) -> Result<(), String> {
        let window = &self.conf.miniquad_conf;
        let (width, height) = (window.window_width, window.window_height);
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!(
                "its size is {width}x{height}, but each side must be from 1 to {MAX_SIDE}"
            ));
        }
        if window.window_title.contains('\0') {
            return Err("its title holds a NUL character".into());
        }
        if window.platform.blocking_event_loop {
            return Err(
                "with `blocking_event_loop` no timer could wake it; the queue idles by itself"
                    .into(),
            );
        }
        Ok(())
    }
}
