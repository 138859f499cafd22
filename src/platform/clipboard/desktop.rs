//! The desktop's clipboard. Another program answers for it, and may be slow or stopped, so the game
//! waits only so long for a thread that does the asking.

use std::sync::Mutex;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, TryRecvError};

use super::worker::Worker;
#[cfg(target_os = "linux")]
use crate::platform::x11::selection as system;
use crate::sync::lock;

/// Enough short of half a second to leave time for waking up.
pub(super) const PATIENCE: Duration = Duration::from_millis(450);

pub(super) static READER: Worker = Worker::new();
static WRITER: Worker = Worker::new();
/// The read that took too long, while it goes on.
static OVERDUE: Mutex<Option<Receiver<Option<String>>>> = Mutex::new(None);

pub(super) fn get() -> Option<String> {
    let mut overdue = lock(&OVERDUE);
    // A held Ctrl+V repeats far faster than these waits would end.
    if overdue.as_ref().is_some_and(|read| read.try_recv() == Err(TryRecvError::Empty)) {
        return None;
    }
    let read = READER.start(system::read);
    let answer = read.recv_timeout(PATIENCE);
    *overdue = (answer == Err(RecvTimeoutError::Timeout)).then_some(read);
    answer.ok()?
}

pub(super) fn set(text: &str) {
    let text = text.to_owned();
    *lock(&OVERDUE) = None;
    let _ = WRITER.start(|| system::write(text)).recv_timeout(PATIENCE);
}

/// Keeps what the game has copied on the clipboard after the process ends, if the desktop can.
#[cfg(target_os = "linux")]
pub(in crate::platform) fn hand_over() {
    let _ = READER.start(system::hand_over).recv_timeout(PATIENCE);
}

#[cfg(not(target_os = "linux"))]
pub(super) mod system {
    pub fn read() -> Option<String> {
        arboard::Clipboard::new().ok()?.get_text().ok()
    }

    pub fn write(text: String) {
        // Another program, or a read from one, may have the clipboard open for some seconds.
        for _ in 0..50 {
            let written = arboard::Clipboard::new().and_then(|mut it| it.set_text(&*text));
            if !matches!(written, Err(arboard::Error::ClipboardOccupied)) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
}
