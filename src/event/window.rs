//! What a game asks of its window, and what it learns of it.

use macroquad::math::Rect;
use macroquad::texture::Image;

use super::{Size, named};

named! {
    /// One of the system's cursor shapes. A system that lacks one shows the nearest that it has.
    #[non_exhaustive]
    Cursor {
        Arrow
        /// The I-beam.
        Text
        Crosshair
        /// The pointing hand of a link.
        Hand
        Move Wait
        /// Busy, but still taking input.
        Progress
        Help NotAllowed
        /// Left and right.
        ResizeEw
        /// Up and down.
        ResizeNs
        /// Top right and bottom left.
        ResizeNesw
        /// Top left and bottom right.
        ResizeNwse
    }
}

/// Where and how a game takes text; see [`set_text_input`](crate::Events::set_text_input).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextInput {
    /// The caret in the window. An input method shows its candidates beside it.
    pub caret: Rect,
    /// It is a password: its keys stay out of recordings, and input methods are not offered it.
    pub secret: bool,
}

impl TextInput {
    /// Plain text, with the caret at this place in the window.
    pub fn at(caret: Rect) -> TextInput {
        TextInput { caret, secret: false }
    }

    /// Makes it a password.
    pub fn secret(self) -> TextInput {
        TextInput { secret: true, ..self }
    }
}

/// A monitor of the desktop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Monitor {
    /// What the system calls it.
    pub name: String,
    /// Its top left corner on the desktop, in pixels.
    pub position: (i32, i32),
    /// Its width and height in pixels.
    pub size: (u32, u32),
    /// The desktop's scale on it: 2 where it doubles everything.
    pub scale: f32,
    /// Refreshes a second, if the system tells.
    pub refresh_rate: Option<f64>,
    /// It is the desktop's main monitor.
    pub primary: bool,
}

/// The window as it is now; see [`Events::window`](crate::Events::window).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowState {
    /// The title.
    pub title: String,
    /// It covers its monitor.
    pub fullscreen: bool,
    /// It is maximised.
    pub maximised: bool,
    /// It is minimised.
    pub minimised: bool,
    /// It has no title bar or frame.
    pub borderless: bool,
    /// The top left corner of the picture on the desktop, in pixels, if the system tells.
    pub position: Option<(i32, i32)>,
    /// The least size that the player can give it.
    pub min_size: Option<Size>,
    /// The desktop's scale for the window, as of the last [`Rescale`](crate::Event::Rescale) taken: 2
    /// where it doubles everything. On X11 and Windows macroquad goes on drawing at the scale that it started with.
    pub scale: f32,
    /// The width and height of the icon last set.
    pub icon: Option<(u16, u16)>,
    /// The cursor's shape, or `None` if it is an image.
    pub cursor: Option<Cursor>,
    /// The cursor shows while it is over the window.
    pub cursor_visible: bool,
    /// Where the game takes text, if it does.
    pub text_input: Option<TextInput>,
}

impl Default for WindowState {
    fn default() -> WindowState {
        WindowState {
            title: String::new(),
            fullscreen: false,
            maximised: false,
            minimised: false,
            borderless: false,
            position: None,
            min_size: None,
            scale: 1.0,
            icon: None,
            cursor: Some(Cursor::Arrow),
            cursor_visible: true,
            text_input: None,
        }
    }
}

/// A change to the window. Its values have been checked: sizes are from 1 to 16,384, images are
/// whole, a hotspot is inside its image, and a title has no NUL.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "not every system can do all of it")]
pub(crate) enum WindowRequest<'a> {
    Title(&'a str),
    Fullscreen(bool),
    Maximised(bool),
    Minimised(bool),
    Borderless(bool),
    /// In the units that macroquad draws in.
    Size(Size),
    MinSize(Option<Size>),
    /// Of the picture's top left corner, in pixels of the desktop.
    Position(i32, i32),
    Icon(&'a Image),
    Cursor(Cursor),
    CursorImage(&'a Image, (u16, u16)),
    CursorVisible(bool),
    /// It comes only when it has changed.
    TextInput(Option<TextInput>),
    /// The player is using a gamepad: start the screen saver's wait afresh. It comes at most once
    /// in ten seconds.
    ResetScreenSaver,
}

impl WindowState {
    /// Whether `request` asks for what already is.
    pub(crate) fn has(&self, request: WindowRequest) -> bool {
        match request {
            WindowRequest::Title(title) => self.title == title,
            WindowRequest::Fullscreen(on) => self.fullscreen == on,
            WindowRequest::Maximised(on) => self.maximised == on,
            WindowRequest::Minimised(on) => self.minimised == on,
            WindowRequest::Borderless(on) => self.borderless == on,
            WindowRequest::MinSize(size) => self.min_size == size,
            WindowRequest::Position(x, y) => self.position == Some((x, y)),
            WindowRequest::CursorVisible(on) => self.cursor_visible == on,
            _ => false,
        }
    }

    pub(crate) fn apply(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Title(title) => title.clone_into(&mut self.title),
            WindowRequest::Fullscreen(on) => self.fullscreen = on,
            WindowRequest::Maximised(on) => self.maximised = on,
            WindowRequest::Minimised(on) => self.minimised = on,
            WindowRequest::Borderless(on) => self.borderless = on,
            WindowRequest::MinSize(size) => self.min_size = size,
            WindowRequest::Position(x, y) => self.position = Some((x, y)),
            WindowRequest::Icon(image) => self.icon = Some((image.width, image.height)),
            WindowRequest::Cursor(shape) => self.cursor = Some(shape),
            WindowRequest::CursorImage(..) => self.cursor = None,
            WindowRequest::CursorVisible(on) => self.cursor_visible = on,
            WindowRequest::TextInput(input) => self.text_input = input,
            // The size is part of the input state, and follows `Resize`.
            WindowRequest::Size(_) | WindowRequest::ResetScreenSaver => {}
        }
    }
}
