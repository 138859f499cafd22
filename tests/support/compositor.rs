//! A sway with no screen, and its XWayland. Windows float, with no border.

use super::{Desktop, Program};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

const NOBODY: u32 = 65_534;

fn is_root() -> bool {
    // SAFETY: it takes no argument.
    unsafe { libc::geteuid() == 0 }
}

/// The compositor's sockets. Its process belongs to the [`Desktop`].
pub struct Compositor {
    folder: tempfile::TempDir,
}

impl Compositor {
    pub const SCREEN: (u32, u32) = (1200, 800);

    pub fn start() -> (Compositor, Desktop) {
        let folder = tempfile::tempdir().unwrap();
        let (width, height) = Self::SCREEN;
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
        if is_root() {
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Compositor::as_its_user(&mut sway);
        let desktop = Desktop::on(Program::start(&mut sway));
        (Compositor { folder }, desktop)
    }

    /// sway is not meant for root. Only a program of the same user shares memory with XWayland; any
    /// other sends its picture in pieces, which show a frame late.
    pub fn as_its_user(command: &mut Command) {
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
    }

    /// For Wayland clients.
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("wayland-1")
    }

    /// Runs one of sway's own commands.
    pub fn command(&self, desktop: &Desktop, text: &str) {
        let socket = self.folder.path().join("commands");
        desktop.run("swaymsg", &["--socket", socket.to_str().unwrap(), "--", text]);
    }
}
