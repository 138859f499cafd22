//! A Wayland client that is the compositor's keyboard and mouse, by the `virtual-keyboard` and
//! `wlr-virtual-pointer` protocols. Each call returns once the compositor has dealt with it.

use crate::support::Wayland;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

pub struct Seat {
    client: Wayland,
    keyboard: u32,
    pointer: u32,
    started: Instant,
}

/// Wayland's numbers with eight bits of fraction.
fn fixed(number: f64) -> u32 {
    (number * 256.0) as i32 as u32
}

impl Seat {
    pub fn connect(path: &Path) -> Seat {
        let mut client = Wayland::connect(path);
        let input = client.bind("wl_seat", 1);
        let [keyboard, pointer] =
            ["zwp_virtual_keyboard_manager_v1", "zwlr_virtual_pointer_manager_v1"].map(|manager| {
                let manager = client.bind(manager, 1);
                client.create(manager, 0, &[input])
            });
        let mut seat = Seat { client, keyboard, pointer, started: Instant::now() };
        seat.set_layout("us");
        seat
    }

    fn time(&self) -> u32 {
        self.started.elapsed().as_millis() as u32
    }

    pub fn set_layout(&mut self, layout: &str) {
        let keymap = format!(
            "xkb_keymap {{ xkb_keycodes {{ include \"evdev\" }}; xkb_types {{ include \"complete\" }};
             xkb_compat {{ include \"complete\" }}; xkb_symbols {{ include \"pc+{layout}\" }}; }};\0"
        );
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(keymap.as_bytes()).unwrap();
        self.client.send_with_file(self.keyboard, 0, &[1, keymap.len() as u32], file);
        self.client.round_trip();
    }

    /// By the kernel's code. A virtual keyboard states its own modifiers; this one has only Shift.
    pub fn key(&mut self, code: u32, down: bool) {
        self.client.send(self.keyboard, 1, &[self.time(), code, down.into()]);
        if [42, 54].contains(&code) {
            self.client.send(self.keyboard, 2, &[down.into(), 0, 0, 0]);
        }
        self.client.round_trip();
    }

    fn point(&mut self, opcode: u32, words: &[u32]) {
        self.client.send(self.pointer, opcode, &[&[self.time()], words].concat());
        self.client.send(self.pointer, 4, &[]);
        self.client.round_trip();
    }

    pub fn move_by(&mut self, dx: i32, dy: i32) {
        self.point(0, &[dx, dy].map(|by| fixed(by.into())));
    }

    pub fn move_to(&mut self, (x, y): (i32, i32), (width, height): (u32, u32)) {
        self.point(1, &[x as u32, y as u32, width, height]);
    }

    /// By the kernel's code.
    pub fn button(&mut self, code: u32, down: bool) {
        self.point(2, &[code, down.into()]);
    }

    /// Axis 0 turns down, and axis 1 right.
    pub fn notch(&mut self, axis: u32, sign: i32) {
        self.point(7, &[axis, fixed(15.0 * f64::from(sign)), sign as u32]);
    }

    /// Scrolls down by pixels, as a touchpad does.
    pub fn scroll(&mut self, pixels: f64) {
        self.point(3, &[0, fixed(pixels)]);
    }
}
