//! What the input cases need from a platform.

use super::log::{Lines, Log};
use std::time::Duration;

/// No case uses this key, and no desktop or browser has a shortcut on it.
const MARKER: &str = "F9";

/// A user at a running program whose window has the focus, with the pointer over it. Keys and
/// buttons have the names that `event_log` prints. Input arrives in the order of the calls.
pub trait Driver {
    fn log(&self) -> &Log;

    /// Presses (`true`) or releases a key. It repeats while it is held.
    fn key(&mut self, key: &str, down: bool);

    fn button(&mut self, button: &str, down: bool);

    /// Turns the wheels by whole notches, with no pause between them.
    fn wheel(&mut self, up: i32, right: i32);

    /// Puts the pointer at a place given from the window's top left corner, inside it or not.
    fn move_to(&mut self, x: i32, y: i32);

    fn move_by(&mut self, dx: i32, dy: i32);

    /// Switches to an XKB layout, such as `fr` or `ru`.
    fn set_layout(&mut self, layout: &str);

    fn set_repeat(&mut self, delay_ms: u32, per_second: u32);

    /// Moves the focus to this window (`true`) or to another.
    fn set_focus(&mut self, focused: bool);

    /// Stops the whole program for a while, and lets it go on.
    fn suspend(&mut self, time: Duration);

    fn resize(&mut self, width: u32, height: u32);

    /// Closes the window as its close button does, and returns the program's exit status once
    /// all its lines are in the log.
    fn close(&mut self) -> Option<i32>;

    /// Presses and releases a key as fast as the platform can.
    fn tap(&mut self, key: &str) {
        self.key(key, true);
        self.key(key, false);
    }

    fn click(&mut self, button: &str) {
        self.button(button, true);
        self.button(button, false);
    }

    /// Plays keys in the notation of [`Lines::presses`], where a bare name is a tap:
    /// `+LeftShift A -LeftShift`.
    fn keys(&mut self, script: &str) {
        for word in script.split_whitespace() {
            match word.split_at(1) {
                ("+", key) => self.key(key, true),
                ("-", key) => self.key(key, false),
                _ => self.tap(word),
            }
        }
    }

    /// Takes the lines of all input so far. It taps a marker key and waits for that, so a test
    /// can tell that something did not happen without waiting a fixed time.
    #[track_caller]
    fn settle(&mut self) -> Lines {
        self.tap(MARKER);
        self.log()
            .take_through("the marker key", |line| {
                line["type"] == "key_up" && line["key"] == MARKER
            })
            .filter(|line| line["key"] != MARKER)
    }
}
