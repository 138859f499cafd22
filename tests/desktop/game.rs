//! The fixture `desktop_window`, and how to talk to it.

use crate::support::{Desktop, Driver, Session, example, sleep_ms, wait_until};
use serde_json::Value;
use std::os::unix::process::CommandExt;
use std::process::Command;

pub fn start(options: &[&str]) -> Session {
    start_on(Desktop::start(), options)
}

pub fn start_on(desktop: Desktop, options: &[&str]) -> Session {
    let mut command = Command::new(example("desktop_window", &[]));
    // A shell has its background jobs ignore Ctrl+C, and the game would inherit that.
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    Session::start(desktop, command.args(options), "desktop_window").ready()
}

pub trait Game {
    /// Gives a command, and returns the whole line that answers it. It takes no line from the log.
    fn answer(&mut self, command: &str) -> Value;

    #[track_caller]
    fn ask(&mut self, command: &str) -> Value {
        self.answer(command)["value"].take()
    }

    /// Makes a window call, which has to say that it can be done.
    #[track_caller]
    fn call(&mut self, command: &str) {
        assert_eq!(self.ask(command), true, "{command}");
    }

    #[track_caller]
    fn wait_state(&mut self, field: &str, value: impl Into<Value>) {
        let value = value.into();
        wait_until(&format!("{field} to be {value}"), || self.ask("state")[field] == value);
    }

    /// Plays keys as [`Driver::keys`] does, but with 80 ms after each edge.
    fn by_hand(&mut self, script: &str);

    fn wait_size(&self, width: i32, height: i32);

    /// What `xprop` prints of a property of the window.
    fn property(&self, name: &str) -> String;
}

impl Game for Session {
    #[track_caller]
    fn answer(&mut self, command: &str) -> Value {
        let before = self.log().history().of("answer").len();
        self.program.tell(command);
        crate::support::wait_for(command, || {
            assert!(!self.log().has_ended(), "the game has ended");
            self.log().history().of("answer").get(before).cloned()
        })
    }

    fn by_hand(&mut self, script: &str) {
        for word in script.split_whitespace() {
            let edges = match word.starts_with(['+', '-']) {
                true => vec![word.to_owned()],
                false => vec![format!("+{word}"), format!("-{word}")],
            };
            for edge in edges {
                self.keys(&edge);
                sleep_ms(80);
            }
        }
    }

    #[track_caller]
    fn wait_size(&self, width: i32, height: i32) {
        wait_until(&format!("a size of {width}x{height}"), || {
            let area = self.area();
            (area.width, area.height) == (width, height)
        });
    }

    fn property(&self, name: &str) -> String {
        self.desktop.run("xprop", &["-id", &self.window.to_string(), name])
    }
}
