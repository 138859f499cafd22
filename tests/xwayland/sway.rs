//! `event_log` in a floating window on a headless sway, with all input coming through the compositor.

use crate::seat::Seat;
use crate::support::{
    Desktop, Driver, Log, Program, Session, example, key_code, wait_for, wait_until,
};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

const SCREEN: (u32, u32) = (1200, 800);
const SOCKET: &str = "wayland-1";
const NOBODY: u32 = 65_534;

pub struct Sway {
    pub session: Session,
    pub seat: Seat,
    folder: tempfile::TempDir,
}

impl Sway {
    pub fn event_log(options: &[&str]) -> Sway {
        let mut program = Command::new(example("event_log", &[]));
        let folder = tempfile::tempdir().unwrap();
        let (width, height) = SCREEN;
        // The last line prints the display's number, as an X server does, once root may use it too.
        let config = format!(
            "output * mode --custom {width}x{height}@60Hz
             focus_follows_mouse no
             mouse_warping none
             for_window [title=\".*\"] floating enable, border none
             seat * pointer_constraint enable
             swaybg_command -
             swaynag_command -
             xwayland force
             exec xhost +si:localuser:root >&2 && echo $DISPLAY | tr -d :\n"
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        let mut sway = Command::new("sway");
        sway.args(["--config", "config"])
            .current_dir(&folder)
            .env_clear()
            .envs([("HOME", folder.path()), ("XDG_RUNTIME_DIR", folder.path())])
            .envs([
                ("WLR_BACKENDS", "headless"),
                ("WLR_RENDERER", "pixman"),
                ("PATH", "/usr/bin:/bin"),
            ])
            .env("SWAYSOCK", folder.path().join("commands"));
        // SAFETY: it takes no argument.
        if unsafe { libc::geteuid() } == 0 {
            // sway is not meant for root.
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let desktop = Desktop::on(Program::start(&mut sway));
        let mut seat = Seat::connect(&folder.path().join(SOCKET));
        seat.move_to((width as i32 / 2, height as i32 / 2), SCREEN);
        let session = Session::start(desktop, program.args(options), "event_log").ready();
        let mut user = Sway { session, seat, folder };
        wait_until("the first focus", || user.session.desktop.x.focused() == user.session.window);
        wait_until("the window to be placed", || user.session.area().x > 0);
        // X has the window a moment before the compositor shows it, and gives it the keys and pointer.
        wait_for("the compositor to send input", || {
            user.move_to(321, 240);
            user.move_to(320, 240);
            user.tap("F8");
            let lines = user.log().history();
            (lines.presses().contains("-F8") && !lines.of("mouse_axes").is_empty()).then_some(())
        });
        user.settle();
        user
    }

    /// The compositor's socket.
    #[allow(dead_code, reason = "for other test binaries")]
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(SOCKET)
    }

    fn command(&self, text: &str) {
        let socket = self.folder.path().join("commands");
        self.session.desktop.run("swaymsg", &["--socket", socket.to_str().unwrap(), "--", text]);
    }

    fn window_command(&self, text: &str) {
        self.command(&format!("[id={}] {text}", self.session.window));
    }

    /// Moves the pointer and tells no step, as a virtual machine's does.
    pub fn place_pointer(&self, x: i32, y: i32) {
        let area = self.session.area();
        self.command(&format!("seat seat0 cursor set {} {}", area.x + x, area.y + y));
    }
}

impl Driver for Sway {
    fn log(&self) -> &Log {
        self.session.log()
    }

    fn key(&mut self, key: &str, down: bool) {
        self.seat.key(key_code(key) - 8, down);
    }

    fn button(&mut self, button: &str, down: bool) {
        let buttons = ["Left", "Right", "Middle", "Back", "Forward"];
        let (code, _) = (0x110..).zip(buttons).find(|&(_, name)| name == button).expect(button);
        self.seat.button(code, down);
    }

    fn wheel(&mut self, up: i32, right: i32) {
        for (axis, count) in [(0, -up), (1, right)] {
            (0..count.abs()).for_each(|_| self.seat.notch(axis, count.signum()));
        }
    }

    fn move_to(&mut self, x: i32, y: i32) {
        let area = self.session.area();
        self.seat.move_to((area.x + x, area.y + y), SCREEN);
    }

    fn move_by(&mut self, dx: i32, dy: i32) {
        self.seat.move_by(dx, dy);
    }

    fn set_layout(&mut self, layout: &str) {
        self.seat.set_layout(layout);
    }

    fn set_repeat(&mut self, delay_ms: u32, per_second: u32) {
        self.session.set_repeat(delay_ms, per_second);
    }

    fn set_focus(&mut self, focused: bool) {
        match focused {
            true => self.window_command("focus"),
            false => self.command("workspace elsewhere"),
        }
    }

    fn suspend(&mut self, time: Duration) {
        self.session.suspend(time);
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.window_command(&format!("resize set {width} {height}"));
    }

    fn close(&mut self) -> Option<i32> {
        self.window_command("kill");
        self.session.program.wait_exit().code()
    }
}
