//! The desktop's monitors.

use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::UI::HiDpi::{GetDpiForMonitor, MDT_EFFECTIVE_DPI};
use windows_sys::Win32::UI::WindowsAndMessaging::{MONITORINFOF_PRIMARY, USER_DEFAULT_SCREEN_DPI};
use windows_sys::core::BOOL;

use super::geometry::size_of_rect;
use super::message::from_wide;
use crate::event::Monitor;

pub(super) fn scale_of_dpi(dpi: u32) -> f32 {
    dpi as f32 / USER_DEFAULT_SCREEN_DPI as f32
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct MonitorHandle(HMONITOR);

impl MonitorHandle {
    /// The one that shows most of the window.
    pub fn of_window(window: HWND) -> MonitorHandle {
        // SAFETY: it takes only a handle, which it checks.
        MonitorHandle(unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST) })
    }

    pub fn of_rect(rect: RECT) -> MonitorHandle {
        // SAFETY: the rectangle is valid for the call.
        MonitorHandle(unsafe { MonitorFromRect(&rect, MONITOR_DEFAULTTONEAREST) })
    }

    /// All zero if the monitor has gone.
    fn info(self) -> MONITORINFOEXW {
        let mut info = MONITORINFOEXW::default();
        info.monitorInfo.cbSize = size_of_val(&info) as u32;
        // SAFETY: the record states its size.
        unsafe { GetMonitorInfoW(self.0, (&raw mut info).cast()) };
        info
    }

    pub fn area(self) -> RECT {
        self.info().monitorInfo.rcMonitor
    }

    /// What the taskbar leaves.
    pub fn work_area(self) -> RECT {
        self.info().monitorInfo.rcWork
    }

    pub fn is_primary(self) -> bool {
        self.info().monitorInfo.dwFlags & MONITORINFOF_PRIMARY != 0
    }

    /// It asks the driver, which is slow.
    pub fn refresh_rate(self) -> Option<f64> {
        let device = self.info().szDevice;
        let mut mode = DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..DEVMODEW::default() };
        // SAFETY: the record states its size, and the name ends with a NUL.
        unsafe { EnumDisplaySettingsW(device.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode) };
        match mode.dmDisplayFrequency {
            // These mean "the hardware's default".
            0 | 1 => None,
            // The rate is rounded down, so television's 59.94 and its kin read one short.
            whole if whole % 6 == 5 => Some((f64::from(whole) + 1.0) / 1.001),
            whole => Some(whole.into()),
        }
    }

    fn describe(self) -> Monitor {
        let (area, mut dpi) = (self.area(), [USER_DEFAULT_SCREEN_DPI; 2]);
        let [x_dpi, y_dpi] = &mut dpi;
        // SAFETY: both results have a place.
        unsafe { GetDpiForMonitor(self.0, MDT_EFFECTIVE_DPI, x_dpi, y_dpi) };
        let (width, height) = size_of_rect(area);
        Monitor {
            name: from_wide(&self.info().szDevice),
            position: (area.left, area.top),
            size: (width.unsigned_abs(), height.unsigned_abs()),
            scale: scale_of_dpi(dpi[0]),
            refresh_rate: self.refresh_rate(),
            primary: self.is_primary(),
        }
    }
}

/// Every monitor, and the index of the one that the window is on.
pub(super) fn list(window: HWND) -> (Vec<Monitor>, Option<usize>) {
    unsafe extern "system" fn add(monitor: HMONITOR, _: HDC, _: *mut RECT, list: LPARAM) -> BOOL {
        // SAFETY: it is the list below, which nothing else uses meanwhile.
        unsafe { &mut *(list as *mut Vec<MonitorHandle>) }.push(MonitorHandle(monitor));
        1
    }
    let mut handles: Vec<MonitorHandle> = Vec::new();
    // SAFETY: null stands for the whole desktop, and `add` is called only before this returns.
    unsafe { EnumDisplayMonitors(null_mut(), null(), Some(add), &raw mut handles as LPARAM) };
    let current = MonitorHandle::of_window(window);
    let index = handles.iter().position(|&handle| handle == current);
    (handles.into_iter().map(MonitorHandle::describe).collect(), index)
}
