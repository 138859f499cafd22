//! A game in a browser's window on an X desktop, with real input.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use super::page::check_at_end;
use super::{Page, Site, Tab};
use crate::support::{Desktop, Driver, Log, Picture, Session, sleep_ms, wait_for, wait_until};

pub struct Windowed<P: Page = Tab> {
    session: Rc<RefCell<Session>>,
    pub tab: P,
    /// The page's top left corner in the window.
    origin: (i32, i32),
}

impl Windowed {
    /// In a Chromium of its own, with these flags.
    pub fn open(site: Site, flags: &[&str]) -> Windowed {
        let (mut tab, mut command) = Tab::with_command();
        command.args(["--app=data:text/html,<title>blank</title>", "--window-position=480,360"]);
        let session = Session::start(Desktop::start(), command.args(flags), "blank");
        drop(command);
        tab.attach("page");
        tab.go(&site.serve());
        Windowed::new(Rc::new(session.into()), tab, (0, 0))
    }

    pub fn event_log(options: &[&str]) -> Windowed {
        Windowed::open(Site::event_log(options), &[]).ready_for(options)
    }
}

impl<P: Page> Windowed<P> {
    pub(super) fn new(session: Rc<RefCell<Session>>, tab: P, origin: (i32, i32)) -> Self {
        // A key that a loaded machine holds too long must not repeat.
        session.borrow_mut().set_repeat(10_000, 25);
        Windowed { session, tab, origin }
    }

    pub fn session(&self) -> RefMut<'_, Session> {
        self.session.borrow_mut()
    }

    pub fn ready(mut self) -> Self {
        self.tab.wait_ready();
        self.move_to(320, 240);
        self.settle();
        self
    }

    /// With a pointer mode among the options, it also gives the click that a browser asks for.
    pub(super) fn ready_for(self, options: &[&str]) -> Self {
        let mut user = self.ready();
        if options.contains(&"--mouse") {
            user.lock();
        }
        user
    }

    /// As [`keys`](Driver::keys), at a hand's speed: each key is held over several frames.
    pub fn slowly(&mut self, script: &str) {
        for word in script.split_whitespace() {
            let edges =
                if word.starts_with(['+', '-']) { word.into() } else { format!("+{word} -{word}") };
            for edge in edges.split(' ') {
                self.keys(edge);
                sleep_ms(80);
            }
        }
    }

    /// Takes pictures of the page alone until `probe` finds something in one.
    #[track_caller]
    pub fn wait_picture<T>(&self, what: &str, mut probe: impl FnMut(&Picture) -> Option<T>) -> T {
        wait_for(what, || {
            let Picture { width, height, mut pixels } = self.session().screenshot();
            let bars = self.origin.1;
            probe(&Picture {
                width,
                height: height - bars,
                pixels: pixels.split_off((bars * width) as usize),
            })
        })
    }

    /// Clicks until the game is told of a lock: a browser refuses for a while after Escape.
    pub fn lock(&mut self) {
        wait_until("the pointer lock", || {
            self.click("Left");
            self.settle();
            sleep_ms(200);
            let locks = self.log().history().of("pointer_lock");
            locks.last().is_some_and(|line| line["locked"] == true)
        });
    }
}

/// Makes the listed methods those of the X session.
macro_rules! on_the_desktop {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        fn $method(&mut self, $($name: $type),*) {
            self.session().$method($($name),*);
        }
    )*};
}

impl<P: Page> Drop for Windowed<P> {
    fn drop(&mut self) {
        // A browser may be showing a dialog, of which the page knows nothing.
        if std::thread::panicking()
            && let Session { desktop, window, .. } = &*self.session()
            && let Some(picture) = desktop.x.area(*window).and_then(|area| desktop.x.picture(area))
        {
            picture.save_png(concat!(env!("CARGO_TARGET_TMPDIR"), "/web-failure.png"));
        }
        check_at_end(self.tab.log());
    }
}

impl<P: Page> Driver for Windowed<P> {
    on_the_desktop! {
        key(key: &str, down: bool);
        tap(key: &str);
        button(button: &str, down: bool);
        wheel(up: i32, right: i32);
        set_layout(layout: &str);
        set_repeat(delay_ms: u32, per_second: u32);
    }

    fn set_focus(&mut self, focused: bool) {
        match focused {
            true => self.session().window_command("windowactivate", &[]),
            false => self.session().set_focus(false),
        }
        self.tab.wait(&format!("document.hasFocus() == {focused}"));
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.session().move_to(self.origin.0 + x, self.origin.1 + y);
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.session().resize(width + self.origin.0 as u32, height + self.origin.1 as u32);
    }

    /// On X, a browser makes a lock out of warps, with which the next move must not race.
    fn move_by(&mut self, dx: i32, dy: i32) {
        self.tab.eval(
            "window.moved = document.pointerLockElement && new Promise(done => {
                onpointermove = event => (event.movementX || event.movementY) && done();
            }); 0",
        );
        self.session().move_by(dx, dy);
        self.tab.eval("moved");
    }

    fn log(&self) -> &Log {
        self.tab.log()
    }

    fn suspend(&mut self, time: Duration) {
        self.tab.stall(time);
    }

    fn close(&mut self) -> Option<i32> {
        self.tab.leave()
    }
}
