//! The thread that writes a recording, so that no disk can stall the game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::log::SharedLog;
use super::{RecordingError, panic_hook};

/// How long records gather before they are written: what a kill can lose.
const GATHER: Duration = Duration::from_millis(100);
const MAX_WAITING: usize = 64 << 20;

/// Where a [`Recorder`](super::Recorder) writes as it goes, ten times a second.
pub struct Stream {
    pub(super) shared: Arc<SharedLog>,
    thread: Option<JoinHandle<()>>,
}

impl Stream {
    pub(super) fn start(
        mut writer: Box<dyn Write + Send>,
        path: Option<PathBuf>,
        seed: u64,
    ) -> Result<Stream, RecordingError> {
        let log = Arc::new(SharedLog::new(seed, MAX_WAITING));
        let shared = log.clone();
        let thread =
            std::thread::Builder::new().name("allegretto-record".into()).spawn(move || {
                let run = std::panic::AssertUnwindSafe(|| write(&shared, &mut writer));
                let panicked = |_| Err(io::Error::other("its writer panicked"));
                if let Err(cause) = std::panic::catch_unwind(run).unwrap_or_else(panicked) {
                    shared.lock().fail(RecordingError::io(path.as_deref(), cause));
                }
                shared.lock().closed = true;
                shared.changed.notify_all();
            });
        let thread = thread.map_err(|cause| RecordingError::io(None, cause))?;
        panic_hook::on_panic(&log);
        Ok(Stream { shared: log, thread: Some(thread) })
    }

    /// Gives an error only the first time.
    pub(super) fn close(&mut self) -> Result<(), RecordingError> {
        let Some(thread) = self.thread.take() else {
            return Ok(());
        };
        self.shared.end();
        let _ = thread.join();
        self.shared.lock().error.clone().map_or(Ok(()), Err)
    }
}

impl std::fmt::Debug for Stream {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Err(error) = self.close() {
            // `eprintln` would panic if the terminal has gone.
            let _ = writeln!(io::stderr(), "allegretto: {error}");
        }
    }
}

fn write(shared: &SharedLog, writer: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    loop {
        let mut log = shared.lock();
        if log.encoder.waiting() == 0 {
            log.hurry = false;
            shared.changed.notify_all();
            if log.ended {
                return Ok(());
            }
        }
        let idle = shared
            .changed
            .wait_while(log, |log| log.encoder.waiting() == 0 && !log.ended && !log.hurry);
        let log = idle.unwrap_or_else(PoisonError::into_inner);
        let gather = shared.changed.wait_timeout_while(log, GATHER, |log| !log.ended && !log.hurry);
        let (mut log, _) = gather.unwrap_or_else(PoisonError::into_inner);
        log.encoder.take(&mut buffer);
        drop(log);
        writer.write_all(&buffer)?;
        writer.flush()?;
    }
}
