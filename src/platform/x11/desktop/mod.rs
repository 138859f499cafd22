//! The window among the desktop's others: what the game asks of it, and what it learns.

mod cursor;
mod drag;
mod geometry;
mod monitors;
mod settings;
mod watcher;

use std::mem::{Discriminant, discriminant};
use std::os::unix::ffi::OsStrExt;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode, ScreenSaver, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::link::{Link, Result};
use crate::event::port::Sink;
use crate::event::{Monitor, Size, WindowRequest, WindowState};
use crate::sync::lock;
use cursor::Cursors;
use geometry::SETTLING;
pub(super) use settings::scale_of_dpi;
use watcher::Known;

/// miniquad reads each dropped file whole, on the game's thread. It is told of no more than this.
const MOST_DROPPED_BYTES: u64 = 64 << 20;

pub(super) struct Desktop {
    link: Arc<Link>,
    window: Window,
    /// Pixels to one of macroquad's units.
    unit: f32,
    known: Arc<Mutex<Known>>,
    cursors: Cursors,
    /// When each kind of request was last made. Until the manager can have answered, the game's
    /// wish counts.
    asked: Vec<(Discriminant<WindowRequest<'static>>, Instant)>,
}

impl Desktop {
    pub fn start(
        link: Arc<Link>,
        window: Window,
        sink: Arc<dyn Sink>,
        unit: f32,
    ) -> Result<Desktop> {
        let known = watcher::start(link.clone(), window, sink, unit)?;
        Ok(Desktop { link, window, unit, known, cursors: Cursors::default(), asked: Vec::new() })
    }

    pub fn request(&mut self, request: WindowRequest) -> bool {
        self.send(request).is_ok() && self.link.conn.flush().is_ok()
    }

    fn send(&mut self, request: WindowRequest) -> Result<()> {
        let (link, window, unit) = (&*self.link, self.window, self.unit);
        let (conn, atoms, replace) = (&link.conn, &link.atoms, PropMode::REPLACE);
        let side = |units: f32| ((units * unit).round() as u32).clamp(1, i16::MAX as u32);
        let pixels = |size: Size| (side(size.width), side(size.height));
        let Known { geometry, monitors, reframing_until, .. } = &mut *lock(&self.known);
        let mut settle = |request: WindowRequest<'static>| {
            self.asked.retain(|(kind, _)| *kind != discriminant(&request));
            self.asked.push((discriminant(&request), Instant::now()));
        };
        match request {
            WindowRequest::Title(title) => {
                for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME, atoms._NET_WM_ICON_NAME]
                {
                    conn.change_property8(
                        replace,
                        window,
                        name,
                        atoms.UTF8_STRING,
                        title.as_bytes(),
                    )?;
                }
            }
            WindowRequest::Fullscreen(on) => {
                let monitor = monitors::showing(monitors, geometry.area.0, geometry.area.1);
                geometry.set_fullscreen(link, on, monitor.map(|index| &monitors[index]))?;
                settle(WindowRequest::Fullscreen(on));
            }
            WindowRequest::Maximised(on) => {
                geometry.set_maximised(link, on)?;
                settle(WindowRequest::Maximised(on));
            }
            WindowRequest::Minimised(on) => {
                geometry.set_minimised(link, on)?;
                settle(WindowRequest::Minimised(on));
            }
            WindowRequest::Position(x, y) => {
                geometry.set_position(link, (x, y))?;
                settle(WindowRequest::Position(x, y));
            }
            WindowRequest::Size(size) => geometry.set_size(link, pixels(size))?,
            WindowRequest::MinSize(size) => geometry.set_least_size(link, size.map(pixels))?,
            WindowRequest::Borderless(on) => {
                *reframing_until = Instant::now() + SETTLING;
                // Of Motif's five hints the first says that the third, the decorations, is given.
                let (name, hints) = (atoms._MOTIF_WM_HINTS, [2, 0, (!on).into(), 0, 0]);
                conn.change_property32(replace, window, name, name, &hints)?;
            }
            WindowRequest::Icon(image) => {
                let argb = |&[r, g, b, a]: &[u8; 4]| u32::from_be_bytes([a, r, g, b]);
                let mut icon = vec![image.width.into(), image.height.into()];
                icon.extend(image.get_image_data().iter().map(argb));
                conn.change_property32(
                    replace,
                    window,
                    atoms._NET_WM_ICON,
                    AtomEnum::CARDINAL,
                    &icon,
                )?;
            }
            WindowRequest::Cursor(shape) => {
                self.cursors.choose_shape(link, shape)?;
                self.cursors.show(link, window)?;
            }
            WindowRequest::CursorImage(image, hotspot) => {
                self.cursors.choose_image(link, image, hotspot)?;
                self.cursors.show(link, window)?;
            }
            WindowRequest::CursorVisible(shown) => {
                self.cursors.hidden = !shown;
                self.cursors.show(link, window)?;
            }
            WindowRequest::ResetScreenSaver => drop(conn.force_screen_saver(ScreenSaver::RESET)?),
            WindowRequest::TextInput(_) => return Err("it is a matter of input".into()),
        }
        Ok(())
    }

    pub fn update_state(&self, state: &mut WindowState) {
        let geometry = &lock(&self.known).geometry;
        let (states, (x, y)) = (geometry.states, geometry.area.0);
        for fact in [
            WindowRequest::Fullscreen(states.fullscreen),
            WindowRequest::Maximised(states.maximised),
            WindowRequest::Minimised(states.minimised),
            WindowRequest::Position(x, y),
        ] {
            let asked = self.asked.iter().find(|(kind, _)| *kind == discriminant(&fact));
            if asked.is_none_or(|(_, time)| time.elapsed() > SETTLING) {
                state.apply(fact);
            }
        }
    }

    pub fn monitors(&self) -> (Vec<Monitor>, Option<usize>) {
        let known = lock(&self.known);
        (known.monitors.clone(), known.current_monitor())
    }

    /// The time between refreshes of the monitor that the window is on.
    pub fn period(&self) -> Option<Duration> {
        let known = lock(&self.known);
        Some(Duration::from_secs_f64(
            known.monitors[known.current_monitor()?].refresh_rate?.recip(),
        ))
    }

    /// The paths, one to a line, of those files of a new drop that miniquad can safely read.
    pub fn take_dropped(&self) -> Vec<u8> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        let paths = std::mem::take(&mut lock(&self.known).dropped);
        for path in paths {
            let size = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            if let Some(size) = size.filter(|size| bytes + size <= MOST_DROPPED_BYTES) {
                bytes += size;
                lines.extend(path.as_os_str().as_bytes().iter().chain(b"\n"));
            }
        }
        lines
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Waited for, or the watcher could take miniquad's closing of the window for a stranger's.
        let _ = self.link.conn.destroy_window(self.link.mailbox).map(|request| request.check());
    }
}
