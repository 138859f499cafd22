//! Files and warnings on a desktop.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

pub(crate) async fn read(path: &Path, at_most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(at_most as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}

pub(crate) fn warn(text: &str) {
    // `eprintln!` panics on a closed pipe.
    let _ = writeln!(std::io::stderr(), "allegretto: {text}");
}
