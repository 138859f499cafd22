//! The desktop's clipboard. Another program answers for it, and may be slow or stopped, so the game
//! waits only so long for a thread that does the asking.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, TryRecvError};

use super::worker::Worker;
#[cfg(target_os = "linux")]
use crate::platform::x11::selection as system;
use crate::sync::lock;

/// Enough short of half a second to leave time for waking up.
pub(super) const PATIENCE: Duration = Duration::from_millis(450);
/// For this long a late answer serves the player's next try, or a slow owner could never be pasted.
const FRESH: Duration = Duration::from_secs(3);

/// The text, and when it came.
type Answer = (Option<String>, Instant);

pub(super) static READER: Worker = Worker::new();
static WRITER: Worker = Worker::new();
/// The read that took too long.
static OVERDUE: Mutex<Option<Receiver<Answer>>> = Mutex::new(None);

pub(super) fn get() -> Option<String> {
    let mut overdue = lock(&OVERDUE);
    match overdue.as_ref().map(Receiver::try_recv) {
        // A held Ctrl+V repeats far faster than these waits would end.
        Some(Err(TryRecvError::Empty)) => return None,
        Some(Ok((Some(text), ended))) if ended.elapsed() < FRESH => return Some(text),
        _ => {}
    }
    let read = READER.start(|| (system::read(), Instant::now()));
    let answer = read.recv_timeout(PATIENCE);
    *overdue = (answer == Err(RecvTimeoutError::Timeout)).then_some(read);
    answer.ok()?.0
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
