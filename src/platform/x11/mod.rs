//! The X11 backend. Input is read from miniquad's connection; all else has connections of its own.

mod connection;
mod desktop;
mod hang_up;
mod input;
mod intercept;
mod link;
mod probe;
mod requests;
pub(super) mod screenshot;
pub(super) mod selection;
mod vblank;

use std::sync::Arc;
use std::time::Duration;

use super::backend::{Attachment, Backend, QuitRequests, Refresh, Waiting, macroquad_size};
use super::linux::wait::{self, SystemParker};
use crate::event::port::Sink;
use crate::event::{Input, Key, Monitor, Point, PointerMode, Size, WindowRequest, WindowState};
use connection::Connection;
use desktop::Desktop;
pub(crate) use hang_up::display_is_lost;
use input::X11Input;
use intercept::Intercept;
pub(super) use probe::{Probe, missing_library};
use vblank::Vblank;

/// `None` where miniquad does not draw through GLX, so that its connection cannot be found.
pub(super) fn attach(sink: &Arc<dyn Sink>, parker: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    let x = Connection::of_miniquad()?;
    let (window, scale) = (x.window as u32, macroquad::window::screen_dpi_scale());
    let link = Arc::new(link::Link::open().ok()?);
    let wake = wait::EventFd::new()?;
    let input = X11Input::start(x, sink.clone(), scale)?;
    hang_up::watch(input.connection(), sink);
    let desktop = Desktop::start(link.clone(), window, sink.clone(), scale).ok()?;
    parker.fd.set(wake).ok()?;
    Some(Box::new(X11 {
        intercept: Intercept::install(input.connection().clone(), link),
        input,
        desktop,
        vblank: Vblank::new(window).ok(),
        sink: sink.clone(),
        size: macroquad_size(),
        quit_requests: QuitRequests::default(),
        files_dropped: false,
        _attachment: Attachment::new(),
    }))
}

struct X11 {
    intercept: Intercept,
    input: X11Input,
    desktop: Desktop,
    vblank: Option<Vblank>,
    sink: Arc<dyn Sink>,
    size: Size,
    quit_requests: QuitRequests,
    /// macroquad learns of a drop between this frame and the next.
    files_dropped: bool,
    _attachment: Attachment,
}

impl Backend for X11 {
    fn name(&self) -> &'static str {
        "x11"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn waiting(&self) -> Waiting {
        Waiting::Wakes
    }

    fn begin_frame(&mut self) {
        self.input.begin_frame();
        if !self.has_window() {
            return;
        }
        self.intercept.begin_frame();
        if let Some(on) = self.intercept.take_fullscreen() {
            self.desktop.request(WindowRequest::Fullscreen(on));
        }
        if std::mem::take(&mut self.files_dropped) {
            self.sink.push(Input::Expose);
        }
        if self.quit_requests.take() {
            self.sink.push(Input::Close);
        }
    }

    fn end_frame(&mut self) {
        if hang_up::enforce_grace(self.input.connection()).is_some() {
            return;
        }
        let paths = self.desktop.take_dropped();
        if !paths.is_empty() {
            self.intercept.drop_files(&paths);
            self.files_dropped = true;
        }
        self.intercept.end_frame();
    }

    #[inline]
    fn pump(&mut self) {
        self.input.pump();
    }

    fn sleep(&mut self, parker: &SystemParker, timeout: Option<Duration>) {
        if let Some(parker) = parker.fd.get() {
            self.input.sleep(parker, timeout);
        }
    }

    fn refresh(&mut self) -> Refresh {
        let vblank = self.vblank.as_mut().and_then(|vblank| vblank.latest(self.sink.now()));
        Refresh { period: self.desktop.period(), vblank }
    }

    fn has_window(&self) -> bool {
        !hang_up::happened()
    }

    fn request(&mut self, request: WindowRequest) -> bool {
        match request {
            WindowRequest::TextInput(input) => self.input.set_text_input(input),
            WindowRequest::Borderless(_) => {
                self.input.expect_new_frame();
                self.desktop.request(request)
            }
            _ => self.desktop.request(request),
        }
    }

    fn update_state(&mut self, state: &mut WindowState) {
        self.desktop.update_state(state);
    }

    fn monitors(&mut self) -> (Vec<Monitor>, Option<usize>) {
        self.desktop.monitors()
    }

    fn clipboard(&mut self) -> Option<String> {
        self.intercept.clipboard()
    }

    fn set_clipboard(&mut self, text: &str) {
        self.intercept.set_clipboard(text);
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.input.set_pointer_mode(mode);
    }

    fn warp(&mut self, to: Point) -> bool {
        self.input.warp(to)
    }

    fn key_char(&self, key: Key) -> Option<char> {
        self.input.key_char(key)
    }
}
