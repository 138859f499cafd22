//! The backend that reads macroquad's input feed, which works everywhere. The feed fills between
//! frames and has no times, so a frame's input is dated to the end of the frame before.

mod quirks;
mod subscriber;
#[cfg(test)]
mod tests;
pub(super) mod window;

use std::sync::Arc;

use macroquad::experimental::coroutines::start_coroutine;
use macroquad::input::{self, utils};

pub(super) use quirks::Quirks;
use subscriber::{Frame, Subscriber};

use super::backend::{Attachment, Backend, QuitRequests, Waiting, macroquad_size};
use super::clipboard;
use crate::event::port::Sink;
use crate::event::{Dropped, DroppedFile, Input, Point, PointerMode, Size, Time, WindowRequest};

pub(super) struct Portable {
    sink: Arc<dyn Sink>,
    subscriber: usize,
    feed: Subscriber,
    mode: PointerMode,
    size: Size,
    scale: f32,
    /// What the game has copied while Ctrl+C or Ctrl+X is held.
    copied: Option<String>,
    quit_requests: QuitRequests,
    frame_ended: Time,
    _attachment: Attachment,
}

impl Portable {
    pub fn new(sink: Arc<dyn Sink>, quirks: Quirks) -> Portable {
        // The game chooses for itself whether a finger is a mouse.
        input::simulate_mouse_with_touch(false);
        Portable {
            frame_ended: sink.now(),
            sink,
            subscriber: utils::register_input_subscriber(),
            feed: Subscriber::new(quirks),
            mode: PointerMode::Free,
            size: macroquad_size(),
            scale: macroquad::window::screen_dpi_scale(),
            copied: None,
            quit_requests: QuitRequests::default(),
            _attachment: Attachment::new(),
        }
    }

    /// At the end of the frame, since macroquad gives the files only once, and the game may want to
    /// ask it for them.
    fn report_drop(&self) {
        let files = input::get_dropped_files().into_iter().map(|file| DroppedFile {
            path: file.path.unwrap_or_default(),
            bytes: file.bytes.filter(|_| cfg!(target_arch = "wasm32")),
        });
        let (files, (x, y)) = (Vec::from_iter(files), input::mouse_position());
        if !files.is_empty() {
            let dropped = Dropped { position: Point { x, y }, files, text: None };
            self.sink.push_raw(self.frame_ended, dropped.into());
        }
    }
}

impl Backend for Portable {
    fn name(&self) -> &'static str {
        "portable"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn waiting(&self) -> Waiting {
        if self.feed.quirks.can_sleep { Waiting::Blind } else { Waiting::Impossible }
    }

    fn begin_frame(&mut self) {
        let push = |input| self.sink.push_at(self.frame_ended, input);
        let (size, scale) = (macroquad_size(), macroquad::window::screen_dpi_scale());
        if std::mem::replace(&mut self.scale, scale) != scale {
            push(Input::Scale(scale));
        }
        if std::mem::replace(&mut self.size, size) != size {
            push(Input::Resize(size));
        }
        utils::repeat_all_miniquad_input(&mut self.feed, self.subscriber);
        let frame = Frame { scale, held: input::is_mouse_button_down };
        self.feed.drain(&frame).for_each(push);
        if self.quit_requests.take() {
            self.sink.push(Input::Close);
        }
        if let Some(text) = self.copied.take_if(|_| !clipboard::ui_is_copying()) {
            clipboard::set(&text);
        }
    }

    fn end_frame(&mut self) {
        self.frame_ended = self.sink.now();
        self.report_drop();
        let mode = self.feed.mode_in_force(self.mode);
        let relative = mode == PointerMode::Relative;
        if relative != self.feed.is_summing() {
            input::set_cursor_grab(relative);
            let scale = macroquad::window::screen_dpi_scale();
            let (x, y) = input::mouse_position();
            self.feed.set_summing(relative.then_some((x * scale, y * scale)));
        }
        // Behind macroquad's back, so that its positions stay positions. It lets go each frame.
        if mode == PointerMode::Confined {
            macroquad::miniquad::window::set_cursor_grab(true);
        }
    }

    fn request(&mut self, request: WindowRequest) -> bool {
        window::request(request)
    }

    fn clipboard(&mut self) -> Option<String> {
        self.copied.clone().or_else(clipboard::get)
    }

    fn set_clipboard(&mut self, text: &str) {
        clipboard::set(text);
        // macroquad's UI overwrites it for as long as the keys are held, so it is set again after.
        self.copied = clipboard::ui_is_copying().then(|| text.to_owned());
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.mode = mode;
    }
}

impl Drop for Portable {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        clipboard::hand_over();
        if self.feed.is_summing() {
            input::set_cursor_grab(false);
        }
        // macroquad cannot forget a subscriber, and keeps its feed until it is read.
        let (subscriber, quirks) = (self.subscriber, self.feed.quirks);
        start_coroutine(async move {
            loop {
                utils::repeat_all_miniquad_input(&mut Subscriber::new(quirks), subscriber);
                macroquad::window::next_frame().await;
            }
        });
    }
}
