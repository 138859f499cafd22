//! The refresh rate of the monitor that shows the window.

use std::time::Duration;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::{
    DEVMODEW, ENUM_CURRENT_SETTINGS, EnumDisplaySettingsW, GetMonitorInfoW, HMONITOR,
    MONITOR_DEFAULTTONEAREST, MONITORINFOEXW, MonitorFromWindow,
};

#[derive(Default)]
pub(super) struct Refresh {
    monitor: HMONITOR,
    period: Option<Duration>,
}

impl Refresh {
    /// Asks the driver, which is slow, only for another monitor or after a change of mode.
    pub fn period(&mut self, window: HWND, mode_changed: bool) -> Option<Duration> {
        // SAFETY: it takes only a handle, which it checks.
        let monitor = unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST) };
        if std::mem::replace(&mut self.monitor, monitor) != monitor || mode_changed {
            self.period = hertz(monitor).map(|hertz| Duration::from_secs_f64(1.0 / hertz));
        }
        self.period
    }
}

fn hertz(monitor: HMONITOR) -> Option<f64> {
    let mut info = MONITORINFOEXW::default();
    info.monitorInfo.cbSize = size_of_val(&info) as u32;
    let mut mode = DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..DEVMODEW::default() };
    // SAFETY: both records state their size, and the first call ends the name with a NUL.
    let known = unsafe {
        GetMonitorInfoW(monitor, (&raw mut info).cast()) != 0
            && EnumDisplaySettingsW(info.szDevice.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode) != 0
    };
    match mode.dmDisplayFrequency {
        // 0 and 1 mean "the hardware's default".
        whole if !known || whole <= 1 => None,
        // The rate is rounded down, so television's 59.94 and its kin read one short.
        whole if whole % 6 == 5 => Some((f64::from(whole) + 1.0) / 1.001),
        whole => Some(whole.into()),
    }
}
