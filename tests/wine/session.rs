//! A Windows program under Wine, with input from the X server below it.

use crate::support::cases::take_frames;
use crate::support::{Desktop, Driver, Lines, Log, Session, cargo, wait_for, wait_until};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Wine 8 lacks `bcryptprimitives.dll`, which the standard library needs on every other target.
const TARGET: &str = "x86_64-win7-windows-gnu";

/// Wine draws the title bar of a program with this name itself, as Windows does.
pub const OWN_TITLE_BAR: &str = "own_title_bar.exe";

/// Wine places the window of a program with this name itself, and at once, as Windows does. Under a
/// window manager, a late answer to one change can undo the next.
const UNMANAGED: &str = "unmanaged.exe";

/// A copy of an example, under a name that Wine has settings for.
pub fn renamed(name: &'static str, file: &str) -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    // Another test may be running the last copy, so that one is replaced and not written to.
    let staged = copy.with_extension(format!("{:?}", std::thread::current().id()));
    std::fs::copy(example(name), &staged).unwrap();
    std::fs::rename(staged, &copy).unwrap();
    copy
}

/// The Windows build of an example.
pub fn example(name: &'static str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        cargo::executable(
            cargo::build_command(name, &[])
                .args(["-Zbuild-std=std,panic_abort", "--target", TARGET])
                .env("RUSTC_BOOTSTRAP", "1")
                // The stack that MSVC gives the main thread, which is half of MinGW's.
                .env("RUSTFLAGS", "-Clink-arg=-Wl,--stack,1048576")
                .env("CARGO_PROFILE_DEV_PANIC", "abort")
                .env("CARGO_PROFILE_RELEASE_PANIC", "abort"),
        )
    };
    BUILT.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(build).clone()
}

/// The tests' own Windows installation. Its server has one pointer and one focus, whatever the
/// display, so they take turns.
pub struct Prefix(#[expect(dead_code)] MutexGuard<'static, ()>);

impl Prefix {
    pub fn take() -> Prefix {
        static TURN: LazyLock<Mutex<()>> = LazyLock::new(|| {
            let desktop = Desktop::without_manager();
            // The first program to run sets the installation up.
            for (program, setting) in [(OWN_TITLE_BAR, "Decorated"), (UNMANAGED, "Managed")] {
                let key = format!(r"HKCU\Software\Wine\AppDefaults\{program}\X11 Driver");
                let mut edit = Prefix::command("wine");
                desktop.adopt(edit.args(["reg", "add", &key, "/v", setting, "/d", "N", "/f"]));
                run(&mut edit);
            }
            Prefix::stop();
            Mutex::new(())
        });
        Prefix(TURN.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn command(program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("WINEPREFIX", Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine-prefix"))
            // Or Wine would offer to install Mono and Gecko, and add to the user's menus.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
            .env("WINEDEBUG", "-all");
        command
    }

    /// Ends every process of this installation.
    fn stop() {
        for verb in ["--kill", "--wait"] {
            let _ = Prefix::command("wineserver").arg(verb).status();
        }
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        Prefix::stop();
    }
}

/// Wine's services would keep a pipe open, so the output goes nowhere.
fn run(command: &mut Command) {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?}: {status:?}");
}

pub struct Wine {
    pub x: Session,
    _prefix: Prefix,
    recentres: bool,
}

impl Wine {
    /// Runs a program, and waits until it has drawn a frame.
    pub fn start(program: &Path, title: &str, options: &[&str]) -> Wine {
        let prefix = Prefix::take();
        let desktop = if program.ends_with(UNMANAGED) {
            Desktop::without_manager()
        } else {
            Desktop::start()
        };
        let mut command = Prefix::command("wine");
        let x = Session::start(desktop, command.arg(program).args(options), title);
        let mut user = Wine { x: x.ready(), _prefix: prefix, recentres: false };
        user.move_to(320, 240);
        user
    }

    pub fn event_log(options: &[&str]) -> Wine {
        let mut user = Wine::start(&example("event_log"), "event_log", options);
        let backend = if options.contains(&"--portable") { "portable" } else { "windows" };
        assert_eq!(user.log().wait_type("ready")["backend"], backend);
        user.recentres = options.contains(&"--recentre");
        user.settle();
        user
    }

    /// Runs the fixture `windows_probe`.
    pub fn probe(options: &[&str]) -> Wine {
        let mut user = Wine::start(&example("windows_probe"), "probe", options);
        user.settle();
        user
    }

    /// Runs it with no window manager, for tests that change its window.
    pub fn unmanaged_probe(options: &[&str]) -> Wine {
        let mut user = Wine::start(&renamed("windows_probe", UNMANAGED), "probe", options);
        user.settle();
        user
    }

    /// Gives the probe a command, and returns the state just after it. It takes no line.
    #[track_caller]
    pub fn ask(&mut self, command: &str) -> Value {
        let answers = |user: &Wine| user.log().history().of("state");
        let before = answers(self).len();
        self.x.program.tell(command);
        wait_for(&format!("the answer to `{command}`"), || {
            assert!(!self.log().has_ended(), "the probe ended on `{command}`");
            answers(self).get(before).cloned()
        })
    }

    /// Gives the probe commands that it must be able to do, and takes their lines.
    #[track_caller]
    pub fn order(&mut self, commands: &[&str]) -> Lines {
        for command in commands {
            assert_eq!(self.ask(command)["done"], true, "{command}");
        }
        self.settle()
    }

    /// Waits until the probe's state has all of these fields.
    #[track_caller]
    pub fn wait_state(&mut self, wanted: Value) {
        wait_until(&wanted.to_string(), || {
            let state = self.ask("state");
            wanted.as_object().unwrap().iter().all(|(name, value)| state[name] == *value)
        });
    }

    /// Has the probe, which has no clock, draw this many frames.
    pub fn draw_frames(&mut self, count: usize) {
        self.ask("continuous on");
        take_frames(self, count);
        self.ask("continuous off");
    }

    /// Runs a fixture on the same desktop, to its end.
    pub fn run(&self, fixture: &'static str, arguments: &[&str]) {
        run(&mut self.neighbour(example(fixture), arguments));
    }

    /// Another program on the same desktop.
    pub fn neighbour(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Prefix::command("wine");
        self.x.desktop.adopt(command.arg(program).args(arguments));
        command
    }

    /// Plays the steps of the fixture `sender`. Windows queues a key's messages in one go, so the
    /// game is stopped until all are there.
    pub fn send(&mut self, steps: &str) {
        let mut sender =
            self.neighbour(example("sender"), &Vec::from_iter(steps.split_whitespace()));
        self.x.program.signal(libc::SIGSTOP);
        run(&mut sender);
        self.x.program.signal(libc::SIGCONT);
    }
}

impl Driver for Wine {
    fn log(&self) -> &Log {
        self.x.log()
    }

    fn key(&mut self, key: &str, down: bool) {
        self.x.key(key, down);
    }

    fn tap(&mut self, key: &str) {
        self.x.tap(key);
    }

    fn button(&mut self, button: &str, down: bool) {
        self.x.button(button, down);
    }

    fn wheel(&mut self, up: i32, right: i32) {
        self.x.wheel(up, right);
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.x.move_to(x, y);
    }

    fn move_by(&mut self, dx: i32, dy: i32) {
        let warps = |user: &Wine| user.log().history().of("mouse_warped").len();
        let before = warps(self);
        self.x.move_by(dx, dy);
        if self.recentres {
            // Wine throws away the motion that it has not read when a warp comes, so wait for that.
            wait_until("the warp", || warps(self) > before);
        }
    }

    fn set_layout(&mut self, layout: &str) {
        self.x.set_layout(layout);
    }

    fn set_repeat(&mut self, delay_ms: u32, per_second: u32) {
        self.x.set_repeat(delay_ms, per_second);
    }

    fn set_focus(&mut self, focused: bool) {
        self.x.set_focus(focused);
    }

    fn suspend(&mut self, time: Duration) {
        self.x.suspend(time);
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.x.resize(width, height);
    }

    fn close(&mut self) -> Option<i32> {
        self.x.close()
    }
}
