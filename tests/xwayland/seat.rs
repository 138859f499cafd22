//! A Wayland client that is the compositor's keyboard and mouse, by the `virtual-keyboard` and
//! `wlr-virtual-pointer` protocols. Each call returns once the compositor has dealt with it.

use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;
use x11rb::rust_connection::{DefaultStream, Stream};

const DISPLAY: u32 = 1;

pub struct Seat {
    socket: UnixStream,
    last_id: u32,
    keyboard: u32,
    pointer: u32,
    started: Instant,
}

fn message(object: u32, opcode: u32, words: &[u32]) -> Vec<u8> {
    let header = [object, (8 + 4 * words.len() as u32) << 16 | opcode];
    header.iter().chain(words).flat_map(|word| word.to_ne_bytes()).collect()
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.chunks_exact(4).map(|word| u32::from_ne_bytes(word.try_into().unwrap())).collect()
}

/// Wayland's numbers with eight bits of fraction.
fn fixed(number: f64) -> u32 {
    (number * 256.0) as i32 as u32
}

impl Seat {
    pub fn connect(path: &Path) -> Seat {
        let socket = UnixStream::connect(path).unwrap();
        socket.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        let started = Instant::now();
        let mut seat = Seat { socket, last_id: DISPLAY, keyboard: 0, pointer: 0, started };
        let registry = seat.create(DISPLAY, 1, &[]);
        let globals = seat.round_trip();
        let [input, keyboards, pointers] =
            ["wl_seat", "zwp_virtual_keyboard_manager_v1", "zwlr_virtual_pointer_manager_v1"].map(
                |name| {
                    let named =
                        |body: &&Vec<u8>| body[8..].starts_with(format!("{name}\0").as_bytes());
                    // A request to bind repeats the announcement, with the version that we want.
                    let mut global = words(globals.iter().find(named).expect(name));
                    *global.last_mut().unwrap() = 1;
                    seat.create(registry, 0, &global)
                },
            );
        seat.keyboard = seat.create(keyboards, 0, &[input]);
        seat.pointer = seat.create(pointers, 0, &[input]);
        seat.set_layout("us");
        seat
    }

    fn send(&mut self, object: u32, opcode: u32, words: &[u32]) {
        self.socket.write_all(&message(object, opcode, words)).unwrap();
    }

    /// Sends a request whose last argument is a new object.
    fn create(&mut self, object: u32, opcode: u32, words: &[u32]) -> u32 {
        self.last_id += 1;
        self.send(object, opcode, &[words, &[self.last_id]].concat());
        self.last_id
    }

    /// Gives the bodies of the events that came meanwhile.
    fn round_trip(&mut self) -> Vec<Vec<u8>> {
        let (done, mut bodies) = (self.create(DISPLAY, 0, &[]), Vec::new());
        loop {
            let mut header = [0; 8];
            self.socket.read_exact(&mut header).unwrap();
            let [object, code] = words(&header)[..] else { unreachable!() };
            let mut body = vec![0; (code >> 16) as usize - 8];
            self.socket.read_exact(&mut body).unwrap();
            assert!((object, code as u16) != (DISPLAY, 0), "{}", String::from_utf8_lossy(&body));
            if object == done {
                return bodies;
            }
            bodies.push(body);
        }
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
        // The standard library cannot send a file descriptor, but x11rb's stream can.
        let (stream, _) =
            DefaultStream::from_unix_stream(self.socket.try_clone().unwrap()).unwrap();
        self.socket.set_nonblocking(false).unwrap();
        let request = message(self.keyboard, 0, &[1, keymap.len() as u32]);
        stream.write(&request, &mut vec![OwnedFd::from(file)]).unwrap();
        self.round_trip();
    }

    /// By the kernel's code. A virtual keyboard states its own modifiers; this one has only Shift.
    pub fn key(&mut self, code: u32, down: bool) {
        self.send(self.keyboard, 1, &[self.time(), code, down.into()]);
        if [42, 54].contains(&code) {
            self.send(self.keyboard, 2, &[down.into(), 0, 0, 0]);
        }
        self.round_trip();
    }

    fn point(&mut self, opcode: u32, words: &[u32]) {
        self.send(self.pointer, opcode, &[&[self.time()], words].concat());
        self.send(self.pointer, 4, &[]);
        self.round_trip();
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
