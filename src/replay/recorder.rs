//! Starting, pausing and ending a recording.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::log::SharedLog;
use super::{Recording, RecordingError, Stream};
use crate::{Events, InputState};

/// Records all that a game takes from its queue, except redraws, until it is
/// finished or dropped. `To` is where the bytes go: a [`Stream`] or [`Memory`].
///
/// The `seed` of each constructor is stored for [`Recording::seed`].
#[must_use = "a recording ends when its recorder is dropped"]
pub struct Recorder<To = Stream> {
    shared: Arc<SharedLog>,
    /// While paused, the state that the recording has come to.
    paused_at: Option<Box<InputState>>,
    to: To,
}

/// Where a [`Recorder`] writes if it uses no file and no thread.
#[derive(Debug)]
pub struct Memory(());

impl Recorder<Memory> {
    /// Starts recording into memory. This works in a browser too.
    pub fn in_memory<U>(events: &mut Events<U>, seed: u64) -> Self {
        Recorder::start(events, SharedLog::new(seed, usize::MAX).into(), Memory(()))
    }

    /// Ends the recording.
    pub fn finish(self) -> Recording {
        let mut bytes = Vec::new();
        self.shared.end();
        self.shared.lock().encoder.take(&mut bytes);
        Recording::from_bytes(&bytes).expect("the reader takes all that the writer makes")
    }
}

impl Recorder<Stream> {
    /// Starts recording into a new file. It fails if the file exists.
    pub fn create<U>(
        events: &mut Events<U>,
        path: impl AsRef<Path>,
        seed: u64,
    ) -> Result<Self, RecordingError> {
        Recorder::to_file(events, path.as_ref(), File::create_new(&path), seed)
    }

    /// As [`create`](Self::create), but replaces a file that exists.
    pub fn overwrite<U>(
        events: &mut Events<U>,
        path: impl AsRef<Path>,
        seed: u64,
    ) -> Result<Self, RecordingError> {
        Recorder::to_file(events, path.as_ref(), File::create(&path), seed)
    }

    /// Starts recording into any writer, which is used on a thread of its own.
    pub fn to_writer<U>(
        events: &mut Events<U>,
        writer: impl Write + Send + 'static,
        seed: u64,
    ) -> Result<Self, RecordingError> {
        let stream = Stream::start(Box::new(writer), None, seed)?;
        Ok(Recorder::start(events, stream.shared.clone(), stream))
    }

    fn to_file<U>(
        events: &mut Events<U>,
        path: &Path,
        file: std::io::Result<File>,
        seed: u64,
    ) -> Result<Self, RecordingError> {
        let file = file.map_err(|cause| RecordingError::io(Some(path), cause))?;
        let stream = Stream::start(Box::new(file), Some(path.to_owned()), seed)?;
        Ok(Recorder::start(events, stream.shared.clone(), stream))
    }

    /// Ends the recording, and waits until the rest is written. Dropping the recorder does the same,
    /// and prints any error to standard error.
    pub fn finish(mut self) -> Result<(), RecordingError> {
        self.to.close()
    }
}

impl<To> std::fmt::Debug for Recorder<To> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("paused", &self.is_paused()).finish_non_exhaustive()
    }
}

impl<To> Recorder<To> {
    fn start<U>(events: &mut Events<U>, shared: Arc<SharedLog>, to: To) -> Self {
        let watched = shared.clone();
        events.observe(move |step| watched.step(step));
        let mut recorder = Recorder { shared, paused_at: Some(Box::default()), to };
        recorder.resume(events);
        recorder
    }

    /// Records nothing until [`resume`](Self::resume), as in a pause menu.
    pub fn pause<U>(&mut self, events: &mut Events<U>) {
        self.paused_at.get_or_insert_with(|| events.input().clone().into());
        self.shared.lock().paused = true;
    }

    /// Goes on, with the input state as it is now. A replay does not wait through the gap, and gets
    /// a forced release of all that went up in it.
    pub fn resume<U>(&mut self, events: &mut Events<U>) {
        let Some(before) = self.paused_at.take() else {
            return;
        };
        let snapshot = events.recording_starts();
        // A replay's times are not those of the queue's clock.
        let now = if events.is_playing() { events.time() } else { events.now() };
        let releases = before.releases().filter(|release| !events.input().admits(release));
        self.shared.lock().resume(now, releases, snapshot);
        self.shared.changed.notify_all();
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// Why the recording has stopped by itself, if it has: a full disk, say. The game goes on, and
    /// what was written still plays.
    pub fn error(&self) -> Option<RecordingError> {
        self.shared.lock().error.clone()
    }
}

impl<To> Drop for Recorder<To> {
    fn drop(&mut self) {
        self.shared.end();
    }
}
