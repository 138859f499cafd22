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
fn write_game(subject: Subject, defaults: bool, folder: &Path) {
    let root = Path::new(PACKAGE).join("../..");
    let (source, dependency) = match subject {
        Allegretto => (
            "examples/momentum_box.rs",
            format!("allegretto = {{ path = {root:?}, default-features = {defaults} }}"),
        ),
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
    const FEATURES: [(&str, bool); 2] = [("default features", true), ("no features", false)];
    let profiles = bench.size(&[("dev", "debug"), ("release", "release")][..], &[("dev", "debug")]);
    let folder = Path::new(SCRATCH).join("game");
    let pool = bench.turns(&[Allegretto, Macroquad], 1, |subject, samples| {
        for (profile, output) in profiles {
            let mut figures = [0.0; 3];
            for (features, defaults) in FEATURES {
                // macroquad's one build stands against both.
                if defaults || subject == Allegretto {
                    write_game(subject, defaults, &folder);
                    let before = children_seconds();
                    let time = timed_build(&folder, profile);
                    let game = fs::metadata(folder.join(format!("target/{output}/game"))).unwrap();
                    figures = [time, children_seconds() - before, game.len() as f64];
                }
                for (what, figure) in ["time", "CPU", "size"].into_iter().zip(figures) {
                    samples.add(&format!("{profile}, {features}: {what}"), figure);
                }
            }
        }
    });
    fs::remove_dir_all(folder).unwrap();

    let mut report = Report::default();
    for (features, _) in FEATURES {
        for &(profile, _) in profiles {
            for (what, unit) in [("time", Seconds), ("CPU", Seconds), ("size", Bytes)] {
                let name = format!("{profile}, {features}: {what}");
                let measure = report.add(&name, unit, pool.median(&name));
                if what == "time" || (what, profile) == ("size", "release") {
                    measure.at_most(Times(1.5, Macroquad));
                }
            }
        }
    }
    report
}
