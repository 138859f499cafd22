//! Bytes in `localStorage`, which holds only text.

use std::io::{self, ErrorKind};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::browser::{read, write};

/// At least the first `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let bytes = read(path, 4 * limit.div_ceil(3))?.map(|text| BASE64_STANDARD.decode(text));
    bytes.transpose().map_err(|_| io::Error::new(ErrorKind::InvalidData, "it was saved as text"))
}

pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, &BASE64_STANDARD.encode(bytes))
}
