//! A bad network on loopback: 100 ms of round trip, 15 ms of jitter each way, and 5% loss.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub struct Relay {
    /// For each side, the port that it is to listen on, and its `--peer`.
    pub sides: [(u16, SocketAddr); 2],
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Relay {
    pub fn start(seed: u64) -> Relay {
        let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let sides = sockets.each_ref().map(|socket| {
            let address = socket.local_addr().unwrap();
            socket.set_nonblocking(true).unwrap();
            (free_port(address.port()), address)
        });
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = std::thread::spawn(move || carry(&sockets, seed, &stopped));
        Relay { sides, stop, thread: Some(thread) }
    }
}

/// A port below those that the system hands out, so that nobody is given it before the game binds it.
fn free_port(seed: u16) -> u16 {
    let mut ports = (0..100).map(|n| 1024 + (seed % 30_000) + n * 7);
    ports.find(|&port| UdpSocket::bind(("127.0.0.1", port)).is_ok()).expect("no port is free")
}

/// It sends to a side only once it has heard from it. Junk goes along with some packets.
fn carry(sockets: &[UdpSocket; 2], seed: u64, stop: &AtomicBool) {
    let (mut random, mut buffer) = (fastrand::Rng::with_seed(seed), [0; 2048]);
    let (mut addresses, mut flying) = ([None; 2], Vec::<(Instant, usize, Vec<u8>)>::new());
    while !stop.load(Relaxed) {
        for (from, socket) in sockets.iter().enumerate() {
            while let Ok((length, address)) = socket.recv_from(&mut buffer) {
                addresses[from] = Some(address);
                let due = Instant::now() + Duration::from_millis(random.u64(35..=65));
                let packet = &mut buffer[..length];
                if random.f64() >= 0.05 {
                    flying.push((due, 1 - from, packet.to_vec()));
                }
                if random.f64() < 0.1 {
                    packet[random.usize(..length)] ^= random.u8(1..);
                    flying.push((Instant::now(), 1 - from, packet.to_vec()));
                }
            }
        }
        for (_, to, packet) in flying.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            if let Some(address) = addresses[to] {
                sockets[to].send_to(&packet, address).unwrap();
            }
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
