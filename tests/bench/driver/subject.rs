//! The libraries that are compared, and the programs that stand for them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::Program;

pub const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Allegretto,
    /// allegretto with a clock that follows the display.
    Following,
    Allegro,
    Sdl,
    Macroquad,
}

use Subject::*;

impl Subject {
    pub const ALL: [Self; 4] = [Allegretto, Allegro, Sdl, Macroquad];
    pub const WITH_FOLLOWING: [Self; 5] = [Allegretto, Following, Allegro, Sdl, Macroquad];

    pub fn name(self) -> &'static str {
        ["allegretto", "following", "Allegro", "SDL", "macroquad"][self as usize]
    }

    pub fn is_peer(self) -> bool {
        !matches!(self, Allegretto | Following)
    }

    /// What its logger needs on a display that has vsync.
    pub fn vsync_options(self) -> &'static [&'static str] {
        match self {
            Following => &["--follow-display"],
            Macroquad => &["--vsync"],
            _ => &[],
        }
    }

    /// The program that takes `event_log`'s options and prints its lines.
    pub fn logger(self) -> PathBuf {
        match self {
            Allegretto | Following => env!("CARGO_BIN_EXE_event_log").into(),
            Macroquad => env!("CARGO_BIN_EXE_macroquad_log").into(),
            Allegro | Sdl => Path::new(SCRATCH).join(self.name().to_lowercase()),
        }
    }

    /// The program that runs a load on itself and prints figures.
    pub fn loads(self) -> PathBuf {
        match self {
            Allegretto => env!("CARGO_BIN_EXE_loads").into(),
            _ => self.logger(),
        }
    }

    /// Compiles a C peer and returns its library's version, or `None` if that is not installed.
    pub fn compile(self, modules: &[&str]) -> Option<String> {
        let ask = |questions: &[&str]| {
            let output = Command::new("pkg-config").args(questions).args(modules).output().ok()?;
            let answer = String::from_utf8_lossy(&output.stdout).into_owned();
            output.status.success().then_some(answer)
        };
        let source = format!("peers/{}.c", self.name().to_lowercase());
        compile(&source, &self.logger(), &ask(&["--cflags", "--libs"])?);
        ask(&["--modversion"])?.lines().next().map(String::from)
    }
}

pub fn compile(source: &str, output: &Path, flags: &str) {
    let mut cc = Command::new("cc");
    cc.current_dir(PACKAGE).args(["-O2", "-Wall", source, "-o"]).arg(output);
    let mut cc = Program::start(cc.args(flags.split_whitespace()));
    assert!(cc.wait_exit().success(), "{source} does not compile");
}
