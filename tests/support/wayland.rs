//! A Wayland client on the bare wire. A message is its object, its length and opcode, and its
//! arguments.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;
use x11rb::rust_connection::{DefaultStream, Stream};

const DISPLAY: u32 = 1;

pub struct Wayland {
    socket: UnixStream,
    last_id: u32,
    registry: u32,
    globals: Vec<Vec<u32>>,
}

fn message(object: u32, opcode: u32, words: &[u32]) -> Vec<u8> {
    let header = [object, (8 + 4 * words.len() as u32) << 16 | opcode];
    bytes(&[&header, words].concat())
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

impl Wayland {
    pub fn connect(path: &Path) -> Wayland {
        let socket = UnixStream::connect(path).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let mut client = Wayland { socket, last_id: DISPLAY, registry: 0, globals: Vec::new() };
        client.registry = client.create(DISPLAY, 1, &[]);
        client.globals = client.round_trip();
        client
    }

    pub fn bind(&mut self, interface: &str, version: u32) -> u32 {
        let name = format!("{interface}\0");
        let named = |global: &&Vec<u32>| bytes(&global[2..]).starts_with(name.as_bytes());
        // A request to bind repeats the announcement, with the version that we want.
        let mut global = self.globals.iter().find(named).expect(interface).clone();
        *global.last_mut().unwrap() = version;
        self.create(self.registry, 0, &global)
    }

    pub fn send(&mut self, object: u32, opcode: u32, words: &[u32]) {
        self.socket.write_all(&message(object, opcode, words)).unwrap();
    }

    pub fn send_with_file(&mut self, object: u32, opcode: u32, words: &[u32], file: File) {
        // The standard library cannot send a file descriptor, but x11rb's stream can.
        let (stream, _) =
            DefaultStream::from_unix_stream(self.socket.try_clone().unwrap()).unwrap();
        self.socket.set_nonblocking(false).unwrap();
        stream.write(&message(object, opcode, words), &mut vec![file.into()]).unwrap();
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Sends a request whose last argument is a new object.
    pub fn create(&mut self, object: u32, opcode: u32, words: &[u32]) -> u32 {
        let id = self.new_id();
        self.send(object, opcode, &[words, &[id]].concat());
        id
    }

    fn read(&mut self, count: usize) -> Vec<u32> {
        let mut bytes = vec![0; 4 * count];
        self.socket.read_exact(&mut bytes).unwrap();
        bytes.chunks_exact(4).map(|word| u32::from_ne_bytes(word.try_into().unwrap())).collect()
    }

    /// Waits for an event, and gives its object, opcode and arguments.
    pub fn next_event(&mut self) -> (u32, u32, Vec<u32>) {
        let [object, code] = self.read(2)[..] else { unreachable!() };
        let (opcode, words) = (code & 0xffff, self.read((code >> 18) as usize - 2));
        assert!((object, opcode) != (DISPLAY, 0), "{}", String::from_utf8_lossy(&bytes(&words)));
        (object, opcode, words)
    }

    /// Waits until the compositor has dealt with all that was sent, and gives the arguments of the
    /// events that came meanwhile.
    pub fn round_trip(&mut self) -> Vec<Vec<u32>> {
        let done = self.create(DISPLAY, 0, &[]);
        let events = std::iter::repeat_with(|| self.next_event());
        events.take_while(|event| event.0 != done).map(|(_, _, words)| words).collect()
    }
}
