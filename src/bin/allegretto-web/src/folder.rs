//! The folder that a build fills.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

pub struct Folder {
    path: PathBuf,
    files: BTreeSet<PathBuf>,
}

impl Folder {
    pub fn create(path: &Path) -> Result<Folder> {
        let made = fs::create_dir_all(path).and_then(|()| path.canonicalize());
        let path = made.with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Folder { path, files: BTreeSet::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names of this build's files. An earlier one may have left others.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Copies a file or a folder in, under its own name.
    pub fn add(&mut self, from: &Path) -> Result<()> {
        self.copy(
            from,
            from.file_name().with_context(|| format!("{} has no name", from.display()))?,
        )
    }

    /// Copies a file or a folder in, under `name`.
    pub fn copy(&mut self, from: &Path, name: impl AsRef<Path>) -> Result<()> {
        let to = self.path.join(name);
        self.copy_all(from, &to)
            .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
    }

    fn copy_all(&mut self, from: &Path, to: &Path) -> Result<()> {
        for entry in WalkDir::new(from).follow_links(true) {
            let entry = entry?;
            let source = entry.path().canonicalize()?;
            let target: PathBuf = to.iter().chain(entry.path().strip_prefix(from)?).collect();
            if entry.file_type().is_dir() {
                ensure!(
                    target == source || !target.starts_with(&source),
                    "the one is inside the other"
                );
                fs::create_dir_all(&target)?;
                continue;
            }
            ensure!(entry.file_type().is_file(), "{} is not a file", source.display());
            if target != source {
                // Not `fs::copy`, which would carry a read-only source's permissions over to the
                // next build.
                fs::write(&target, fs::read(&source)?)?;
            }
            self.files.insert(target.strip_prefix(&self.path)?.into());
        }
        Ok(())
    }
}
