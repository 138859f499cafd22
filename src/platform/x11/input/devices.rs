//! XInput 2's devices, and what their raw reports mean: steps from a mouse, places from a tablet or
//! a virtual machine, scrolling, and a pen's pressure.

use std::ffi::{CStr, c_int};
use std::ops::Range;

use x11_dl::xinput2::{self as xi, XIDeviceInfo, XIScrollClassInfo, XIValuatorClassInfo};
use x11_dl::xlib;

use super::event::RawReport;
use crate::event::Point;
use crate::platform::pointer::{AbsoluteMotion, ClientArea, Pixel};
use crate::platform::x11::connection::{Connection, slice};

fn select(x: &Connection, window: xlib::Window, deviceid: c_int, events: &[c_int]) {
    let mut bits = [0u8; 4];
    events.iter().for_each(|&event| xi::XISetMask(&mut bits, event));
    let mut mask = xi::XIEventMask { deviceid, mask_len: 4, mask: bits.as_mut_ptr() };
    // SAFETY: the display is open, and the one mask has the length that it states.
    unsafe { (x.xi.XISelectEvents)(x.display, window, &mut mask, 1) };
    x.flush();
}

/// Only raw reports: XInput's own motion and buttons would end the core ones that macroquad reads.
pub(super) fn select_raw(x: &Connection, wanted: bool) {
    let events = [
        xi::XI_HierarchyChanged,
        xi::XI_RawMotion,
        xi::XI_RawButtonPress,
        xi::XI_RawButtonRelease,
        xi::XI_RawTouchBegin,
    ];
    select(x, x.root, xi::XIAllDevices, if wanted { &events } else { &[] });
}

pub(super) fn select_touch(x: &Connection) {
    // A client may ask only for the version that it first asked for, and this is miniquad's.
    let (mut major, mut minor) = (2, 3);
    // SAFETY: the display is open, and both results have a place.
    let failed = unsafe { (x.xi.XIQueryVersion)(x.display, &mut major, &mut minor) } != 0;
    if !failed && (major, minor) >= (2, 2) {
        let events = [xi::XI_TouchBegin, xi::XI_TouchUpdate, xi::XI_TouchEnd];
        select(x, x.window, xi::XIAllMasterDevices, &events);
    }
}

#[derive(Default)]
pub(super) struct Device {
    id: c_int,
    /// Pixels in one unit of each axis, if it reports places.
    absolute: Option<[f64; 2]>,
    /// XTEST reports either kind, and does not say which.
    xtest: bool,
    xwayland: bool,
    places: AbsoluteMotion,
    /// The axis that scrolls right and the one that scrolls down, with their units in a notch.
    scroll: [Option<(usize, f64)>; 2],
    /// A pen's axis of pressure and its range.
    pressure_axis: Option<(usize, Range<f64>)>,
    pressure: f32,
}

#[derive(Default)]
pub(super) struct Devices(Vec<Device>);

/// A move of the pointer on the screen, and the window that confined it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Pixel,
    pub to: Pixel,
    pub corner: Pixel,
    pub area: ClientArea,
}

impl Step {
    /// Whether a pointer sent to this place would have ended where this one did.
    fn aimed_at(&self, place: Pixel) -> bool {
        let in_window = |(x, y): Pixel| (x - self.corner.0, y - self.corner.1);
        self.area.clamp(in_window(place)) == in_window(self.to)
    }
}

impl Devices {
    /// Places are stale after a gap, and the server reuses the numbers of unplugged devices.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    pub fn get(&mut self, x: &Connection, id: c_int) -> Option<&mut Device> {
        if !self.0.iter().any(|device| device.id == id) {
            query(x, &mut self.0);
        }
        self.0.iter_mut().find(|device| device.id == id)
    }

    /// Only recent versions of XWayland say so by an extension, but all name their devices for it.
    pub fn is_xwayland(&mut self, x: &Connection) -> bool {
        if self.0.is_empty() {
            query(x, &mut self.0);
        }
        self.0.iter().any(|device| device.xwayland)
    }
}

impl Device {
    /// Whether it surely reports steps.
    pub fn is_relative(&self) -> bool {
        self.absolute.is_none() && !self.xtest
    }

    pub fn forget_place(&mut self) {
        self.places = AbsoluteMotion::default();
        self.absolute.take_if(|_| self.xtest);
    }

    /// The notches scrolled, right and up.
    pub fn scroll(&self, report: &RawReport) -> Option<Point> {
        let [x, y] = self.scroll.map(|axis| {
            let (number, notch) = axis?;
            Some((report.axis(number)? / notch) as f32)
        });
        x.or(y).map(|_| Point { x: x.unwrap_or(0.0), y: 0.0 - y.unwrap_or(0.0) })
    }

    /// From 0 to 1, if it is a pen.
    pub fn pressure(&mut self, report: &RawReport) -> Option<f32> {
        let (number, range) = self.pressure_axis.as_ref()?;
        if let Some(value) = report.axis(*number) {
            self.pressure = ((value - range.start) / (range.end - range.start)) as f32;
        }
        Some(self.pressure)
    }

    /// The distance in pixels. `step` finds the pointer's own move on the screen, for XTEST.
    pub fn delta(&mut self, report: &RawReport, step: impl FnOnce() -> Option<Step>) -> [f64; 2] {
        let raw = [report.axis(0), report.axis(1)];
        if self.xtest {
            self.tell_places_from_steps(raw, step());
        }
        let Some(scale) = self.absolute else { return raw.map(Option::unwrap_or_default) };
        // XWayland's raw places are not in the range of their axes.
        let by = self.places.delta(if self.xtest { raw } else { report.processed() });
        [by[0] * scale[0], by[1] * scale[1]]
    }

    fn tell_places_from_steps(&mut self, raw: [Option<f64>; 2], step: Option<Step>) {
        if let Some(step) = step {
            let ((x, y), from) = (raw.map(|at| at.unwrap_or_default() as c_int).into(), step.from);
            // In a corner both readings may fit, and the last one stands.
            match (step.aimed_at((from.0 + x, from.1 + y)), step.aimed_at((x, y))) {
                (true, false) => self.absolute = None,
                (false, true) if self.absolute.replace([1.0; 2]).is_none() => {
                    self.places.delta([Some(from.0.into()), Some(from.1.into())]);
                }
                _ => {}
            }
        }
        // No place on the screen is negative.
        if raw.iter().flatten().any(|&value| value < 0.0) {
            self.absolute = None;
        }
    }

    /// # Safety
    /// `info` comes from libXi, so it has a name, and each class's type says which record it is.
    unsafe fn of(info: &XIDeviceInfo, screen: [c_int; 2], pressure: xlib::Atom) -> Device {
        // SAFETY: the caller's promise.
        let (name, classes) =
            unsafe { (CStr::from_ptr(info.name), slice(info.classes, info.num_classes)) };
        let name = name.to_string_lossy();
        let (xtest, xwayland) = (name.contains("XTEST"), name.starts_with("xwayland-"));
        let mut device = Device { id: info.deviceid, xtest, xwayland, ..Device::default() };
        let (mut scale, mut fingers) = ([None; 2], false);
        for &class in classes {
            // SAFETY: the caller's promise.
            match unsafe { (*class)._type } {
                xi::XIValuatorClass => {
                    // SAFETY: the caller's promise.
                    let axis = unsafe { class.cast::<XIValuatorClassInfo>().read_unaligned() };
                    let (number, ranged) = (axis.number as usize, axis.max > axis.min);
                    if number < 2 && axis.mode == xi::XIModeAbsolute {
                        let pixels = f64::from(screen[number]) / (axis.max - axis.min + 1.0);
                        scale[number] = Some(if ranged { pixels } else { 1.0 });
                    } else if axis.label == pressure && ranged {
                        device.pressure_axis = Some((number, axis.min..axis.max));
                    }
                }
                xi::XIScrollClass => {
                    // SAFETY: the caller's promise.
                    let axis = unsafe { class.cast::<XIScrollClassInfo>().read_unaligned() };
                    device.scroll[usize::from(axis.scroll_type == xi::XIScrollTypeVertical)] =
                        (axis.increment != 0.0).then_some((axis.number as usize, axis.increment));
                }
                xi::XITouchClass => fingers = true,
                _ => {}
            }
        }
        device.absolute = scale[0].zip(scale[1]).map(Into::into);
        // Touchpads and touch screens may report pressure too.
        device.pressure_axis.take_if(|_| fingers || scale[0].is_none());
        device
    }
}

/// Asks for all devices: asking for one that has just been unplugged is an error.
fn query(x: &Connection, devices: &mut Vec<Device>) {
    let (root, pressure) = (x.attributes(x.root), x.atom(c"Abs Pressure"));
    let mut count = 0;
    // SAFETY: the display is open. libXi returns `count` devices, and none is used after the list
    // is freed.
    unsafe {
        let list = (x.xi.XIQueryDevice)(x.display, xi::XIAllDevices, &mut count);
        let device = |info| Device::of(info, [root.width, root.height], pressure);
        devices.clear();
        devices.extend(slice(list, count).iter().map(device));
        if !list.is_null() {
            (x.xi.XIFreeDeviceInfo)(list);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(raw: [f64; 2], processed: [f64; 2]) -> RawReport {
        let axes =
            std::array::from_fn(|axis| raw.get(axis).map_or(f32::NAN, |&value| value as f32));
        RawReport { device: 0, time: 0, motion: true, axes, processed }
    }

    #[test]
    fn places_are_read_in_the_range_of_their_axes() {
        let mut tablet = Device { absolute: Some([0.5, 0.25]), ..Device::default() };
        assert_eq!(tablet.delta(&report([500.0, 200.0], [1000.0, 800.0]), || None), [0.0, 0.0]);
        assert_eq!(tablet.delta(&report([505.0, 190.0], [1010.0, 760.0]), || None), [5.0, -10.0]);
    }

    #[test]
    fn xtest_is_read_by_where_the_pointer_went() {
        let mut xtest = Device { xtest: true, ..Device::default() };
        let area = ClientArea { size: (200, 200), scale: 1.0 };
        let mut delta = |raw, from, to| {
            xtest.delta(&report(raw, raw), || Some(Step { from, to, corner: (100, 50), area }))
        };
        assert_eq!(delta([5.0, 0.0], (100, 100), (105, 100)), [5.0, 0.0]);
        assert_eq!(delta([120.0, 90.0], (105, 100), (120, 90)), [15.0, -10.0]);
        // A step that the window's edge cuts short is still a step.
        assert_eq!(delta([400.0, 0.0], (120, 90), (299, 90)), [400.0, 0.0]);
        assert_eq!(delta([-500.0, 0.0], (299, 90), (100, 90)), [-500.0, 0.0]);
    }
}
