//! `event_log` in a floating window on a headless sway, with all input coming through the compositor.

use crate::seat::Seat;
use crate::support::{Compositor, Driver, Log, Session, example, key_code, wait_for, wait_until};
use std::process::Command;
use std::time::Duration;

const SCREEN: (u32, u32) = Compositor::SCREEN;

pub struct Sway {
    pub session: Session,
    pub seat: Seat,
    pub compositor: Compositor,
}

impl Sway {
    pub fn event_log(options: &[&str]) -> Sway {
        let mut program = Command::new(example("event_log", &[]));
        let (width, height) = SCREEN;
        let (compositor, desktop) = Compositor::start();
        let mut seat = Seat::connect(&compositor.socket());
        seat.move_to((width as i32 / 2, height as i32 / 2), SCREEN);
        let session = Session::start(desktop, program.args(options), "event_log").ready();
        let mut user = Sway { session, seat, compositor };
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

    fn command(&self, text: &str) {
        self.compositor.command(&self.session.desktop, text);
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
