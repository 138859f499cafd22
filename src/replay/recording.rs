//! A recording in memory, checked from end to end.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::RecordingError;
use super::format::{Decoder, Record, read_block, read_header};
use crate::{Event, Step, Time};

/// All that a game took from its queue, ready to play. Clones share their memory.
///
/// It is checked as it is read, so playing it cannot fail.
#[derive(Clone)]
pub struct Recording {
    bytes: Arc<Vec<u8>>,
    seed: u64,
    ticks: u64,
    duration: Duration,
    complete: bool,
}

impl Recording {
    /// Reads a file. One that was cut short plays as far as it goes.
    pub fn open(path: impl AsRef<Path>) -> Result<Recording, RecordingError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|cause| RecordingError::io(Some(path), cause))?;
        Recording::read(&mut BufReader::new(file)).map_err(|error| match error {
            RecordingError::Io { cause, .. } => {
                RecordingError::Io { path: Some(path.to_owned()), cause }
            }
            error => error,
        })
    }

    /// As [`open`](Self::open), from the bytes of a file: `include_bytes!`, or a download.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Recording, RecordingError> {
        Recording::read(&mut bytes)
    }

    /// Checks each block before it reads the next, so junk is refused where it starts.
    fn read(from: &mut dyn Read) -> Result<Recording, RecordingError> {
        let (mut bytes, mut decoder) = (read_header(from)?, Decoder::new());
        let (mut seed, mut ticks, mut complete) = (None, 0, false);
        let (mut time, mut duration) = (Time::ZERO, Duration::ZERO);
        while read_block(from, &mut bytes, &decoder)? {
            while let Some(record) = decoder.next(&bytes)? {
                if complete || seed.is_some() == matches!(record, Record::Seed(_)) {
                    return Err(decoder.damaged("holds a record that is out of place"));
                }
                match record {
                    Record::Seed(value) => seed = Some(value),
                    Record::Jump(to) => time = to,
                    Record::Step(Step::Event(at, event)) => {
                        ticks += u64::from(matches!(event, Event::Tick(_)));
                        duration = duration.saturating_add(at - time);
                        time = time.max(at);
                    }
                    Record::Step(_) | Record::Unknown => {}
                    Record::End => complete = true,
                }
            }
        }
        let seed = seed.ok_or_else(|| decoder.damaged("is cut short, and nothing comes before"))?;
        bytes.shrink_to_fit();
        Ok(Recording { bytes: bytes.into(), seed, ticks, duration, complete })
    }

    /// Writes a new file. It fails if the file exists; to replace one, write
    /// [`as_bytes`](Self::as_bytes) yourself.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RecordingError> {
        let path = path.as_ref();
        let written = File::create_new(path).and_then(|mut file| {
            // Half a file would be in the way of another try.
            file.write_all(&self.bytes).inspect_err(|_| drop(std::fs::remove_file(path)))
        });
        written.map_err(|cause| RecordingError::io(Some(path), cause))
    }

    /// The bytes of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number that the game gave its recorder.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many [`Event::Tick`]s it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How long it plays at normal speed.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// False if it was cut short, as by a kill or a full disk.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("seed", &self.seed)
            .field("ticks", &self.ticks)
            .field("duration", &self.duration)
            .field("complete", &self.complete)
            .finish_non_exhaustive()
    }
}
