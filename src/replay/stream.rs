//! The thread that writes a recording, so that no disk can stall the game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::tape::Tape;
use super::{RecordingError, rescue};

/// How long records gather before they are written: what a kill can lose.
const GATHER: Duration = Duration::from_millis(100);
const MAX_WAITING: usize = 64 << 20;

/// The place of a [`Recorder`](super::Recorder) that writes as it goes, ten times a second.
pub struct Stream {
    tape: Arc<Tape>,
    thread: Option<JoinHandle<()>>,
}

impl Stream {
    pub(super) fn start(
        mut writer: Box<dyn Write + Send>,
        path: Option<PathBuf>,
        seed: u64,
    ) -> Result<Stream, RecordingError> {
        let tape = Arc::new(Tape::new(seed, MAX_WAITING));
        let shared = tape.clone();
        let thread =
            std::thread::Builder::new().name("allegretto-record".into()).spawn(move || {
                if let Err(cause) = write(&shared, &mut writer) {
                    shared.lock().fail(RecordingError::io(path.as_deref(), cause));
                }
                shared.lock().closed = true;
                shared.changed.notify_all();
            });
        let thread = thread.map_err(|cause| RecordingError::io(None, cause))?;
        rescue::on_panic(&tape);
        Ok(Stream { tape, thread: Some(thread) })
    }

    pub(super) fn tape(&self) -> Arc<Tape> {
        self.tape.clone()
    }

    /// Gives an error only the first time.
    pub(super) fn close(&mut self) -> Result<(), RecordingError> {
        let Some(thread) = self.thread.take() else {
            return Ok(());
        };
        self.tape.end();
        if thread.join().is_err() {
            return Err(RecordingError::io(None, io::Error::other("its writer panicked")));
        }
        self.tape.lock().error.clone().map_or(Ok(()), Err)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Err(error) = self.close() {
            macroquad::logging::error!("{}", error);
        }
    }
}

fn write(tape: &Tape, writer: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    loop {
        let mut reel = tape.lock();
        if reel.encoder.waiting() == 0 {
            reel.hurry = false;
            tape.changed.notify_all();
            if reel.ended {
                return Ok(());
            }
        }
        let idle = tape
            .changed
            .wait_while(reel, |reel| reel.encoder.waiting() == 0 && !reel.ended && !reel.hurry);
        let reel = idle.unwrap_or_else(PoisonError::into_inner);
        let gather =
            tape.changed.wait_timeout_while(reel, GATHER, |reel| !reel.ended && !reel.hurry);
        let (mut reel, _) = gather.unwrap_or_else(PoisonError::into_inner);
        reel.encoder.take(&mut buffer);
        drop(reel);
        writer.write_all(&buffer)?;
        writer.flush()?;
    }
}
