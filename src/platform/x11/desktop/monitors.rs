//! The monitors, from RandR.

use x11rb::protocol::randr::{ConnectionExt as _, ModeFlag, ModeInfo, MonitorInfo};
use x11rb::protocol::xproto::ConnectionExt;

use crate::event::Monitor;
use crate::platform::x11::link::{Link, Result};

/// A server that tells of none has one: its whole screen.
pub(super) fn list(link: &Link, scale: f32) -> Result<Vec<Monitor>> {
    let conn = &link.conn;
    let told = conn.randr_get_monitors(link.root, true).ok().and_then(|asked| asked.reply().ok());
    let describe = |info: MonitorInfo| {
        Ok(Monitor {
            name: String::from_utf8_lossy(&conn.get_atom_name(info.name)?.reply()?.name).into(),
            position: (info.x.into(), info.y.into()),
            size: (info.width.into(), info.height.into()),
            scale,
            refresh_rate: mode(link, &info).ok().and_then(rate),
            primary: info.primary,
        })
    };
    let told = told.into_iter().flat_map(|reply| reply.monitors);
    let mut monitors = told.map(describe).collect::<Result<Vec<_>>>()?;
    if monitors.is_empty() {
        let screen = conn.get_geometry(link.root)?.reply()?;
        let (name, size) = ("screen".into(), (screen.width.into(), screen.height.into()));
        let (position, refresh_rate) = ((0, 0), None);
        monitors.push(Monitor { name, position, size, scale, refresh_rate, primary: true });
    }
    monitors[0].primary |= !monitors.iter().any(|monitor| monitor.primary);
    Ok(monitors)
}

fn mode(link: &Link, monitor: &MonitorInfo) -> Result<ModeInfo> {
    let conn = &link.conn;
    let screen = conn.randr_get_screen_resources_current(link.root)?.reply()?;
    let (output, time) = (*monitor.outputs.first().ok_or("no output")?, screen.config_timestamp);
    let crtc = conn.randr_get_output_info(output, time)?.reply()?.crtc;
    let mode = conn.randr_get_crtc_info(crtc, time)?.reply()?.mode;
    Ok(screen.modes.into_iter().find(|info| info.id == mode).ok_or("no mode")?)
}

fn rate(mode: ModeInfo) -> Option<f64> {
    let twice_if = |flag| if mode.mode_flags.contains(flag) { 2.0 } else { 1.0 };
    let lines =
        f64::from(mode.vtotal) * twice_if(ModeFlag::DOUBLE_SCAN) / twice_if(ModeFlag::INTERLACE);
    let rate = f64::from(mode.dot_clock) / (f64::from(mode.htotal) * lines);
    // Virtual displays report zeroes.
    (20.0..=1000.0).contains(&rate).then_some(rate)
}

/// The index of the monitor that shows most of this area, or else of the first.
pub(super) fn showing(monitors: &[Monitor], at: (i32, i32), size: (u32, u32)) -> Option<usize> {
    let overlap = |a: i32, a_length: u32, b: i32, b_length: u32| {
        let end = a.saturating_add_unsigned(a_length).min(b.saturating_add_unsigned(b_length));
        i64::from(end - a.max(b)).max(0)
    };
    (0..monitors.len()).rev().max_by_key(|&index| {
        let Monitor { position, size: extent, .. } = monitors[index];
        overlap(at.0, size.0, position.0, extent.0) * overlap(at.1, size.1, position.1, extent.1)
    })
}
