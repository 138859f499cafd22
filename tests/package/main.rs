//! The crate as users get it: `momentum_box.rs` is the `main.rs` of a new project elsewhere.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::{Desktop, Driver, Session, red_box};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
/// Shared by the projects, so that macroquad is built once.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/package");

#[track_caller]
fn run(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    let output = command
        .args(arguments)
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", TARGET)
        .output()
        .unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// `source` is how `cargo add` finds the crate.
fn play_in_new_project(scratch: &Path, name: &str, source: &[&str]) {
    run(scratch, "cargo", &["new", "--vcs", "none", name]);
    let project = scratch.join(name);
    fs::copy(Path::new(CHECKOUT).join("examples/momentum_box.rs"), project.join("src/main.rs"))
        .unwrap();
    run(&project, "cargo", &["add", "macroquad"]);
    run(&project, "cargo", &[&["add", "allegretto"], source].concat());
    run(&project, "cargo", &["build"]);

    let mut game = Command::new(Path::new(TARGET).join("debug").join(name));
    let mut user = Session::start(Desktop::start(), &mut game, "momentum_box");
    user.wait_picture("the box at its start", |picture| {
        red_box(picture).filter(|area| area.x == 100)
    });
    support::wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    user.move_by(200, 0);
    user.wait_picture("the box to move", |picture| red_box(picture).filter(|area| area.x > 250));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_package_is_small_and_runs_the_first_example() {
    let scratch = tempfile::tempdir().unwrap();
    run(Path::new(CHECKOUT), "cargo", &["package", "--allow-dirty", "--no-verify"]);
    let package = format!("{TARGET}/package/allegretto-{}.crate", env!("CARGO_PKG_VERSION"));
    assert!(fs::metadata(&package).unwrap().len() < 1_000_000);
    run(
        scratch.path(),
        "tar",
        &["-xzf", &package, "--one-top-level=crate", "--strip-components=1"],
    );
    play_in_new_project(scratch.path(), "from_package", &["--path", "../crate"]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_git_address_runs_the_first_example() {
    let scratch = tempfile::tempdir().unwrap();
    // A repository of the files as they are now, so that work not yet committed is tested too.
    let repository = scratch.path().join("repository.git");
    let git = |arguments: &[&str]| {
        let place = ["--git-dir", repository.to_str().unwrap(), "--work-tree", CHECKOUT];
        let author = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ];
        run(Path::new(CHECKOUT), "git", &[&place[..], &author, arguments].concat());
    };
    run(scratch.path(), "git", &["init", "--bare", "repository.git"]);
    git(&["add", "--all"]);
    git(&["commit", "--message", "Test"]);
    play_in_new_project(
        scratch.path(),
        "from_git",
        &["--git", &format!("file://{}", repository.display())],
    );
}
