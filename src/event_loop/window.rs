//! Controlling the window. With no window each call keeps its state, so that tests can assert on it.

use macroquad::texture::Image;

use super::Events;
use crate::platform::Backend;
use crate::window::MAX_SIDE;
use crate::{Dropped, Input, Monitor, Preedit, Size, Step, TextInput, WindowRequest, WindowState};

/// The longest side of an icon.
const MAX_ICON: u16 = 1024;

/// Whether an image has all its pixels, and no side of 0 or over `longest`.
pub(super) fn is_whole(image: &Image, longest: u16) -> bool {
    let pixels = usize::from(image.width) * usize::from(image.height);
    pixels > 0 && image.width.max(image.height) <= longest && image.bytes.len() == 4 * pixels
}

fn checked_size(width: u32, height: u32) -> Option<Size> {
    let fits = |side| (1..=MAX_SIDE.unsigned_abs()).contains(&side);
    (fits(width) && fits(height)).then_some(Size { width: width as f32, height: height as f32 })
}

impl<U> Events<U> {
    /// The size of the window as of the event last taken.
    pub fn size(&self) -> Size {
        self.input().size()
    }

    /// Whether the window had the focus at the event last taken.
    pub fn is_focused(&self) -> bool {
        self.input().is_focused()
    }

    /// The window as it is now, with what the player has done to it. A desktop takes a moment to
    /// carry out a change. Recordings do not hold this.
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// let mut events: Events = Events::headless();
    /// let fullscreen = events.window().fullscreen;
    /// events.set_fullscreen(!fullscreen);
    /// assert!(events.window().fullscreen);
    /// ```
    pub fn window(&mut self) -> &WindowState {
        self.window.scale = self.queue.live.devices().scale();
        if let Some(screen) = self.screen.as_mut().filter(|screen| screen.backend.has_window()) {
            screen.backend.update_state(&mut self.window);
        }
        &self.window
    }

    /// Covers the window's monitor, or goes back to the size before. Like each call below, it works
    /// on a window of fixed size, leaves held keys held, and gives false if the system cannot do it.
    ///
    /// A browser allows it only just after a key or a click.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> bool {
        self.request(WindowRequest::Fullscreen(fullscreen))
    }

    /// Sets the title, without its NUL characters. In a browser it is that of the page. Setting the
    /// same one again costs nothing.
    pub fn set_title(&mut self, title: &str) -> bool {
        (!title.is_empty() && title == self.window.title)
            || self.request(WindowRequest::Title(&title.replace('\0', "")))
    }

    /// Resizes the window, in the units that macroquad draws in, which gives
    /// [`Event::Resize`](crate::Event::Resize). Each side may be from 1 to 16,384.
    pub fn set_size(&mut self, width: u32, height: u32) -> bool {
        let Some(mut size) = checked_size(width, height) else {
            return false;
        };
        let least = self.window.min_size.unwrap_or_default();
        (size.width, size.height) = (size.width.max(least.width), size.height.max(least.height));
        self.request(WindowRequest::Size(size))
    }

    /// Keeps the player from making the window smaller than this, or with `None` lifts the limit.
    pub fn set_min_size(&mut self, size: Option<(u32, u32)>) -> bool {
        match size.map(|(width, height)| checked_size(width, height)) {
            Some(None) => false,
            size => self.request(WindowRequest::MinSize(size.flatten())),
        }
    }

    /// Moves the picture's top left corner to this pixel of the desktop; see
    /// [`monitors`](Self::monitors). A tiling window manager may ignore it.
    pub fn set_position(&mut self, x: i32, y: i32) -> bool {
        self.request(WindowRequest::Position(x, y))
    }

    /// Minimises the window, which gives [`Event::Hidden`](crate::Event::Hidden), or brings it back.
    pub fn set_minimised(&mut self, minimised: bool) -> bool {
        self.request(WindowRequest::Minimised(minimised))
    }

    /// Maximises the window, or goes back to the size before. False under a window manager that has
    /// no such state.
    pub fn set_maximised(&mut self, maximised: bool) -> bool {
        self.request(WindowRequest::Maximised(maximised))
    }

    /// Takes the title bar and frame away, or gives them back.
    pub fn set_borderless(&mut self, borderless: bool) -> bool {
        self.request(WindowRequest::Borderless(borderless))
    }

    /// Sets the icon, which the system scales as it needs. Each side may be up to 1,024 pixels.
    pub fn set_icon(&mut self, icon: &Image) -> bool {
        is_whole(icon, MAX_ICON) && self.request(WindowRequest::Icon(icon))
    }

    /// The desktop's monitors. There are none without a window, or where the system does not tell.
    pub fn monitors(&mut self) -> Vec<Monitor> {
        self.real_backend().map(|backend| backend.monitors().0).unwrap_or_default()
    }

    /// The monitor that shows most of the window.
    pub fn monitor(&mut self) -> Option<Monitor> {
        let (monitors, current) = self.real_backend()?.monitors();
        monitors.into_iter().nth(current?)
    }

    /// Says that the game wants text, and where its caret is; or with `None`, that it no longer
    /// does. Only then does an input method get the keys, or a phone show its keyboard. Plain typing
    /// gives `KeyChar` either way. Saying the same again costs nothing.
    ///
    /// ```
    /// # use allegretto::{TextInput, prelude::*};
    /// # use macroquad::math::Rect;
    /// # let mut events: Events = Events::headless();
    /// events.set_text_input(Some(TextInput::at(Rect::new(120.0, 40.0, 2.0, 20.0))));
    /// ```
    pub fn set_text_input(&mut self, input: Option<TextInput>) {
        let finite =
            |input: &TextInput| input.caret.point().is_finite() && input.caret.size().is_finite();
        let input = input.map(|input| {
            if finite(&input) { input } else { TextInput { caret: Default::default(), ..input } }
        });
        let before = self.window.text_input;
        if input == before {
            return;
        }
        let is_secret = |input: Option<TextInput>| input.is_some_and(|input| input.secret);
        if is_secret(input) != is_secret(before) {
            self.queue.state.step(Step::Secret(is_secret(input)));
        }
        self.real_backend().map(|backend| backend.request(WindowRequest::TextInput(input)));
        self.window.text_input = input;
        if input.is_none() {
            let _ = self.inject(Preedit::default());
        }
    }

    /// What an input method is composing, as of the event last taken. Draw it at the caret.
    pub fn preedit(&self) -> &Preedit {
        self.input().preedit()
    }

    /// The files or text of the last [`Event::Drop`](crate::Event::Drop) taken. Read them while
    /// handling that event: snapshots, and so seeks, do not hold them.
    pub fn dropped(&self) -> &Dropped {
        &self.queue.state.dropped
    }

    /// Which backend reads the input, for bug reports: `"x11"`, `"windows"`, `"web"`, `"portable"`
    /// or `"none"`.
    pub fn backend(&self) -> &'static str {
        self.screen.as_ref().map_or("none", |screen| screen.backend.name())
    }

    /// Whether there is a real window, so that macroquad's functions may be called.
    pub fn has_window(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.backend.has_window())
    }

    pub(super) fn real_backend(&mut self) -> Option<&mut Box<dyn Backend>> {
        self.screen
            .as_mut()
            .map(|screen| &mut screen.backend)
            .filter(|backend| backend.has_window())
    }

    pub(super) fn request(&mut self, request: WindowRequest) -> bool {
        let done = match (self.real_backend(), request) {
            (Some(backend), _) => backend.request(request),
            (None, WindowRequest::Size(size)) => self.inject(Input::Resize(size)).is_ok(),
            (None, WindowRequest::Minimised(on)) => self.inject(Input::Visible(!on)).is_ok(),
            (None, _) => true,
        };
        // Restating something in each `Redraw` must not keep an idle game awake.
        if done && !self.window.has(request) {
            self.window.apply(request);
            // miniquad carries requests out between frames.
            self.request_redraw();
        }
        done
    }
}
