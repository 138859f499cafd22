//! Builds examples and fixtures on demand: `cargo test --test NAME` does not.

use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// The path of an example or a fixture, built with these features on top of the default ones.
pub fn example(name: &str, features: &[&str]) -> PathBuf {
    static BUILT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("with-{}", features.join("-")));
    let path = folder.join(name);
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains(&path) {
        // Cargo has one path for an example, whatever its features, so keep a link to this build.
        let output = executable(&mut build_command(name, features));
        let staged = folder.join(format!("{name}.{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::hard_link(output, &staged).unwrap();
        fs::rename(&staged, &path).unwrap();
        // Renaming leaves both names when they are already the same file.
        let _ = fs::remove_file(staged);
        built.insert(path.clone());
    }
    path
}

/// The arguments by which cargo finds a program: a fixture if there is one, or else an example.
pub fn selection(name: &str) -> Vec<&str> {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/src/bin").join(name);
    match fixture.is_dir() || fixture.with_extension("rs").is_file() {
        true => vec!["--package", "allegretto-fixtures", "--bin", name],
        false => vec!["--example", name],
    }
}

/// `cargo build` for one program, in this test's profile and target folder. A cross build adds
/// its own arguments and passes it to [`executable`].
pub fn build_command(name: &str, features: &[&str]) -> Command {
    let target_folder = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(selection(name))
        .args(["--features", &features.join(",")])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .arg("--target-dir")
        .arg(target_folder);
    cargo
}

/// Runs a [`build_command`] and returns the program that it made.
pub fn executable(cargo: &mut Command) -> PathBuf {
    super::program::output_of(cargo)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .unwrap_or_else(|| panic!("{cargo:?} made no program"))
}
