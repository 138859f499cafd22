//! What the library adds to the build of a small game.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bench::Bench;
use crate::measure::{Bound::*, Report, Unit::*};
use crate::run::now;
use crate::subject::Subject::{self, *};
use crate::subject::{PACKAGE, SCRATCH};

/// Writes the package that a user would, so that no development dependency counts.
fn write_game(subject: Subject, folder: &Path) {
    let root = Path::new(PACKAGE).join("../..");
    let (source, dependency) = match subject {
        Allegretto => ("examples/momentum_box.rs", format!("allegretto.path = {root:?}")),
        _ => ("tests/bench/peers/macroquad_box.rs", String::new()),
    };
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nmacroquad = '0.4'\n{dependency}\n"
    );
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join(source), folder.join("src/main.rs")).unwrap();
    fs::copy(Path::new(PACKAGE).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// The processor time of all child processes that have ended.
fn children_seconds() -> f64 {
    // SAFETY: `rusage` is plain numbers, valid as zeros, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|t| t.tv_sec as f64 + t.tv_usec as f64 / 1e6).sum()
}

fn timed_build(folder: &Path, profile: &str) -> f64 {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args(["build", "--quiet", "--offline", "--target-dir", "target"]);
    // Cargo's stock profiles, and no compiler cache.
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PROFILE_")) {
        cargo.env_remove(name);
    }
    cargo.env("RUSTC_WRAPPER", "").args(["--profile", profile]);
    let start = now();
    assert!(cargo.status().unwrap().success(), "the game does not build");
    now() - start
}

pub fn build(bench: &Bench) -> Report {
    let profiles = bench.size(&["dev", "release"][..], &["dev"]);
    let folder = Path::new(SCRATCH).join("game");
    let pool = bench.turns(&[Allegretto, Macroquad], 1, |subject, samples| {
        write_game(subject, &folder);
        for profile in profiles {
            let before = children_seconds();
            samples.add(profile, timed_build(&folder, profile));
            samples.add(&format!("{profile} cpu"), children_seconds() - before);
        }
        let game = folder.join(bench.size("target/release/game", "target/debug/game"));
        samples.add("size", fs::metadata(game).unwrap().len() as f64);
        fs::remove_dir_all(&folder).unwrap();
    });
    let mut report = Report::default();
    for profile in profiles {
        let what = format!("clean build, {profile}");
        report.add(&what, Seconds, pool.median(profile)).at_most(Times(1.5, Macroquad));
        report.add(&format!("{what}, CPU"), Seconds, pool.median(&format!("{profile} cpu")));
    }
    let what = format!("binary size, {}", profiles[profiles.len() - 1]);
    report.add(&what, Bytes, pool.median("size")).at_most(Times(1.5, Macroquad));
    report
}
