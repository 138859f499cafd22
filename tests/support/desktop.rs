//! A private X server, with or without a window manager.

use super::connection::{Connection, WindowId};
use super::picture::Area;
use super::program::{Program, output_of};
use super::wait::{wait_for, wait_until};
use std::ffi::OsStr;
use std::process::Command;
use std::sync::OnceLock;

/// Under Xvfb the screen is 1600×1200, and the pointer starts in its middle, where openbox puts new windows.
pub struct Desktop {
    // Dropped in this order: Xlib ends the process if the server goes before the connection.
    pub x: Connection,
    manager: Option<Program>,
    server: Server,
    other_window: OnceLock<WindowId>,
}

struct Server {
    program: Program,
    display: String,
}

impl Desktop {
    /// Where [`Desktop::focus_other_window`] puts its window, clear of the middle of the screen.
    pub const OTHER_WINDOW: Area = Area { x: 1400, y: 1000, width: 150, height: 150 };

    /// What any X server needs for [`Desktop::on`].
    pub const SERVER_OPTIONS: [&str; 5] = ["-displayfd", "1", "-noreset", "-nolisten", "tcp"];

    /// Xvfb with openbox in its stock configuration.
    pub fn start() -> Self {
        Self::with_server_options(&[])
    }

    /// The same, with more arguments for Xvfb.
    pub fn with_server_options(options: &[&str]) -> Self {
        Self::xvfb(options).with_openbox()
    }

    pub fn without_manager() -> Self {
        Self::xvfb(&[])
    }

    fn xvfb(options: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(Self::SERVER_OPTIONS).args(["-screen", "0", "1600x1200x24"]).args(options);
        Self::on(Program::start(&mut xvfb))
    }

    pub fn with_openbox(mut self) -> Self {
        let mut openbox = self.command("openbox");
        openbox
            .args(["--sm-disable", "--startup", "echo ready"])
            .env("XDG_CONFIG_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        let manager = Program::start(&mut openbox);
        wait_until("openbox to start", || manager.stdout().contains("ready"));
        self.manager = Some(manager.quiet());
        self
    }

    /// The desktop of a server that prints its display's number once it is ready.
    pub fn on(program: Program) -> Self {
        let number: u32 =
            wait_for("the X server to start", || program.stdout().trim().parse().ok());
        let display = format!(":{number}");
        Self {
            x: Connection::open(&display),
            manager: None,
            server: Server { program: program.quiet(), display },
            other_window: OnceLock::new(),
        }
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.server.display
    }

    /// A command that runs on this desktop, whatever the user's own one is like.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        self.adopt(&mut command);
        command
    }

    /// Makes a command run on this desktop.
    pub fn adopt(&self, command: &mut Command) {
        let defaults = [
            ("DISPLAY", Some(self.display())),
            ("LANG", Some("C.UTF-8")),
            // Software rendering on the game's own thread: tests run side by side.
            ("LP_NUM_THREADS", Some("0")),
            ("LC_ALL", None),
            ("LC_CTYPE", None),
            ("WAYLAND_DISPLAY", None),
            ("XCOMPOSEFILE", None),
            ("XMODIFIERS", None),
        ];
        for (name, value) in defaults {
            if command.get_envs().all(|(set, _)| set != name) {
                match value {
                    Some(value) => command.env(name, value),
                    None => command.env_remove(name),
                };
            }
        }
    }

    /// Runs a tool such as `xdotool` or `setxkbmap` to its end, and returns what it printed.
    pub fn run(&self, tool: &str, arguments: &[&str]) -> String {
        output_of(self.command(tool).args(arguments))
    }

    /// The shown window with exactly this title, if there is one.
    pub fn find_window(&self, title: &str) -> Option<WindowId> {
        let pattern = format!("^{title}$");
        let mut search = self.command("xdotool");
        search.args(["search", "--onlyvisible", "--name", &pattern]);
        let found = search.output().expect("xdotool; tests/run installs it");
        let found = String::from_utf8_lossy(&found.stdout);
        found.lines().next()?.parse().ok()
    }

    /// Gives a window the focus, and brings it back if it is minimised.
    pub fn focus(&self, window: WindowId) {
        let verb = match self.manager {
            Some(_) => "windowactivate",
            None => "windowfocus",
        };
        self.run("xdotool", &[verb, &window.to_string()]);
        wait_until("the focus to move", || self.x.focused() == window);
    }

    /// Gives the focus to a window that stands for another program.
    pub fn focus_other_window(&self) {
        let window = *self.other_window.get_or_init(|| self.x.open_window(Self::OTHER_WINDOW));
        wait_for("the other window to show", || self.x.area(window));
        self.focus(window);
    }

    pub fn has_manager(&self) -> bool {
        self.manager.is_some()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Asked rather than killed, Xvfb removes its socket.
        self.program.signal(libc::SIGTERM);
        for _ in 0..1000 {
            if !self.program.is_running() {
                break;
            }
            super::wait::sleep_ms(2);
        }
    }
}
