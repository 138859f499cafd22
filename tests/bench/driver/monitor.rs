//! A desktop with the model monitor of `monitor.c`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::subject::{SCRATCH, compile};
use crate::support::Desktop;

#[derive(Clone, Copy)]
pub struct Monitor {
    pub hz: u32,
    pub strict: bool,
}

/// miniquad looks for this name, and the other libraries for the one that is linked in.
fn library() -> PathBuf {
    Path::new(SCRATCH).join("libGL.so")
}

impl Monitor {
    pub fn build() {
        let flags = "-shared -fPIC -Wl,-soname,libGL.so.1,--no-as-needed \
                     -l:libGLX.so.0 -l:libOpenGL.so.0";
        compile("monitor.c", &library(), flags);
    }

    /// With no more settings, it only numbers the frames.
    pub fn load_into(command: &mut Command) -> &mut Command {
        command.env("LD_PRELOAD", library()).env("LD_LIBRARY_PATH", SCRATCH)
    }

    pub fn name(self) -> String {
        format!("{} Hz{}", self.hz, if self.strict { ", strict" } else { "" })
    }

    /// In seconds.
    pub fn period(self) -> f64 {
        f64::from(1_000_000 / self.hz) / 1e6
    }

    /// Starts a server that reports this monitor, and has `command` draw on it.
    pub fn desktop(self, command: &mut Command) -> Desktop {
        let hz = self.hz.to_string();
        let desktop = Desktop::with_server_options(&["-fakescreenfps", &hz]);
        // A whole frame of 2000 by 1250 dots, so that the dot clock in MHz is a short number.
        let clock = (f64::from(self.hz) * 2.5).to_string();
        let timings = "1600 1700 1800 2000 1200 1210 1220 1250".split(' ');
        let mode: Vec<_> = ["--newmode", "model", &clock].into_iter().chain(timings).collect();
        desktop.run("xrandr", &mode);
        desktop.run("xrandr", &["--addmode", "screen", "model"]);
        desktop.run("xrandr", &["--output", "screen", "--mode", "model"]);
        Monitor::load_into(command).env("MONITOR_HZ", hz);
        command.envs(self.strict.then_some(("MONITOR_STRICT", "1")));
        desktop
    }
}
