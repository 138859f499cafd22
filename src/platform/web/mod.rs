//! The browser backend. The plugin in `js/` listens to the page and calls the functions of
//! [`inbox`], which queue each event under the browser's own time stamp.
//!
//! A page has one thread, and runs the game once per frame. Nothing here may wait.

mod inbox;
mod keys;
pub(super) mod pads;
mod page;
mod period;
#[cfg(feature = "audio")]
pub(crate) mod sound;
mod window;

use std::sync::Arc;
use std::time::Duration;

use macroquad::conf::Conf;

use super::backend::{Attachment, Backend, QuitRequests, Refresh, Waiting, macroquad_size};
use super::portable::Quirks;
use crate::event::port::{Parker, Sink};
use crate::event::{
    Input, Key, Monitor, Point, PointerMode, Size, Time, WindowRequest, WindowState,
};
pub(super) use page::receive;
use period::Period;

/// miniquad passes on pixels, of which Chromium scrolls 100 or 120 a notch, depending on the system.
pub(super) const QUIRKS: Quirks =
    Quirks { notch: (-120.0, 120.0), can_sleep: false, ..Quirks::PLAIN };

#[inline]
pub(crate) fn monotonic_nanos() -> u64 {
    nanos(page::allegretto_now())
}

/// From the milliseconds of `performance.now` and `Event.timeStamp`.
fn nanos(millis: f64) -> u64 {
    (millis * 1e6) as u64
}

/// With no other thread to unpark it, every wait ends at once.
pub(crate) struct SystemParker;

impl SystemParker {
    pub fn new() -> SystemParker {
        SystemParker
    }
}

impl Parker for SystemParker {
    fn unpark(&self) {}

    fn park(&self, _: Option<Duration>) {}
}

pub(super) fn launch(mut conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    // Otherwise a dense display stretches the picture. macroquad's units stay CSS pixels.
    conf.miniquad_conf.high_dpi = true;
    let window = &conf.miniquad_conf;
    let fills = window.window_resizable || window.fullscreen;
    let webgl2 = window.platform.webgl_version == macroquad::miniquad::conf::WebGLVersion::WebGL2;
    let refusal = if !page::has_plugin() {
        "the page lacks allegretto's plugin, or has that of another version"
    } else if !page::allegretto_has_webgl(webgl2) {
        "this browser gives no WebGL"
    } else {
        page::open(&window.window_title, window.window_width, window.window_height, fills);
        open(conf);
        // miniquad has just set a hook that leaves out the message.
        std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
        return Ok(());
    };
    // What `main` returns goes nowhere.
    page::fail(&format!("cannot open a window: {refusal}"));
    Err(refusal.into())
}

pub(super) fn attach(sink: &Arc<dyn Sink>, _: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    if !page::has_plugin() {
        return None;
    }
    keys::teach_page();
    inbox::WINDOW.with(|inbox| inbox.open(sink.clone()));
    page::allegretto_attach();
    Some(Box::new(Web {
        sink: sink.clone(),
        size: canvas_size(),
        shown_again: None,
        period: Period::default(),
        quit: QuitRequests::default(),
        _attachment: Attachment::new(),
    }))
}

/// The canvas has whole CSS pixels, but at a ratio such as 1.1 it has to round its own.
fn canvas_size() -> Size {
    let Size { width, height } = macroquad_size();
    Size { width: width.round(), height: height.round() }
}

struct Web {
    sink: Arc<dyn Sink>,
    size: Size,
    shown_again: Option<Time>,
    period: Period,
    quit: QuitRequests,
    _attachment: Attachment,
}

impl Backend for Web {
    fn name(&self) -> &'static str {
        "web"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn waiting(&self) -> Waiting {
        Waiting::Impossible
    }

    fn begin_frame(&mut self) {
        if page::allegretto_shown_again() {
            self.shown_again = Some(self.sink.now());
        }
        if self.quit.take() {
            self.sink.push(Input::Close);
        }
        let size = canvas_size();
        if std::mem::replace(&mut self.size, size) != size {
            self.sink.push(Input::Resize(size));
        }
    }

    fn shown_again(&mut self) -> Option<Time> {
        self.shown_again.take()
    }

    fn end_frame(&mut self) {
        page::allegretto_show_frame();
    }

    /// A browser starts each animation frame at a refresh.
    fn refresh(&mut self) -> Refresh {
        let stamp = page::allegretto_frame_time();
        let vblank = inbox::WINDOW.with(|inbox| inbox.time(stamp));
        Refresh { period: self.period.after(stamp), vblank }
    }

    fn request(&mut self, request: WindowRequest) -> bool {
        window::request(request)
    }

    fn update_state(&mut self, state: &mut WindowState) {
        state.fullscreen = window::allegretto_is_fullscreen();
    }

    fn monitors(&mut self) -> (Vec<Monitor>, Option<usize>) {
        (vec![window::monitor()], Some(0))
    }

    fn clipboard(&mut self) -> Option<String> {
        Some(page::clipboard())
    }

    fn set_clipboard(&mut self, text: &str) {
        page::set_clipboard(text);
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        page::allegretto_set_pointer(mode == PointerMode::Confined, mode == PointerMode::Relative);
    }

    fn warp(&mut self, to: Point) -> bool {
        page::allegretto_warp(to.x, to.y)
    }

    fn key_char(&self, key: Key) -> Option<char> {
        keys::base(key)
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        page::allegretto_detach();
        inbox::WINDOW.with(inbox::Inbox::close);
    }
}
