//! Carries out what the game asks of its window.

use std::cell::Cell;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HWND, LRESULT};
use windows_sys::Win32::Graphics::Gdi::SC_SCREENSAVE;
use windows_sys::Win32::System::Power::{ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::images::Images;
use super::message::{Message, from_wide, to_wide};
use super::placement::Placement;
use crate::event::{Size, WindowRequest, WindowState};

/// The least time that Windows lets a screen saver wait.
const SHORTEST_SAVER_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Window {
    pub handle: HWND,
    pub images: Images,
    placement: Placement,
    pad_last_used: Cell<Option<Instant>>,
}

impl Window {
    pub fn new(handle: HWND) -> Window {
        let (images, pad_last_used) = Default::default();
        Window { handle, images, placement: Placement::new(handle), pad_last_used }
    }

    /// False if it cannot be done, or is not the window's to do.
    pub fn request(&self, request: WindowRequest, scale: f32) -> bool {
        let pixels = |Size { width, height }| {
            [width, height].map(|side| (side * scale).round() as i32).into()
        };
        let placement = &self.placement;
        match request {
            WindowRequest::Title(title) => {
                // SAFETY: the title ends with a NUL, and is valid for the call.
                return unsafe { SetWindowTextW(self.handle, to_wide(title).as_ptr()) } != 0;
            }
            WindowRequest::Fullscreen(on) => placement.change(|layout| layout.fullscreen = on),
            WindowRequest::Maximised(on) => placement.change(|layout| layout.maximised = on),
            WindowRequest::Minimised(on) => placement.set_minimised(on),
            WindowRequest::Borderless(on) => placement.change(|layout| layout.borderless = on),
            WindowRequest::Size(size) => {
                placement.change(|layout| (layout.size, layout.maximised) = (pixels(size), false));
            }
            WindowRequest::MinSize(size) => {
                placement.change(|layout| layout.min_size = size.map_or((1, 1), pixels));
            }
            // Messages carry places in 16 bits.
            WindowRequest::Position(x, y) if [x, y].iter().all(|&at| i16::try_from(at).is_ok()) => {
                placement.change(|layout| (layout.corner, layout.maximised) = ((x, y), false));
            }
            WindowRequest::Icon(image) => return self.images.set_icon(self.handle, image),
            WindowRequest::Cursor(shape) => self.images.set_shape(shape),
            WindowRequest::CursorImage(image, hotspot) => {
                return self.images.set_cursor_image(image, hotspot);
            }
            WindowRequest::CursorVisible(shown) => macroquad::miniquad::window::show_mouse(shown),
            WindowRequest::ResetScreenSaver => {
                self.pad_last_used.set(Some(Instant::now()));
                // SAFETY: it takes only a number.
                unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED) };
            }
            WindowRequest::Position(..) | WindowRequest::TextInput(_) => return false,
        }
        true
    }

    pub fn update_state(&self, state: &mut WindowState) {
        self.placement.update_state(state);
        // Where macroquad opened the window, nobody has told us its title.
        if state.title.is_empty() {
            let mut title = [0; 256];
            // SAFETY: the buffer has the length that is given.
            unsafe { InternalGetWindowText(self.handle, title.as_mut_ptr(), title.len() as i32) };
            state.title = from_wide(&title);
        }
    }

    /// Looks at the message in hand, and answers it if it is to go no further.
    pub fn handle(&self, message: Message) -> Option<LRESULT> {
        self.placement.observe(message);
        match (message.id, message.w as u32 & 0xfff0) {
            (WM_SETCURSOR, _) => {
                self.images.show_cursor(message.place().0 == HTCLIENT as i32).then_some(1)
            }
            (WM_SYSCOMMAND, SC_SCREENSAVE | SC_MONITORPOWER) => self.keeps_screen_on().then_some(0),
            _ => None,
        }
    }

    /// The call that keeps the monitor on does not stop a screen saver, which asks the window in
    /// front before it starts. Full screen refuses it too, as miniquad's does.
    fn keeps_screen_on(&self) -> bool {
        self.placement.is_fullscreen()
            || self.pad_last_used.get().is_some_and(|used| used.elapsed() < SHORTEST_SAVER_WAIT)
    }
}
