//! What the library adds to the build of a small game.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bench::Bench;
use crate::measure::{Bound::*, LEVEL, Report, Unit::*};
use crate::run::now;
use crate::subject::Subject::{self, *};
use crate::subject::{PACKAGE, SCRATCH};

/// Writes the package that a user would, so that no development dependency counts.
fn write_game(subject: Subject, folder: &Path) {
    let root = Path::new(PACKAGE).join("../..");
    let (source, dependency) = match subject {
        Allegretto => ("examples/momentum_box.rs", format!("allegretto = {{ path = {root:?} }}")),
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
    let folder = Path::new(SCRATCH).join("game");
    let profiles = bench.size(&["dev", "release"][..], &["dev"]);
    let pool = bench.turns(&[Allegretto, Macroquad], 1, |subject, samples| {
        write_game(subject, &folder);
        for &profile in profiles {
            samples.add(profile, timed_build(&folder, profile));
        }
        let main = folder.join("src/main.rs");
        let source = fs::read_to_string(&main).unwrap();
        for edit in 1..=5 {
            // The size of the help line's letters.
            fs::write(&main, source.replace("20.0, GRAY", &format!("2{edit}.0, GRAY"))).unwrap();
            samples.add("edit", timed_build(&folder, "dev"));
        }
        let game = fs::metadata(folder.join("target/release/game"));
        samples.extend("size", game.map(|game| game.len() as f64));
    });
    fs::remove_dir_all(folder).unwrap();

    let mut report = Report::default();
    for &profile in profiles {
        let what = format!("a clean {profile} build");
        report.add(&what, Seconds, pool.median(profile)).at_most(Times(2.5, Macroquad));
    }
    let edit = report.add("a dev build after an edit", Seconds, pool.median("edit"));
    edit.at_most(Times(1.0 + LEVEL, Macroquad));
    report.add("the release program", Bytes, pool.median("size"));
    report
}
