//! A game in a Chromium window on an X desktop of its own, with real input.

use std::time::Duration;

use super::{Site, Tab};
use crate::support::{Desktop, Driver, Log, Session};

pub struct Windowed {
    pub session: Session,
    pub tab: Tab,
}

impl Windowed {
    pub fn open(site: Site, flags: &[&str]) -> Windowed {
        let (mut tab, mut command) = Tab::with_command();
        command.args(["--app=data:text/html,<title>blank</title>", "--window-position=480,360"]);
        let session = Session::start(Desktop::start(), command.args(flags), "blank");
        drop(command);
        tab.attach();
        tab.go(&site.serve());
        Windowed { session, tab }
    }

    /// With a pointer mode among the options, it also gives the click that a browser asks for.
    pub fn event_log(options: &[&str]) -> Windowed {
        let mut user = Windowed::open(Site::event_log(options), &[]).ready();
        if options.contains(&"--mouse") {
            user.lock();
        }
        user
    }

    pub fn ready(mut self) -> Windowed {
        self.tab.wait_ready();
        self.move_to(320, 240);
        self.settle();
        self
    }

    /// Clicks until the pointer is locked: a browser refuses for a while after Escape.
    pub fn lock(&mut self) {
        crate::support::wait_until("the pointer lock", || {
            self.click("Left");
            self.settle();
            crate::support::sleep_ms(200);
            self.tab.eval("!!document.pointerLockElement") == true
        });
    }
}

/// Makes the listed methods those of the X session.
macro_rules! on_the_desktop {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        fn $method(&mut self, $($name: $type),*) {
            self.session.$method($($name),*);
        }
    )*};
}

impl Driver for Windowed {
    on_the_desktop! {
        key(key: &str, down: bool);
        tap(key: &str);
        button(button: &str, down: bool);
        wheel(up: i32, right: i32);
        move_to(x: i32, y: i32);
        set_layout(layout: &str);
        set_repeat(delay_ms: u32, per_second: u32);
        set_focus(focused: bool);
        resize(width: u32, height: u32);
    }

    /// On X, Chromium makes a lock out of warps, with which the next move must not race.
    fn move_by(&mut self, dx: i32, dy: i32) {
        self.tab.eval(
            "window.moved = document.pointerLockElement && new Promise(done => {
                onpointermove = event => (event.movementX || event.movementY) && done();
            }); 0",
        );
        self.session.move_by(dx, dy);
        self.tab.eval("moved");
    }

    fn log(&self) -> &Log {
        &self.tab.log
    }

    fn suspend(&mut self, time: Duration) {
        self.tab.stall(time);
    }

    fn close(&mut self) -> Option<i32> {
        self.tab.leave()
    }
}
