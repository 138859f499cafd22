//! Xorg with a screen that is only memory, and `inputtest` devices that a test drives by a socket.

use crate::support::{Desktop, Program, Session, example, wait_for};
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

const SCREEN: (i32, i32) = (1024, 768);

/// The axes of every device.
pub const X: usize = 0;
pub const Y: usize = 1;
pub const SCROLL_RIGHT: usize = 2;
pub const SCROLL_DOWN: usize = 3;
pub const PRESSURE: usize = 4;
/// Units of scrolling in a notch.
pub const NOTCH: f64 = 120.0;

const DEVICES: [(&str, &str, &str); 4] = [
    ("keys", "Keyboard", "CoreKeyboard"),
    ("pad", "Pointer", "CorePointer"),
    ("screen", "Touch", "SendCoreEvents"),
    ("pen", "PointerAbsoluteProximity", "SendCoreEvents"),
];

pub struct Rig {
    pub user: Session,
    pub touchpad: Device,
    pub touch_screen: Device,
    pub pen: Device,
    _keyboard: Device,
    _folder: tempfile::TempDir,
}

fn config(folder: &Path) -> String {
    let section = |kind: &str, body: &str| format!("Section \"{kind}\"\n{body}\nEndSection\n");
    let option = |name: &str, value: &str| format!("Option \"{name}\" \"{value}\"\n");
    let (width, height) = SCREEN;
    let mut layout = "Identifier \"all\"\nScreen \"memory\"\n".to_owned();
    let mut text = section(
        "ServerFlags",
        &["AutoAddDevices", "AutoAddGPU"].map(|name| option(name, "off")).concat(),
    );
    text += &section("Device", "Identifier \"card\"\nDriver \"dummy\"\nVideoRam 16384");
    text += &section(
        "Screen",
        &format!(
            "Identifier \"memory\"\nDevice \"card\"\nDefaultDepth 24\n\
             SubSection \"Display\"\nVirtual {width} {height}\nEndSubSection"
        ),
    );
    for (name, kind, role) in DEVICES {
        let options = [
            option("SocketPath", folder.join(name).to_str().unwrap()),
            option("DeviceType", kind),
            option("PointerHasPressure", &(name == "pen").to_string()),
            option("AccelerationScheme", "none"),
        ];
        let body = format!("Identifier \"{name}\"\nDriver \"inputtest\"\n{}", options.concat());
        text += &section("InputDevice", &body);
        layout += &format!("InputDevice \"{name}\" \"{role}\"\n");
    }
    text + &section("ServerLayout", &layout)
}

impl Rig {
    /// Runs an example or a fixture under openbox.
    pub fn start(name: &str, arguments: &[&str]) -> Rig {
        let mut program = Command::new(example(name, &[]));
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("test.conf"), config(folder.path())).unwrap();
        // Xorg falls back on the system's folder of settings unless this one has a file.
        std::fs::create_dir(folder.path().join("more")).unwrap();
        std::fs::write(folder.path().join("more/empty.conf"), "").unwrap();
        let server = Program::start(
            Command::new("/usr/lib/xorg/Xorg")
                .current_dir(&folder)
                .args(["-config", "test.conf", "-configdir", "more", "-logfile", "log"])
                .args(["-novtswitch", "-sharevts"])
                .args(Desktop::SERVER_OPTIONS),
        );
        let desktop = Desktop::on(server).with_openbox();
        let [_keyboard, touchpad, touch_screen, pen] =
            DEVICES.map(|(name, ..)| Device::open(&folder.path().join(name)));
        let user = Session::start(desktop, program.args(arguments), name);
        Rig { user, touchpad, touch_screen, pen, _keyboard, _folder: folder }
    }

    /// The axes of a touch screen or a pen for the middle of a pixel of the window.
    pub fn at(&self, x: i32, y: i32) -> [(usize, f64); 2] {
        let area = self.user.area();
        let axis = |pixel: i32, side: i32| (f64::from(pixel) + 0.5) * 65_536.0 / f64::from(side);
        [(X, axis(area.x + x, SCREEN.0)), (Y, axis(area.y + y, SCREEN.1))]
    }
}

/// XInput's own numbers.
#[derive(Clone, Copy)]
pub enum Phase {
    Begin = 18,
    Move = 19,
    End = 20,
}

/// Each call returns once the server has dealt with the event. The messages are those of the
/// driver's `xf86-input-inputtest-protocol.h`.
pub struct Device(UnixStream);

impl Device {
    fn open(path: &Path) -> Device {
        let device = Device(wait_for("the device's socket", || UnixStream::connect(path).ok()));
        device.0.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        device.write(0, &[1u16, 1].map(u16::to_ne_bytes).concat());
        (&device.0).read_exact(&mut [0; 12]).unwrap();
        device
    }

    fn write(&self, kind: u32, body: &[u8]) {
        let header = [8 + body.len() as u32, kind].map(u32::to_ne_bytes).concat();
        (&self.0).write_all(&[&header, body].concat()).unwrap();
    }

    fn send(&self, kind: u32, words: &[u32], axes: &[(usize, f64)]) {
        // The second half is for values before acceleration.
        let (mut mask, mut values) = (0u64, [0.0f64; 128]);
        for &(axis, value) in axes {
            (mask, values[axis]) = (mask | 1 << axis, value);
        }
        let mut body: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
        body.extend([&[0; 4][..], &mask.to_le_bytes(), &[0; 4]].concat());
        body.extend(values.iter().flat_map(|value| value.to_ne_bytes()));
        self.write(kind, &body);
        self.write(1, &[]);
        (&self.0).read_exact(&mut [0; 8]).unwrap();
    }

    pub fn move_by(&self, axes: &[(usize, f64)]) {
        self.send(2, &[0, 0], axes);
    }

    pub fn move_to(&self, axes: &[(usize, f64)]) {
        self.send(2, &[1, 0], axes);
    }

    pub fn come_near(&self, axes: &[(usize, f64)]) {
        self.send(3, &[1, 0], axes);
    }

    pub fn button(&self, number: u32, down: bool) {
        self.send(4, &[0, number, down.into(), 0], &[]);
    }

    pub fn touch(&self, finger: u32, phase: Phase, axes: &[(usize, f64)]) {
        self.send(6, &[finger, phase as u32], axes);
    }
}
