//! Watches one pixel of a compositor's picture, by the `wlr-screencopy` protocol.

use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::run::now;
use crate::support::Wayland;

/// A recent time of the monotonic clock, on the clock of the lines.
fn unix_time(seconds: u32, nanos: u32) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to the live variable that it is given.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    let whole = time.tv_sec as f64 - f64::from(seconds);
    now() - whole - (time.tv_nsec as f64 - f64::from(nanos)) / 1e9
}

/// The colour of the pixel at `x`, `y` in each picture that is composed before `end`, with its time.
pub fn film(socket: &Path, (x, y): (u32, u32), end: f64) -> Vec<(f64, u32)> {
    let (mut client, pixel) = (Wayland::connect(socket), tempfile::tempfile().unwrap());
    pixel.set_len(4).unwrap();
    let [shm, output, copier] =
        [("wl_shm", 1), ("wl_output", 1), ("zwlr_screencopy_manager_v1", 2)]
            .map(|(interface, version)| client.bind(interface, version));
    let (create_pool, create_buffer, capture_region, destroy, copy_with_damage) = (0, 0, 1, 1, 2);
    let (offer, ready, failed, xrgb) = (0, 2, 3, 1);
    let (pool, buffer) = (client.new_id(), client.new_id());
    client.send_with_file(shm, create_pool, &[pool, 4], pixel.try_clone().unwrap());
    client.send(pool, create_buffer, &[buffer, 0, 1, 1, 4, xrgb]);
    let mut pictures = Vec::new();
    while now() < end {
        let frame = client.new_id();
        client.send(copier, capture_region, &[frame, 0, output, x, y, 1, 1]);
        let composed = loop {
            match client.next_event() {
                (object, ..) if object != frame => {}
                (_, opcode, _) if opcode == offer => {
                    client.send(frame, copy_with_damage, &[buffer])
                }
                (_, opcode, time) if opcode == ready => break unix_time(time[1], time[2]),
                (_, opcode, _) => assert_ne!(opcode, failed, "the compositor made no copy"),
            }
        };
        let mut colour = [0; 4];
        pixel.read_exact_at(&mut colour, 0).unwrap();
        pictures.push((composed, u32::from_le_bytes(colour) & 0xff_ffff));
        client.send(frame, destroy, &[]);
    }
    pictures
}
