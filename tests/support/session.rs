//! A program in a window on a desktop of its own.

use super::connection::{Input, WindowId};
use super::keys::{button_number, key_code};
use super::wait::{wait_for, wait_until};
use super::{Area, Desktop, Driver, Log, Picture, Program, example};
use std::process::Command;
use std::time::Duration;

/// Its input methods are those of [`Driver`].
pub struct Session {
    // Dropped in this order, so that the program does not see its display go.
    pub program: Program,
    pub desktop: Desktop,
    pub window: WindowId,
}

impl Session {
    /// Runs an example whose title is its name.
    pub fn example(name: &str, features: &[&str], arguments: &[&str]) -> Self {
        let mut command = Command::new(example(name, features));
        Self::start(Desktop::start(), command.args(arguments), name)
    }

    /// Runs `event_log`, and waits until it has drawn a frame.
    pub fn event_log(options: &[&str]) -> Self {
        Self::example("event_log", &[], options).ready()
    }

    /// Runs any command, and waits until a window with this title is shown and has the focus.
    pub fn start(desktop: Desktop, command: &mut Command, title: &str) -> Self {
        desktop.adopt(command);
        let mut program = Program::start(command);
        let window = wait_for(&format!("a window called {title}"), || {
            assert!(program.is_running(), "the program ended with no window");
            desktop.find_window(title)
        });
        if desktop.has_manager() {
            wait_until("the first focus", || desktop.x.focused() == window);
        }
        Self { program, desktop, window }
    }

    /// Waits for the `ready` line and the first `redraw` line.
    pub fn ready(self) -> Self {
        self.log().wait_type("ready");
        self.log().wait_type("redraw");
        self
    }

    /// Where the window's inside is on the screen.
    #[track_caller]
    pub fn area(&self) -> Area {
        wait_for("the window to show", || self.desktop.x.area(self.window))
    }

    pub fn screenshot(&self) -> Picture {
        // openbox slides a window in from the edge when it is restored.
        wait_for("the window to be all on the screen", || self.desktop.x.picture(self.area()))
    }

    /// Takes screenshots until `probe` finds something in one.
    #[track_caller]
    pub fn wait_picture<T>(&self, what: &str, mut probe: impl FnMut(&Picture) -> Option<T>) -> T {
        wait_for(what, || probe(&self.screenshot()))
    }

    /// Sends a burst of input as fast as the server takes it.
    pub fn send(&self, steps: impl IntoIterator<Item = Input>) {
        self.desktop.x.send(steps);
    }

    /// Types text as an on-screen keyboard does, remapping a spare key for what the layout lacks.
    pub fn type_text(&self, text: &str) {
        self.desktop.run("xdotool", &["type", "--", text]);
    }

    /// Runs an xdotool command on the window, such as `windowmove` or `windowminimize`.
    pub fn window_command(&self, verb: &str, arguments: &[&str]) {
        let window = self.window.to_string();
        self.desktop.run("xdotool", &[&[verb, &window], arguments].concat());
    }
}

impl Driver for Session {
    fn log(&self) -> &Log {
        &self.program.log
    }

    fn key(&mut self, key: &str, down: bool) {
        self.send([Input::Key(key_code(key), down)]);
    }

    fn tap(&mut self, key: &str) {
        self.send([true, false].map(|down| Input::Key(key_code(key), down)));
    }

    fn button(&mut self, button: &str, down: bool) {
        self.send([Input::Button(button_number(button), down)]);
        if down {
            // openbox freezes the pointer to look at each press, and later keys would overtake it.
            self.desktop.x.wait_for_manager();
        }
    }

    fn wheel(&mut self, up: i32, right: i32) {
        let notches = [(4, up), (5, -up), (6, -right), (7, right)]
            .into_iter()
            .flat_map(|(button, count)| (0..count).map(move |_| button));
        self.send(notches.flat_map(|button| [true, false].map(|down| Input::Button(button, down))));
    }

    fn move_to(&mut self, x: i32, y: i32) {
        let area = self.area();
        self.send([Input::MoveTo(area.x + x, area.y + y)]);
    }

    fn move_by(&mut self, dx: i32, dy: i32) {
        self.send([Input::MoveBy(dx, dy)]);
    }

    fn set_layout(&mut self, layout: &str) {
        self.desktop.run("setxkbmap", &[layout]);
    }

    fn set_repeat(&mut self, delay_ms: u32, per_second: u32) {
        let (delay, rate) = (delay_ms.to_string(), per_second.to_string());
        self.desktop.run("xset", &["r", "rate", &delay, &rate]);
    }

    fn set_focus(&mut self, focused: bool) {
        if focused {
            self.desktop.focus(self.window);
        } else {
            self.desktop.focus_other_window();
        }
    }

    fn suspend(&mut self, time: Duration) {
        self.program.signal(libc::SIGSTOP);
        std::thread::sleep(time);
        self.program.signal(libc::SIGCONT);
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.window_command("windowsize", &[&width.to_string(), &height.to_string()]);
    }

    fn close(&mut self) -> Option<i32> {
        let window = format!("{:#x}", self.window);
        self.desktop.run("wmctrl", &["-i", "-c", &window]);
        self.program.wait_exit().code()
    }
}
