//! The zip that portals take: the game's files, with `index.html` at the top.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::Folder;

/// Whatever fails, an earlier zip is either as it was or wholly new.
pub fn write(folder: &Folder, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let beside = std::path::absolute(path)?.with_file_name("");
        // A plain temporary file would be for its owner's eyes only.
        let draft = tempfile::Builder::new().make_in(beside, |path| File::create_new(path))?;
        let mut zip = ZipWriter::new(draft);
        for name in folder.files() {
            zip.start_file_from_path(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(folder.path().join(name))?, &mut zip)?;
        }
        zip.finish()?.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
