//! The backend that reads macroquad's input feed, which works everywhere. The feed fills between
//! frames and has no times, so a frame's input is dated to the end of the frame before.

mod quirks;
mod subscriber;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use macroquad::input::{self, utils};

pub(super) use quirks::Quirks;
use subscriber::{Frame, Subscriber};

use super::Attachment;
use super::backend::{Backend, QuitRequests, Waiting, macroquad_size};
use crate::event::port::Sink;
use crate::event::{Input, PointerMode, Size, Time};

pub(super) struct Portable {
    sink: Arc<dyn Sink>,
    subscriber: usize,
    feed: Subscriber,
    mode: PointerMode,
    size: Size,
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
            quit_requests: QuitRequests::default(),
            _attachment: Attachment::new(),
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
        let size = macroquad_size();
        if std::mem::replace(&mut self.size, size) != size {
            push(Input::Resize(size));
        }
        utils::repeat_all_miniquad_input(&mut self.feed, self.subscriber);
        let frame = Frame {
            scale: macroquad::window::screen_dpi_scale(),
            held: input::is_mouse_button_down,
        };
        self.feed.drain(&frame).for_each(push);
        if self.quit_requests.take() {
            push(Input::Close);
        }
    }

    fn end_frame(&mut self) {
        self.frame_ended = self.sink.now();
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

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.mode = mode;
    }
}
