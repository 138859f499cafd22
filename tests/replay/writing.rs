//! Files, slow and full disks, panics and size.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Instant;

use allegretto::replay::RecordingError;

use super::*;

/// Takes as many bytes as it has `room` for.
#[derive(Clone)]
struct Disk {
    bytes: Arc<Mutex<Vec<u8>>>,
    room: usize,
}

impl Disk {
    fn new(room: usize) -> Disk {
        Disk { bytes: Arc::default(), room }
    }

    fn recording(&self) -> Option<Recording> {
        Recording::from_bytes(&self.bytes.lock().unwrap()).ok()
    }
}

impl Write for Disk {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap();
        let fits = new.len().min(self.room - bytes.len());
        bytes.extend(&new[..fits]);
        if fits == 0 { Err(ErrorKind::StorageFull.into()) } else { Ok(fits) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < ms(30_000), "gave up waiting");
        std::thread::sleep(ms(2));
    }
}

#[test]
fn a_file_is_replaced_only_when_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rec");
    let (mut events, _) = ticking();
    let recorder = Recorder::create(&mut events, &path, 1).unwrap();
    brief(&mut events, ms(30));
    recorder.finish().unwrap();

    let refusals =
        [Recorder::create(&mut events, &path, 2).err(), record(|_| {}).save(&path).err()];
    for refusal in refusals.map(Option::unwrap) {
        assert!(refusal.to_string().contains("run.rec"), "{refusal}");
        assert!(
            matches!(refusal, RecordingError::Io { cause, .. } if cause.kind() == ErrorKind::AlreadyExists)
        );
    }
    let first = Recording::open(&path).unwrap();
    assert_eq!((first.seed(), first.ticks(), first.is_complete()), (1, 3, true));

    drop(Recorder::overwrite(&mut events, &path, 3).unwrap());
    assert_eq!(Recording::open(&path).unwrap().seed(), 3);
    first.save(folder.path().join("copy")).unwrap();
    assert_eq!(Recording::open(folder.path().join("copy")).unwrap().as_bytes(), first.as_bytes());
}

#[test]
fn the_last_event_is_written_though_none_follows() {
    let ((mut events, _), disk) = (ticking(), Disk::new(usize::MAX));
    let _recorder = Recorder::to_writer(&mut events, disk.clone(), 0).unwrap();
    for ticks in 1..4 {
        brief(&mut events, ms(10));
        eventually(|| disk.recording().is_some_and(|so_far| so_far.ticks() == ticks));
    }
}

#[test]
fn a_stuck_disk_does_not_stall_the_game() {
    struct Stuck(mpsc::Receiver<()>, Disk);
    impl Write for Stuck {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            assert_eq!(self.0.recv_timeout(ms(60_000)), Err(mpsc::RecvTimeoutError::Disconnected));
            self.1.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let ((mut events, _), disk, (hold, held)) = (ticking(), Disk::new(usize::MAX), mpsc::channel());
    let recorder = Recorder::to_writer(&mut events, Stuck(held, disk.clone()), 0).unwrap();
    brief(&mut events, ms(500_000));
    assert!(disk.recording().is_none());
    drop(hold);
    recorder.finish().unwrap();
    assert_eq!(disk.recording().unwrap().ticks(), 50_000);
}

#[test]
fn a_full_disk_is_reported_and_the_game_goes_on() {
    let ((mut events, _), disk) = (ticking(), Disk::new(1000));
    let recorder = Recorder::to_writer(&mut events, disk.clone(), 0).unwrap();
    brief(&mut events, ms(100));
    eventually(|| disk.recording().is_some_and(|so_far| so_far.ticks() == 10));
    brief(&mut events, ms(9900));
    eventually(|| recorder.error().is_some());
    assert_eq!(brief(&mut events, ms(10)), "t1001");
    let error = recorder.finish().unwrap_err();
    assert!(
        matches!(error, RecordingError::Io { cause, .. } if cause.kind() == ErrorKind::StorageFull)
    );
    assert!(disk.recording().is_some_and(|rest| rest.ticks() >= 10 && !rest.is_complete()));
}

#[test]
fn a_panic_loses_nothing_even_if_nothing_is_dropped() {
    for aborts in [false, true] {
        let disk = Disk::new(usize::MAX);
        let crash = std::panic::catch_unwind(|| {
            let (mut events, _) = ticking();
            let recorder = Recorder::to_writer(&mut events, disk.clone(), 0).unwrap();
            // Once the writer is past its start, it takes its time.
            eventually(|| disk.recording().is_some());
            std::thread::sleep(ms(10));
            brief(&mut events, ms(70));
            if aborts {
                std::mem::forget((recorder, events));
            }
            panic!("the game's own bug");
        });
        let recording = disk.recording().unwrap();
        assert_eq!(
            (crash.is_err(), recording.ticks(), recording.is_complete()),
            (true, 7, !aborts)
        );
    }
}

#[test]
fn an_idle_hour_takes_under_a_megabyte() {
    let recording = record(|events| {
        events.clock().start(Rate::hz(60).unwrap());
        (0..216_000).for_each(|_| _ = block_on(events.next()));
    });
    assert_eq!((recording.ticks(), recording.duration()), (216_000, ms(3_600_000)));
    // In real time, a file also gets up to ten block headers a second.
    let size = recording.as_bytes().len() + 3600 * 10 * 8;
    assert!(size < 730_000, "{size} bytes");
}
