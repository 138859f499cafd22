//! The header, and the checksummed blocks that let a file which was cut short still play.

use std::io::{self, Read};

use super::records::{Context, Record};
use super::wire::{In, Out};
use crate::replay::RecordingError;

const MAGIC: [u8; 8] = *b"\x89ALGR\r\n\x1a";
pub(in crate::replay) const VERSION: u32 = 1;
const HEADER: usize = MAGIC.len() + 4;
/// A block's length and checksum.
const FRAME: usize = 8;
const MAX_BLOCK: usize = 1 << 16;
/// A block is closed at this size. The longest record, a state with everything held, fits on top.
const FULL_BLOCK: usize = MAX_BLOCK / 2;
pub(in crate::replay) const MAX_SIZE: usize = 1 << 30;

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// Turns records into the bytes of a file.
pub(in crate::replay) struct Encoder {
    bytes: Vec<u8>,
    /// Where the block starts that has no length and checksum yet.
    open: Option<usize>,
    /// How many bytes have been taken away.
    taken: usize,
    context: Context,
}

impl Encoder {
    pub fn new() -> Encoder {
        let bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        Encoder { bytes, open: None, taken: 0, context: Context::default() }
    }

    pub fn push(&mut self, record: &Record) {
        let start = *self.open.get_or_insert_with(|| {
            self.bytes.extend([0; FRAME]);
            self.bytes.len() - FRAME
        });
        self.context.put(record, &mut Out(&mut self.bytes));
        if self.bytes.len() - start >= FULL_BLOCK {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        if let Some(start) = self.open.take() {
            let (frame, records) = self.bytes[start..].split_at_mut(FRAME);
            frame[..4].copy_from_slice(&(records.len() as u32).to_le_bytes());
            frame[4..].copy_from_slice(&crc32fast::hash(records).to_le_bytes());
            if records.is_empty() {
                self.bytes.truncate(start);
            }
        }
    }

    /// How many bytes are waiting to be taken.
    pub fn waiting(&self) -> usize {
        self.bytes.len()
    }

    /// Whether one more record might make a file that is too long to read.
    pub fn is_full(&self) -> bool {
        self.taken + self.bytes.len() > MAX_SIZE - MAX_BLOCK
    }

    /// Puts the waiting bytes in `buffer`, and keeps its memory for the next ones.
    pub fn take(&mut self, buffer: &mut Vec<u8>) {
        self.close_block();
        buffer.clear();
        std::mem::swap(&mut self.bytes, buffer);
        self.taken += buffer.len();
    }
}

/// Appends `count` bytes, and says whether there were that many.
fn read(from: &mut dyn Read, count: usize, bytes: &mut Vec<u8>) -> Result<bool, RecordingError> {
    let read: io::Result<_> = from.take(count as u64).read_to_end(bytes);
    Ok(read.map_err(|cause| RecordingError::io(None, cause))? == count)
}

pub(in crate::replay) fn read_header(from: &mut dyn Read) -> Result<Vec<u8>, RecordingError> {
    let mut bytes = Vec::new();
    if !read(from, HEADER, &mut bytes)? || !bytes.starts_with(&MAGIC) {
        return Err(RecordingError::NotARecording);
    }
    match word(&bytes, MAGIC.len()) {
        0 => Err(RecordingError::NotARecording),
        VERSION => Ok(bytes),
        version => Err(RecordingError::Version(version)),
    }
}

/// Appends the next block, and says whether there was a whole one.
pub(in crate::replay) fn read_block(
    from: &mut dyn Read,
    bytes: &mut Vec<u8>,
) -> Result<bool, RecordingError> {
    let offset = bytes.len();
    let damaged = |cause| Err(RecordingError::Damaged { offset, cause });
    // Some file systems leave zeros where a power cut lost the data.
    if read(from, FRAME, bytes)? && bytes[offset..] != [0; FRAME] {
        let length = word(bytes, offset) as usize;
        if !(1..=MAX_BLOCK).contains(&length) {
            return damaged("has an absurd length");
        }
        if bytes.len() + length > MAX_SIZE {
            return Err(RecordingError::TooLong);
        }
        if read(from, length, bytes)? {
            let whole = crc32fast::hash(&bytes[offset + FRAME..]) == word(bytes, offset + 4);
            return if whole { Ok(true) } else { damaged("fails its checksum") };
        }
    }
    bytes.truncate(offset);
    Ok(false)
}

/// A place in the bytes of a file whose blocks are whole.
pub(in crate::replay) struct Decoder {
    at: usize,
    block: std::ops::Range<usize>,
    context: Context,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder { at: HEADER, block: HEADER..HEADER, context: Context::default() }
    }

    /// `None` at the end of `bytes`, which may grow meanwhile.
    pub fn next(&mut self, bytes: &[u8]) -> Result<Option<Record>, RecordingError> {
        if self.at >= bytes.len() {
            return Ok(None);
        }
        if self.at == self.block.end {
            self.block = self.at..self.at + FRAME + word(bytes, self.at) as usize;
            self.at += FRAME;
        }
        let mut from = In(&bytes[self.at..self.block.end]);
        let record = self.context.take(&mut from);
        self.at = self.block.end - from.0.len();
        record.map(Some).ok_or_else(|| self.damaged("holds a bad record"))
    }

    /// An error in the block last read.
    pub fn damaged(&self, cause: &'static str) -> RecordingError {
        RecordingError::Damaged { offset: self.block.start, cause }
    }
}
