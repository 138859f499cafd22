//! A game in headless Chromium, with input made through the DevTools protocol.

use std::time::Duration;

use serde_json::{Value, json};

use super::page::check_at_end;
use super::{Page, Site, Tab};
use crate::support::{Driver, Log, Program};

pub struct Headless {
    // Dropped first, so that its profile can be removed.
    _chromium: Program,
    pub tab: Tab,
    at: (i32, i32),
    buttons: u8,
    shift: bool,
}

impl Headless {
    pub fn open(site: Site) -> Headless {
        Headless::at(&site.serve())
    }

    pub fn at(address: &str) -> Headless {
        let (mut tab, mut command) = Tab::with_command();
        let chromium = Program::start(command.args(["--headless", "data:text/html,"]));
        drop(command);
        tab.attach("page");
        let mut page = Headless { _chromium: chromium, tab, at: (0, 0), buttons: 0, shift: false };
        page.resize(640, 480);
        page.tab.go(address);
        page
    }

    pub fn event_log(options: &[&str]) -> Headless {
        Headless::open(Site::event_log(options)).ready()
    }

    pub fn ready(mut self) -> Headless {
        self.tab.wait_ready();
        self.move_to(320, 240);
        self.settle();
        self
    }

    /// A key event with these fields of `Input.dispatchKeyEvent`.
    pub fn raw_key(&self, down: bool, code: &str, key: &str, mut fields: Value) {
        fields["type"] = json!(if down { "keyDown" } else { "keyUp" });
        (fields["code"], fields["key"]) = (json!(code), json!(key));
        self.tab.send("Input.dispatchKeyEvent", fields);
    }

    /// `fingers` are the id and place of each that is down, or for `touchEnd`, that lifts.
    pub fn touch(&self, kind: &str, fingers: &[(u32, i32, i32)]) {
        let points: Vec<_> =
            fingers.iter().map(|(id, x, y)| json!({ "id": id, "x": x, "y": y })).collect();
        self.tab.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    /// A mouse event with these fields of `Input.dispatchMouseEvent`.
    pub fn mouse(&self, kind: &str, mut fields: Value) {
        fields["type"] = json!(kind);
        (fields["x"], fields["y"]) = (json!(self.at.0), json!(self.at.1));
        fields["buttons"] = json!(self.buttons);
        self.tab.call("Input.dispatchMouseEvent", fields);
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        check_at_end(self.tab.log());
    }
}

impl Driver for Headless {
    fn log(&self) -> &Log {
        self.tab.log()
    }

    /// The key does not repeat: that is the work of a system, and there is none.
    fn key(&mut self, name: &str, down: bool) {
        let (code, key, number) = match name {
            "Space" => (name.into(), " ".into(), 32),
            "Down" => ("ArrowDown".into(), "ArrowDown".into(), 40),
            "Key1" => ("Digit1".into(), "1".into(), 49),
            "LeftShift" => ("ShiftLeft".into(), "Shift".into(), 16),
            _ if name.len() == 1 => (format!("Key{name}"), name.to_lowercase(), name.as_bytes()[0]),
            _ => (name.into(), name.into(), 0),
        };
        if key == "Shift" {
            self.shift = down;
        }
        let text = if down && key.len() == 1 { &key } else { "" };
        let modifiers = 8 * u8::from(self.shift);
        let fields =
            json!({ "modifiers": modifiers, "text": text, "windowsVirtualKeyCode": number });
        self.raw_key(down, &code, &key, fields);
    }

    fn button(&mut self, button: &str, down: bool) {
        let all = ["Left", "Right", "Middle", "Back", "Forward"];
        let bit = 1 << all.iter().position(|&name| name == button).unwrap();
        self.buttons = if down { self.buttons | bit } else { self.buttons & !bit };
        let kind = if down { "mousePressed" } else { "mouseReleased" };
        self.mouse(kind, json!({ "button": button.to_lowercase(), "clickCount": 1 }));
    }

    fn wheel(&mut self, up: i32, right: i32) {
        for (count, x, y) in [(up, 0, -120), (right, 120, 0)] {
            for _ in 0..count.abs() {
                let sign = count.signum();
                self.mouse("mouseWheel", json!({ "deltaX": x * sign, "deltaY": y * sign }));
            }
        }
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.at = (x, y);
        let button = if self.buttons & 1 == 1 { "left" } else { "none" };
        self.mouse("mouseMoved", json!({ "button": button }));
    }

    fn move_by(&mut self, dx: i32, dy: i32) {
        self.move_to(self.at.0 + dx, self.at.1 + dy);
    }

    fn set_layout(&mut self, _: &str) {
        panic!("a headless browser has no keyboard layout; use `Windowed`");
    }

    fn set_repeat(&mut self, _: u32, _: u32) {
        panic!("a headless browser has no key repeat; use `Windowed`");
    }

    /// To and from another part of the page.
    fn set_focus(&mut self, focused: bool) {
        self.tab.eval(match focused {
            true => "canvas.focus()",
            false => {
                "document.documentElement.appendChild(document.createElement('input')).focus()"
            }
        });
    }

    fn suspend(&mut self, time: Duration) {
        self.tab.stall(time);
    }

    fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.tab.call("Emulation.setDeviceMetricsOverride", size);
    }

    fn close(&mut self) -> Option<i32> {
        self.tab.leave()
    }
}
