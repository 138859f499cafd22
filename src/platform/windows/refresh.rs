//! When the monitor that shows the window refreshes.

use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::S_OK;
use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};

use super::monitors::MonitorHandle;
use super::output::Output;
use crate::event::Time;
use crate::platform::backend::Refresh;

/// How far the compositor's period may be from the monitor's, whose rate is a whole number.
const SAME_PERIOD: f64 = 0.02;

#[derive(Default)]
pub(super) struct RefreshWatch {
    monitor: MonitorHandle,
    primary: bool,
    period: Option<Duration>,
}

impl RefreshWatch {
    pub fn read(&mut self, out: &Output, mode_changed: bool) -> Refresh {
        let monitor = MonitorHandle::of_window(out.window);
        if monitor != self.monitor || mode_changed {
            let period = monitor.refresh_rate().map(|hertz| Duration::from_secs_f64(1.0 / hertz));
            *self = RefreshWatch { monitor, primary: monitor.is_primary(), period };
        }
        // The compositor tells of one monitor only: the primary one, or lately the fastest.
        let is_ours = |&(period, _): &(Duration, Time)| {
            self.period.is_none_or(|own| (period.div_duration_f64(own) - 1.0).abs() < SAME_PERIOD)
        };
        match self.primary.then(|| compositor_timing(out)).flatten().filter(is_ours) {
            Some((period, vblank)) => Refresh { period: Some(period), vblank: Some(vblank) },
            None => Refresh { period: self.period, vblank: None },
        }
    }
}

/// The compositor's period, and a refresh that is not in the future.
fn compositor_timing(out: &Output) -> Option<(Duration, Time)> {
    let mut timing =
        DWM_TIMING_INFO { cbSize: size_of::<DWM_TIMING_INFO>() as u32, ..Default::default() };
    let (mut counter, mut frequency) = (0, 0);
    // SAFETY: each result has a place, and the record states its size. Only null is allowed for the
    // window.
    let known = unsafe {
        DwmGetCompositionTimingInfo(null_mut(), &mut timing) == S_OK
            && QueryPerformanceFrequency(&mut frequency) != 0
            && QueryPerformanceCounter(&mut counter) != 0
    };
    let now = out.now();
    let (vblank, period) = (timing.qpcVBlank as i64, timing.qpcRefreshPeriod as i64);
    if !known || vblank <= 0 || !(1..=frequency).contains(&period) {
        return None;
    }
    // It often names the refresh that is to come.
    let age =
        if vblank > counter { (counter - vblank).rem_euclid(period) } else { counter - vblank };
    let duration = |counts: i64| Duration::from_secs_f64(counts as f64 / frequency as f64);
    Some((duration(period), now - duration(age)))
}
