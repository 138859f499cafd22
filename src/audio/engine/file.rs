//! One open sound file, with any number of readers.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use symphonia::core::io::MediaSource;

use crate::platform::sound::File;
use crate::sync::lock;

/// Clones share the file, and each has its own position.
#[derive(Clone)]
pub struct Reader {
    file: Arc<Mutex<Box<dyn File>>>,
    /// It is read in place of the file's first bytes.
    head: Arc<[u8]>,
    size: u64,
    position: u64,
}

impl Reader {
    pub fn new(mut file: Box<dyn File>, size: u64) -> io::Result<Reader> {
        let mut head = Vec::new();
        file.rewind()?;
        file.by_ref().take(4096).read_to_end(&mut head)?;
        mark_unknown_length(&mut head, size);
        Ok(Reader { file: Arc::new(Mutex::new(file)), head: head.into(), size, position: 0 })
    }

    pub fn is_wav(&self) -> bool {
        self.head.starts_with(b"RIFF")
    }
}

/// A program that writes a WAV to a pipe cannot go back to fill in its length. It leaves 0, or
/// about 2 GiB as sox does, or all ones, which is the only mark that symphonia knows.
fn mark_unknown_length(head: &mut [u8], file_size: u64) -> Option<()> {
    let number = |at: usize| Some(u32::from_le_bytes(*head.get(at..)?.first_chunk()?));
    let stated_size = u64::from(number(4).filter(|_| head.starts_with(b"RIFF"))?) + 8;
    let mut chunk = 12;
    while !head.get(chunk..)?.starts_with(b"data") {
        chunk += 8 + usize::from(u16::try_from(number(chunk + 4)?).ok()?).next_multiple_of(2);
    }
    let length = number(chunk + 4)?;
    if length >= 1 << 30 || (length == 0 && stated_size != file_size) {
        head[4..8].fill(0xff);
        head[chunk + 4..chunk + 8].fill(0xff);
    }
    Some(())
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.position < self.head.len() as u64 {
            (&self.head[self.position as usize..]).read(buffer)?
        } else {
            let mut file = lock(&self.file);
            file.seek(SeekFrom::Start(self.position))?;
            file.read(buffer)?
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
            SeekFrom::End(by) => self.size.checked_add_signed(by),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Reader {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size)
    }
}
