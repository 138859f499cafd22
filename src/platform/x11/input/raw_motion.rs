//! XInput 2's raw motion: deltas from a mouse, but positions from a tablet or a virtual machine.

use std::ffi::{CStr, c_int};

use x11_dl::xinput2::{self, XIEventMask, XIValuatorClassInfo};

use crate::platform::x11::connection::{Connection, slice};

pub(super) fn select(x: &Connection, wanted: bool) {
    let mut bits = [0u8; 4];
    if wanted {
        xinput2::XISetMask(&mut bits, xinput2::XI_RawMotion);
    }
    let mut mask =
        XIEventMask { deviceid: xinput2::XIAllDevices, mask_len: 4, mask: bits.as_mut_ptr() };
    // SAFETY: the display is open, and the one mask has the length that it states.
    unsafe { (x.xi.XISelectEvents)(x.display, x.root, &mut mask, 1) };
    x.flush();
}

struct Device {
    id: c_int,
    /// Pixels in one unit of each axis, if it reports positions.
    absolute: Option<[f64; 2]>,
    /// XTEST reports either kind, and does not say which.
    either: bool,
    last: [Option<f64>; 2],
}

#[derive(Default)]
pub(super) struct Devices(Vec<Device>);

type Pixel = (c_int, c_int);

/// A move of the pointer on the screen, and the window that confined it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Pixel,
    pub to: Pixel,
    pub corner: Pixel,
    pub size: Pixel,
}

impl Step {
    /// Whether a pointer sent to this place would have ended where this one did.
    fn aimed_at(&self, (x, y): Pixel) -> bool {
        let stop = |at: c_int, first: c_int, side: c_int| at.min(first + side - 1).max(first);
        (stop(x, self.corner.0, self.size.0), stop(y, self.corner.1, self.size.1)) == self.to
    }
}

impl Devices {
    /// Positions are stale after a gap, and the server reuses the numbers of unplugged devices.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// The distance in pixels. `step` finds the pointer's own move on the screen, for XTEST.
    pub fn delta(
        &mut self,
        x: &Connection,
        id: c_int,
        axes: [Option<f64>; 2],
        step: impl FnOnce() -> Option<Step>,
    ) -> [f64; 2] {
        if !self.0.iter().any(|device| device.id == id) {
            self.0 = query(x);
        }
        match self.0.iter_mut().find(|device| device.id == id) {
            Some(device) => device.delta(axes, device.either.then(step).flatten()),
            None => axes.map(Option::unwrap_or_default),
        }
    }
}

impl Device {
    fn delta(&mut self, axes: [Option<f64>; 2], step: Option<Step>) -> [f64; 2] {
        if let Some(step) = step {
            let ((x, y), from) =
                (axes.map(|value| value.unwrap_or_default() as c_int).into(), step.from);
            // In a corner both readings may fit, and the last one stands.
            match (step.aimed_at((from.0 + x, from.1 + y)), step.aimed_at((x, y))) {
                (true, false) => self.absolute = None,
                (false, true) if self.absolute.replace([1.0; 2]).is_none() => {
                    self.last = [Some(from.0.into()), Some(from.1.into())];
                }
                _ => {}
            }
        }
        // No position on the screen is negative.
        if self.either && axes.iter().flatten().any(|&value| value < 0.0) {
            self.absolute = None;
        }
        [0, 1].map(|axis| match (axes[axis], self.absolute) {
            (Some(at), Some(scale)) => {
                (at - self.last[axis].replace(at).unwrap_or(at)) * scale[axis]
            }
            (by, _) => by.unwrap_or_default(),
        })
    }
}

/// Asks for all devices: asking for one that has just been unplugged is a fatal error to Xlib.
fn query(x: &Connection) -> Vec<Device> {
    let screen = x.attributes(x.root);
    let mut count = 0;
    // SAFETY: the display is open. libXi returns `count` devices, each with a name and its classes,
    // and a class's type says which struct it is. None is used after the list is freed.
    unsafe {
        let list = (x.xi.XIQueryDevice)(x.display, xinput2::XIAllDevices, &mut count);
        let devices = slice(list, count).iter().map(|info| {
            let scale = |number, pixels: c_int| {
                let classes = slice(info.classes, info.num_classes).iter();
                let valuators =
                    classes.filter(|&&class| (*class)._type == xinput2::XIValuatorClass);
                let axis = valuators
                    .map(|&class| &*class.cast::<XIValuatorClassInfo>())
                    .find(|axis| axis.number == number)?;
                let absolute = axis.mode == xinput2::XIModeAbsolute;
                absolute.then(|| {
                    if axis.max > axis.min {
                        f64::from(pixels) / (axis.max - axis.min)
                    } else {
                        1.0
                    }
                })
            };
            Device {
                id: info.deviceid,
                absolute: scale(0, screen.width).zip(scale(1, screen.height)).map(Into::into),
                either: CStr::from_ptr(info.name).to_string_lossy().contains("XTEST"),
                last: [None; 2],
            }
        });
        let devices = devices.collect();
        if !list.is_null() {
            (x.xi.XIFreeDeviceInfo)(list);
        }
        devices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tablet_gives_differences_in_pixels() {
        let mut tablet =
            Device { id: 9, absolute: Some([0.5, 0.25]), either: false, last: [None; 2] };
        assert_eq!(tablet.delta([Some(1000.0), Some(800.0)], None), [0.0, 0.0]);
        assert_eq!(tablet.delta([Some(1010.0), None], None), [5.0, 0.0]);
        assert_eq!(tablet.delta([None, Some(760.0)], None), [0.0, -10.0]);
    }

    #[test]
    fn xtest_is_read_by_where_the_pointer_went() {
        let mut xtest = Device { id: 4, absolute: None, either: true, last: [None; 2] };
        let mut delta = |raw: [f64; 2], from, to| {
            xtest.delta(raw.map(Some), Some(Step { from, to, corner: (100, 50), size: (200, 200) }))
        };
        assert_eq!(delta([5.0, 0.0], (100, 100), (105, 100)), [5.0, 0.0]);
        assert_eq!(delta([120.0, 90.0], (105, 100), (120, 90)), [15.0, -10.0]);
        // A step that the window's edge cuts short is still a step.
        assert_eq!(delta([400.0, 0.0], (120, 90), (299, 90)), [400.0, 0.0]);
        assert_eq!(delta([-500.0, 0.0], (299, 90), (100, 90)), [-500.0, 0.0]);
    }
}
