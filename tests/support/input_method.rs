//! IBus or fcitx5 on a test's desktop, with a home folder and a bus of its own.

use super::wait::wait_until;
use super::{Desktop, Driver, Lines, Program, Session};
use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framework {
    IBus,
    Fcitx,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Hangul,
    Pinyin,
}

/// Start the game after [`InputMethod::adopt`], and call [`InputMethod::switch_on`] once it wants text.
pub struct InputMethod {
    daemon: Option<Program>,
    _bus: Program,
    home: tempfile::TempDir,
    framework: Framework,
    engine: Engine,
}

impl InputMethod {
    /// Sets it up, but does not start it.
    pub fn new(framework: Framework, engine: Engine) -> InputMethod {
        let home = tempfile::tempdir().unwrap();
        // This bus starts no service by itself.
        let config = home.path().join("bus.conf");
        let text = format!(
            r#"<busconfig><type>session</type><listen>unix:path={}/bus</listen>
            <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
            <allow own="*"/></policy></busconfig>"#,
            home.path().display()
        );
        std::fs::write(&config, text).unwrap();
        let mut bus = Command::new("dbus-daemon");
        let bus =
            Program::start(bus.args(["--nofork", "--print-address", "--config-file"]).arg(config));
        wait_until("the bus to start", || bus.stdout().contains("guid="));
        let method = InputMethod { daemon: None, _bus: bus.quiet(), home, framework, engine };
        let name = method.engine_name();
        method.configure(
            "glib-2.0/settings/keyfile",
            "[org/freedesktop/ibus/engine/hangul]\ninitial-input-mode='hangul'\n",
        );
        method.configure(
            "fcitx5/profile",
            &format!(
                "[Groups/0]\nName=Tests\nDefault Layout=us\nDefaultIM={name}\n\
                 [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName={name}\n\
                 [GroupOrder]\n0=Tests\n"
            ),
        );
        method.configure("fcitx5/conf/xim.conf", "UseOnTheSpot=True\n");
        method.configure("fcitx5/conf/pinyin.conf", "PreeditCursorPositionAtBeginning=False\n");
        method
    }

    /// Writes a file in its `.config`.
    pub fn configure(&self, name: &str, text: &str) {
        let path = self.home.path().join(".config").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn engine_name(&self) -> &'static str {
        match (self.framework, self.engine) {
            (_, Engine::Hangul) => "hangul",
            (Framework::IBus, Engine::Pinyin) => "libpinyin",
            (Framework::Fcitx, Engine::Pinyin) => "pinyin",
        }
    }

    fn server_name(&self) -> &'static str {
        match self.framework {
            Framework::IBus => "ibus",
            Framework::Fcitx => "fcitx",
        }
    }

    /// Names this method to a program.
    pub fn adopt<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("XMODIFIERS", format!("@im={}", self.server_name()))
    }

    /// A command that sees nothing of the user's own method, settings or buses.
    fn command(&self, desktop: &Desktop, program: impl AsRef<OsStr>) -> Command {
        let (mut command, home) = (Command::new(program), self.home.path());
        self.adopt(command.env_clear())
            .envs([("HOME", home), ("XDG_RUNTIME_DIR", home)])
            .envs([("PATH", "/usr/bin:/bin"), ("GSETTINGS_BACKEND", "keyfile")])
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", home.display()))
            .env("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}/none", home.display()));
        desktop.adopt(&mut command);
        command
    }

    pub fn start(&mut self, desktop: &Desktop) {
        let (program, arguments) = match self.framework {
            Framework::IBus => (
                "ibus-daemon",
                "--xim --panel=disable --emoji-extension=disable --config=/usr/libexec/ibus-memconf",
            ),
            Framework::Fcitx => (
                "fcitx5",
                "--disable=all --enable=xcb,xim,dbus,keyboard,classicui,hangul,pinyin,punctuation",
            ),
        };
        let mut command = self.command(desktop, program);
        self.daemon = Some(Program::start(command.args(arguments.split(' ')).process_group(0)));
        let selection = format!("@server={}", self.server_name());
        wait_until("the input method to start", || desktop.x.is_owned(&selection));
    }

    /// Picks the engine for the game's window, and returns once it composes. That leaves no text in
    /// the log, but may type some in the game. `user` must print `draft` and key lines.
    pub fn switch_on(&self, user: &mut Session) {
        let (tool, arguments) = match self.framework {
            Framework::IBus => ("ibus", ["engine", self.engine_name()]),
            Framework::Fcitx => ("fcitx5-remote", ["-s", self.engine_name()]),
        };
        // The tools fail until the method is up, and an engine loads its dictionary at the first key.
        wait_until("the engine to compose", || {
            self.command(&user.desktop, tool).args(arguments).output().expect(tool);
            user.keys("G Backspace");
            let lines = InputMethod::settle(user);
            let drafts = lines.of("draft").field("text");
            lines.text().is_empty() && drafts.len() >= 2 && drafts.last().unwrap() == ""
        });
    }

    /// Takes the lines of all input so far, which must leave no draft. Unlike [`Driver::settle`] it
    /// waits for text, which a slow method gives after the key is up.
    #[track_caller]
    pub fn settle(user: &mut Session) -> Lines {
        user.tap("Pause");
        let mut seen = 0;
        let lines = user.log().take_through("the marker key to come back", |line| {
            seen += usize::from(line["key"] == "Pause");
            seen == 3
        });
        lines.filter(|line| line["key"] != "Pause")
    }

    /// Sends a signal to all its processes.
    pub fn signal(&self, signal: i32) {
        if let Some(daemon) = &self.daemon {
            // SAFETY: no memory is involved, and the group is ours until its leader is waited for.
            unsafe { libc::killpg(daemon.id() as i32, signal) };
        }
    }

    /// Ends it as a crash would.
    pub fn kill(&mut self) {
        self.signal(libc::SIGKILL);
        self.daemon = None;
    }
}

impl Drop for InputMethod {
    fn drop(&mut self) {
        self.kill();
    }
}
