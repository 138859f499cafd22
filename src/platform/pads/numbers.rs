//! Numbering gamepads so that one which comes back has its old number.

/// Real pads are numbered from here, so that a game's injected pad 0 is never one of them.
const FIRST: u32 = 1 << 31;

struct Seen {
    model: [u8; 16],
    serial: String,
    /// gilrs's number, while it is connected.
    id: Option<usize>,
}

#[derive(Default)]
pub(super) struct Numbers(Vec<Seen>);

impl Numbers {
    pub fn get(&self, id: usize) -> Option<u32> {
        self.0.iter().position(|seen| seen.id == Some(id)).map(|at| FIRST + at as u32)
    }

    /// It takes the place of a pad that is gone: itself, or else any of its model, since a pad with
    /// no serial number looks new in another port.
    pub fn connect(&mut self, id: usize, model: [u8; 16], serial: String) {
        self.disconnect(id);
        let gone = self.0.iter_mut().filter(|seen| seen.id.is_none() && seen.model == model);
        match gone.min_by_key(|seen| seen.serial != serial) {
            Some(seen) => (seen.serial, seen.id) = (serial, Some(id)),
            None => self.0.push(Seen { model, serial, id: Some(id) }),
        }
    }

    pub fn disconnect(&mut self, id: usize) {
        self.0.iter_mut().for_each(|seen| _ = seen.id.take_if(|own| *own == id));
    }
}

/// What tells two pads of one model apart: a serial number or Bluetooth address, or else the port.
/// gilrs itself gives a pad the first free number of its model.
#[cfg(target_os = "linux")]
pub(super) fn serial(pad: &gilrs::Gamepad) -> String {
    let node = gilrs::LinuxGamepadExt::devpath(pad).file_name().unwrap_or_default();
    let device = std::path::Path::new("/sys/class/input").join(node).join("device");
    let read = |name| std::fs::read_to_string(device.join(name)).ok();
    ["uniq", "phys"]
        .into_iter()
        .filter_map(read)
        .find(|it| !it.trim().is_empty())
        .unwrap_or_default()
}

/// What tells two pads of one model apart. On Windows, gilrs's number goes by the device and port.
#[cfg(not(target_os = "linux"))]
pub(super) fn serial(pad: &gilrs::Gamepad) -> String {
    pad.id().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_keep_their_numbers_in_any_order_and_in_another_port() {
        let mut numbers = Numbers::default();
        let mut plug = |serials: [&str; 2]| {
            (0..2).for_each(|id| numbers.disconnect(id));
            (0..2).for_each(|id| numbers.connect(id, [1; 16], serials[id].into()));
            [0, 1].map(|id| numbers.get(id).unwrap() - FIRST)
        };
        assert_eq!(plug(["a", "b"]), [0, 1]);
        assert_eq!(plug(["b", "a"]), [1, 0]);
        assert_eq!(plug(["b", "c"]), [1, 0]);
        numbers.disconnect(1);
        numbers.connect(1, [2; 16], "c".into());
        assert_eq!(numbers.get(1), Some(FIRST + 2));
    }
}
