//! Firefox or WebKit in a window on an X desktop of its own. It is slow to start, so it shows one
//! game after another.

use std::cell::RefCell;
use std::process::Command;
use std::rc::Rc;

use serde_json::json;
use tempfile::TempDir;

use super::{Bridge, Page, Site, Windowed};
use crate::support::{Desktop, Driver, Program, Session, wait_for};

/// It resolves no name, so it reaches nothing but the test's own server. The rest keep its own
/// pages, bars and questions away from the game.
const FIREFOX_PREFERENCES: &str = "network.dns.disabled=true network.proxy.type=0 network.trr.mode=5 \
    network.captive-portal-service.enabled=false network.connectivity-service.enabled=false \
    app.normandy.enabled=false datareporting.policy.dataSubmissionEnabled=false \
    browser.preonboarding.enabled=false termsofuse.bypassNotification=true \
    browser.aboutwelcome.enabled=false browser.shell.checkDefaultBrowser=false \
    browser.startup.homepage_override.mstone=\"ignore\" browser.tabs.inTitlebar=0 \
    browser.translations.enable=false pointer-lock-api.warning.timeout=0 \
    full-screen-api.warning.timeout=0 dom.ipc.processPrelaunch.enabled=false \
    webgl.force-enabled=true";

/// A browser that knows nothing of the user's settings or desktop.
fn isolated(program: &str, home: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command.env("HOME", home.path()).env("NO_AT_BRIDGE", "1").env("GSETTINGS_BACKEND", "memory");
    // Otherwise GTK would start a bus of its own, which outlives the test.
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command
}

pub struct Browser {
    session: Rc<RefCell<Session>>,
    /// The page that it shows.
    page: RefCell<Bridge>,
    /// The page's top left corner in the window, below the browser's own bars.
    origin: (i32, i32),
    _home: TempDir,
}

impl Browser {
    pub fn firefox() -> Browser {
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let preferences =
            FIREFOX_PREFERENCES.split_whitespace().filter_map(|pair| pair.split_once('='));
        let lines = preferences.map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        std::fs::write(home.path().join("user.js"), lines.collect::<String>()).unwrap();
        let mut command = isolated("firefox-esr", &home);
        command
            .args(["--no-remote", "--width", "640", "--height", "560", "--profile"])
            .arg(home.path());
        Browser::start(command, home)
    }

    /// WebKitGTK's own small browser.
    pub fn webkit() -> Browser {
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let arch = std::env::consts::ARCH;
        let mut command =
            isolated(&format!("/usr/lib/{arch}-linux-gnu/webkit2gtk-4.1/MiniBrowser"), &home);
        command.arg("--geometry=640x520");
        // WebKit moves running WebAssembly between three engines, at moments that depend on the
        // load. With one compiler, every run has the same machine code.
        for tier in ["useWasmIPInt", "useWasmLLInt", "useOMGJIT"] {
            command.env(format!("JSC_{tier}"), "false");
        }
        Browser::start(command, home)
    }

    fn start(mut command: Command, home: TempDir) -> Browser {
        let (page, address) = Site::blank().serve_bridged();
        command.arg(address);
        // Not `Session::start`: GTK gives the focus to a window inside its own.
        let desktop = Desktop::start();
        desktop.adopt(&mut command);
        let program = Program::start(&mut command);
        let window = wait_for("the browser's window", || desktop.find_window("blank.*"));
        let mut session = Session { program, desktop, window };
        page.eval("void (onclick = event => window.clicked = [event.clientX, event.clientY])");
        // The bars may still be settling.
        let origin = wait_for("a click on the page", || {
            session.move_to(300, 300);
            session.click("Left");
            let clicked = page.eval("document.hasFocus() && window.clicked");
            let at = |axis: usize| Some(300 - clicked[axis].as_i64()? as i32);
            let (origin, area) = ((at(0)?, at(1)?), session.area());
            let inner = json!([area.width - origin.0, area.height - origin.1]);
            (page.eval("[innerWidth, innerHeight]") == inner).then_some(origin)
        });
        Browser { session: Rc::new(session.into()), page: page.into(), origin, _home: home }
    }

    /// Shows this site, with the desktop as it was at the start.
    pub fn open(&self, site: Site) -> Windowed<Bridge> {
        let (page, address) = site.serve_bridged();
        let mut user = Windowed::new(self.session.clone(), page.clone(), self.origin);
        let before = self.page.replace(page);
        user.set_layout("us");
        user.resize(640, 480);
        before.wait("innerWidth == 640 && innerHeight == 480");
        before.send(&format!("location.replace({})", json!(address)));
        user
    }

    pub fn event_log(&self, options: &[&str]) -> Windowed<Bridge> {
        self.open(Site::event_log(options)).ready_for(options)
    }
}
