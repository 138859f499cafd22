//! The window's place, size and state, as the window manager is asked for them and tells of them.
//!
//! A window has a fixed size by hints that give the same least and greatest size. Most managers then
//! refuse to enlarge it at all, so the hints are lifted while it is full screen or maximised.

use std::time::{Duration, Instant};

use x11rb::properties::WmSizeHints;
use x11rb::protocol::xproto::{Atom, ConfigureWindowAux, ConnectionExt, Gravity, Window};

use crate::event::Monitor;
use crate::platform::x11::link::{Link, Result};

/// The place of the picture on the desktop, and its size, in pixels.
pub(super) type Area = ((i32, i32), (u32, u32));

/// A manager that has not answered in this time has refused.
pub(super) const SETTLING: Duration = Duration::from_millis(500);
/// A request comes from the program itself, not from a pager.
const FROM_PROGRAM: u32 = 1;

/// What `_NET_WM_STATE` says.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct States {
    pub fullscreen: bool,
    pub maximised: bool,
    pub minimised: bool,
}

impl States {
    pub fn read(link: &Link, window: Window) -> States {
        let (atoms, list) = (&link.atoms, link.atom_list(window, link.atoms._NET_WM_STATE));
        States {
            fullscreen: list.contains(&atoms._NET_WM_STATE_FULLSCREEN),
            maximised: list.contains(&atoms._NET_WM_STATE_MAXIMIZED_HORZ)
                && list.contains(&atoms._NET_WM_STATE_MAXIMIZED_VERT),
            minimised: list.contains(&atoms._NET_WM_STATE_HIDDEN),
        }
    }

    fn is_enlarged(self) -> bool {
        self.fullscreen || self.maximised
    }
}

pub(super) fn read_area(link: &Link, window: Window) -> Result<Area> {
    let size = link.conn.get_geometry(window)?;
    let corner = link.conn.translate_coordinates(window, link.root, 0, 0)?.reply()?;
    let size = size.reply()?;
    Ok(((corner.dst_x.into(), corner.dst_y.into()), (size.width.into(), size.height.into())))
}

pub(super) struct Geometry {
    window: Window,
    pub area: Area,
    pub states: States,
    /// The size of a window that the player cannot resize.
    fixed: Option<(u32, u32)>,
    least: Option<(u32, u32)>,
    /// When the manager was asked to enlarge it, until it has.
    enlarging: Option<Instant>,
    /// What to do on the way back from full screen or maximised.
    size_after: Option<(u32, u32)>,
    position_after: Option<(i32, i32)>,
}

impl Geometry {
    pub fn new(link: &Link, window: Window) -> Result<Geometry> {
        let hints = WmSizeHints::get_normal_hints(&link.conn, window)?.reply()?.unwrap_or_default();
        let fixed = hints.max_size.filter(|_| hints.max_size == hints.min_size);
        Ok(Geometry {
            window,
            area: read_area(link, window)?,
            states: States::default(),
            fixed: fixed.map(|(width, height)| (width.unsigned_abs(), height.unsigned_abs())),
            least: None,
            enlarging: None,
            size_after: None,
            position_after: None,
        })
    }

    /// Follows a change of state, whether the game or the player made it.
    pub fn follow(&mut self, link: &Link, states: States) -> Result<()> {
        if std::mem::replace(&mut self.states, states).is_enlarged() == states.is_enlarged() {
            return Ok(());
        }
        self.enlarging = None;
        self.write_hints(link, states.is_enlarged())?;
        if !states.is_enlarged() {
            let (position, size) = (self.position_after.take(), self.size_after.take());
            self.configure(link, position, size.or(self.fixed))?;
        }
        Ok(())
    }

    pub fn set_fullscreen(
        &mut self,
        link: &Link,
        on: bool,
        monitor: Option<&Monitor>,
    ) -> Result<()> {
        let state = link.atoms._NET_WM_STATE_FULLSCREEN;
        if is_supported(link, state) {
            return self.ask_state(link, on, [state, 0]);
        }
        // With no manager to ask, cover the monitor by hand.
        let monitor = monitor.ok_or("no monitor")?;
        if on && !self.states.fullscreen {
            (self.position_after, self.size_after) = (Some(self.area.0), Some(self.area.1));
        }
        self.follow(link, States { fullscreen: on, ..self.states })?;
        if on { self.configure(link, Some(monitor.position), Some(monitor.size)) } else { Ok(()) }
    }

    pub fn set_maximised(&mut self, link: &Link, on: bool) -> Result<()> {
        let both =
            [link.atoms._NET_WM_STATE_MAXIMIZED_HORZ, link.atoms._NET_WM_STATE_MAXIMIZED_VERT];
        is_supported(link, both[0]).then_some(()).ok_or("not supported")?;
        self.ask_state(link, on, both)
    }

    pub fn set_minimised(&mut self, link: &Link, on: bool) -> Result<()> {
        const ICONIC: u32 = 3;
        let atoms = &link.atoms;
        is_supported(link, atoms._NET_WM_STATE_HIDDEN).then_some(()).ok_or("not supported")?;
        if on {
            return link.tell_manager(self.window, atoms.WM_CHANGE_STATE, [ICONIC, 0, 0, 0, 0]);
        }
        link.conn.map_window(self.window)?;
        link.tell_manager(self.window, atoms._NET_ACTIVE_WINDOW, [FROM_PROGRAM, 0, 0, 0, 0])
    }

    pub fn set_size(&mut self, link: &Link, size: (u32, u32)) -> Result<()> {
        self.fixed = self.fixed.and(Some(size));
        if self.is_enlarged() {
            self.size_after = Some(size);
            return Ok(());
        }
        self.write_hints(link, false)?;
        self.configure(link, None, Some(size))
    }

    pub fn set_least_size(&mut self, link: &Link, least: Option<(u32, u32)>) -> Result<()> {
        self.least = least;
        self.write_hints(link, self.is_enlarged())?;
        let (size, least) = (self.fixed.unwrap_or(self.area.1), least.unwrap_or_default());
        let grown = (size.0.max(least.0), size.1.max(least.1));
        if grown == size { Ok(()) } else { self.set_size(link, grown) }
    }

    pub fn set_position(&mut self, link: &Link, position: (i32, i32)) -> Result<()> {
        // The protocol has 16 bits for each.
        i16::try_from(position.0).and(i16::try_from(position.1))?;
        if self.is_enlarged() {
            self.position_after = Some(position);
            return Ok(());
        }
        self.configure(link, Some(position), None)
    }

    /// Also on the way there and back, so that a size or place that is set meanwhile is kept.
    fn is_enlarged(&self) -> bool {
        self.states.is_enlarged() || self.enlarging.is_some_and(|asked| asked.elapsed() < SETTLING)
    }

    fn ask_state(&mut self, link: &Link, on: bool, [first, second]: [Atom; 2]) -> Result<()> {
        if on && !self.states.is_enlarged() {
            self.enlarging = Some(Instant::now());
        }
        self.write_hints(link, self.is_enlarged())?;
        let change = [on.into(), first, second, FROM_PROGRAM, 0];
        link.tell_manager(self.window, link.atoms._NET_WM_STATE, change)
    }

    fn write_hints(&self, link: &Link, lifted: bool) -> Result<()> {
        let signed = |(width, height): (u32, u32)| (width as i32, height as i32);
        let fixed = self.fixed.filter(|_| !lifted);
        let hints = WmSizeHints {
            min_size: fixed.or(self.least).map(signed),
            max_size: fixed.map(signed),
            // So that a position is that of the picture, not of its frame.
            win_gravity: Some(Gravity::STATIC),
            ..WmSizeHints::new()
        };
        hints.set_normal_hints(&link.conn, self.window)?;
        Ok(())
    }

    fn configure(
        &self,
        link: &Link,
        at: Option<(i32, i32)>,
        size: Option<(u32, u32)>,
    ) -> Result<()> {
        let ((x, y), (width, height)) = (at.unzip(), size.unzip());
        let change = ConfigureWindowAux { x, y, width, height, ..ConfigureWindowAux::new() };
        link.conn.configure_window(self.window, &change)?;
        Ok(())
    }
}

fn is_supported(link: &Link, state: Atom) -> bool {
    link.atom_list(link.root, link.atoms._NET_SUPPORTED).contains(&state)
}
