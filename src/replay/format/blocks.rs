//! The header, and the checksummed blocks that let a file which was cut short still play.

use std::io::{self, Read};

use super::{Record, Times, is_valid, v1, v2};
use crate::replay::RecordingError;

const MAGIC: [u8; 8] = *b"\x89ALGR\r\n\x1a";
pub(in crate::replay) const VERSION: u32 = 2;
const HEADER: usize = MAGIC.len() + 4;
/// A block's length and checksum.
const FRAME: usize = 8;
/// A block is closed at this size. One record, such as a dropped file, may take it far past that.
const FULL_BLOCK: usize = 1 << 15;
const MAX_BLOCK: usize = 1 << 28;
pub(in crate::replay) const MAX_SIZE: usize = 1 << 30;

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// Gives the last block, which begins at `start`, its length and checksum.
fn seal(bytes: &mut Vec<u8>, start: usize) {
    let (frame, records) = bytes[start..].split_at_mut(FRAME);
    frame[..4].copy_from_slice(&(records.len() as u32).to_le_bytes());
    frame[4..].copy_from_slice(&crc32fast::hash(records).to_le_bytes());
    if records.is_empty() {
        bytes.truncate(start);
    }
}

/// Turns records into the bytes of a file.
pub(in crate::replay) struct Encoder {
    bytes: Vec<u8>,
    /// Where the block starts that has no length and checksum yet.
    open: Option<usize>,
    /// How many bytes have been taken away.
    taken: usize,
    times: Times,
    scratch: Vec<u8>,
}

impl Default for Encoder {
    fn default() -> Encoder {
        let bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        Encoder { bytes, open: None, taken: 0, times: Times::default(), scratch: Vec::new() }
    }
}

impl Encoder {
    /// False, with nothing written, if the record would make a file that is too long to read.
    pub fn push(&mut self, record: &Record) -> bool {
        let start = *self.open.get_or_insert_with(|| {
            self.bytes.extend([0; FRAME]);
            self.bytes.len() - FRAME
        });
        let before = self.bytes.len();
        v2::write(record, &mut self.times, &mut self.scratch, &mut self.bytes);
        let fits =
            self.bytes.len() - start <= MAX_BLOCK && self.taken + self.bytes.len() <= MAX_SIZE;
        if !fits {
            self.bytes.truncate(before);
        }
        if self.bytes.len() - start >= FULL_BLOCK {
            self.close_block();
        }
        fits
    }

    fn close_block(&mut self) {
        if let Some(start) = self.open.take() {
            seal(&mut self.bytes, start);
        }
    }

    /// How many bytes are waiting to be taken.
    pub fn waiting(&self) -> usize {
        self.bytes.len()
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
        1..=VERSION => Ok(bytes),
        version => Err(RecordingError::Version(version)),
    }
}

/// Appends the next block, and says whether there was one. `decoder` has read all before it.
pub(in crate::replay) fn read_block(
    from: &mut dyn Read,
    bytes: &mut Vec<u8>,
    decoder: &Decoder,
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
            if crc32fast::hash(&bytes[offset + FRAME..]) == word(bytes, offset + 4) {
                return Ok(true);
            }
            let mut next = Vec::new();
            read(from, FRAME, &mut next)?;
            if bytes.last() != Some(&0) || next.iter().any(|&byte| byte != 0) {
                return damaged("fails its checksum");
            }
            keep_whole_records(bytes, offset, decoder.clone());
            return Ok(bytes.len() > offset);
        }
    }
    bytes.truncate(offset);
    Ok(false)
}

/// Cuts the last block, whose end is lost to zeros, back to the records that lie before them.
fn keep_whole_records(bytes: &mut Vec<u8>, start: usize, mut decoder: Decoder) {
    let zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    let (mut end, intact) = (start + FRAME, bytes.len() - zeros);
    // An end record before the zeros means that the damage is of another kind.
    while matches!(decoder.next(bytes), Ok(Some(record)) if !matches!(record, Record::End))
        && decoder.at <= intact
    {
        end = decoder.at;
    }
    bytes.truncate(end);
    seal(bytes, start);
}

/// A place in the bytes of a file whose blocks are whole.
#[derive(Clone)]
pub(in crate::replay) struct Decoder {
    at: usize,
    block: std::ops::Range<usize>,
    times: Times,
    pasted: String,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder {
            at: HEADER,
            block: HEADER..HEADER,
            times: Times::default(),
            pasted: String::new(),
        }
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
        let block = &bytes[self.at..self.block.end];
        let read = match word(bytes, MAGIC.len()) {
            1 => v1::read(block, &mut self.times, &mut self.pasted),
            _ => v2::read(block, &mut self.times),
        };
        let valid =
            read.filter(|(record, _)| !matches!(record, Record::Step(step) if !is_valid(step)));
        let (record, rest) = valid.ok_or_else(|| self.damaged("holds a bad record"))?;
        self.at = self.block.end - rest.len();
        Ok(Some(record))
    }

    /// An error in the block last read.
    pub fn damaged(&self, cause: &'static str) -> RecordingError {
        RecordingError::Damaged { offset: self.block.start, cause }
    }
}
