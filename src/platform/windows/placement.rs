//! The window's place, size and frame, and full screen.

use std::cell::Cell;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::UI::HiDpi::{AdjustWindowRectExForDpi, GetDpiForWindow};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::geometry::{client_corner, client_size, rect, size_of_rect};
use super::launch;
use super::message::Message;
use super::monitors::MonitorHandle;
use crate::event::WindowState;
use crate::platform::pointer::Pixel;

/// Posted to the window, to arrange it once the system has done with it.
const WM_ARRANGE: u32 = WM_APP + 0x0a12;

const RESIZABLE: WINDOW_STYLE = WS_THICKFRAME | WS_MAXIMIZEBOX;
/// The styles that miniquad's `set_fullscreen` sets. A window may be `RESIZABLE` too.
const MINIQUAD_FULLSCREEN: WINDOW_STYLE = WS_POPUP | WS_SYSMENU | WS_VISIBLE;
const MINIQUAD_WINDOWED: WINDOW_STYLE =
    WS_CLIPSIBLINGS | WS_CLIPCHILDREN | WS_CAPTION | WS_SYSMENU | WS_MINIMIZEBOX;

/// How the window is to be. All but `fullscreen` waits while that is on, and all of it waits while
/// the window is minimised.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub fullscreen: bool,
    pub maximised: bool,
    pub borderless: bool,
    /// Of the inside, while it is neither maximised nor in full screen.
    pub corner: Pixel,
    pub size: Pixel,
    pub min_size: Pixel,
}

pub(super) struct Placement {
    window: HWND,
    resizable: bool,
    layout: Cell<Layout>,
    /// The window does not match `layout` yet.
    outdated: Cell<bool>,
    /// The messages that come are from our own changes.
    arranging: Cell<bool>,
    /// miniquad is about to move the window for its own `set_fullscreen`.
    refuse_move: Cell<bool>,
}

fn style(window: HWND) -> WINDOW_STYLE {
    // SAFETY: it takes only a handle, which it checks.
    unsafe { GetWindowLongW(window, GWL_STYLE) as WINDOW_STYLE }
}

impl Placement {
    pub fn new(window: HWND) -> Placement {
        let fullscreen = style(window) & WS_POPUP != 0;
        let (mut corner, mut size) = (client_corner(window), client_size(window));
        let mut resizable = style(window) & WS_THICKFRAME != 0;
        if fullscreen {
            launch::Windowed { size, resizable } = launch::windowed();
            let free = MonitorHandle::of_window(window).work_area();
            // In the middle, with room for the title bar of a window that is too large.
            let middle =
                |start: i32, end: i32, side: i32| start + ((end - start - side) / 2).max(40);
            corner = (middle(free.left, free.right, size.0), middle(free.top, free.bottom, size.1));
        }
        let maximised = style(window) & WS_MAXIMIZE != 0;
        let layout =
            Layout { fullscreen, maximised, borderless: false, corner, size, min_size: (1, 1) };
        let (outdated, arranging, refuse_move) = Default::default();
        Placement { window, resizable, layout: Cell::new(layout), outdated, arranging, refuse_move }
    }

    fn is_minimised(&self) -> bool {
        style(self.window) & WS_MINIMIZE != 0
    }

    fn show(&self, command: SHOW_WINDOW_CMD) {
        // SAFETY: it takes only numbers.
        unsafe { ShowWindow(self.window, command) };
    }

    pub fn set_minimised(&self, minimised: bool) {
        if minimised != self.is_minimised() {
            self.show(if minimised { SW_MINIMIZE } else { SW_RESTORE });
            self.arrange();
        }
    }

    pub fn change(&self, change: impl FnOnce(&mut Layout)) {
        self.plan(change);
        self.arrange();
    }

    fn plan(&self, change: impl FnOnce(&mut Layout)) {
        let mut layout = self.layout.get();
        change(&mut layout);
        layout.size = (layout.size.0.max(layout.min_size.0), layout.size.1.max(layout.min_size.1));
        if self.layout.replace(layout) != layout {
            self.outdated.set(true);
        }
    }

    fn arrange_soon(&self) {
        self.outdated.set(true);
        Message { id: WM_ARRANGE, w: 0, l: 0 }.post(self.window);
    }

    fn frame_style(&self) -> WINDOW_STYLE {
        let layout = self.layout.get();
        let frame = match layout {
            _ if layout.fullscreen || layout.borderless => WS_POPUP,
            // Only a resizable window is maximised clear of the taskbar, or can be restored.
            _ if self.resizable || layout.maximised => WS_CAPTION | RESIZABLE,
            _ => WS_CAPTION,
        };
        style(self.window) & !(WS_POPUP | WS_CAPTION | RESIZABLE) | WS_MINIMIZEBOX | frame
    }

    fn with_frame(&self, mut inside: RECT) -> RECT {
        // SAFETY: the rectangle is valid for the call.
        unsafe {
            let dpi = GetDpiForWindow(self.window);
            AdjustWindowRectExForDpi(&mut inside, self.frame_style(), 0, 0, dpi);
        }
        inside
    }

    fn arrange(&self) {
        if self.is_minimised() || self.arranging.get() || !self.outdated.take() {
            return;
        }
        self.arranging.set(true);
        if style(self.window) & WS_MAXIMIZE != 0 {
            self.show(SW_RESTORE);
        }
        let layout = self.layout.get();
        let inside = rect(layout.corner, layout.size);
        let outside = match layout.fullscreen {
            true => MonitorHandle::of_rect(inside).area(),
            false => self.with_frame(inside),
        };
        let (width, height) = size_of_rect(outside);
        let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
        // SAFETY: these take only numbers. The window stays visible, so it keeps the focus.
        unsafe {
            SetWindowLongW(self.window, GWL_STYLE, self.frame_style() as i32);
            SetWindowPos(self.window, null_mut(), outside.left, outside.top, width, height, flags);
        }
        if layout.maximised && !layout.fullscreen {
            self.show(SW_MAXIMIZE);
        }
        self.arranging.set(false);
    }

    /// Takes note of what the player or the system has done to the window.
    fn follow(&self) {
        let mut layout = self.layout.get();
        if self.arranging.get() || self.is_minimised() {
            return;
        }
        if self.outdated.get() {
            return self.arrange_soon();
        }
        let was_maximised = layout.maximised;
        if !layout.fullscreen {
            layout.maximised = style(self.window) & WS_MAXIMIZE != 0;
        }
        if layout.fullscreen || layout.maximised {
            // The player may have sent it to another monitor, where it is to stay.
            let from = MonitorHandle::of_rect(rect(layout.corner, layout.size)).area();
            let to = MonitorHandle::of_window(self.window).area();
            layout.corner.0 += to.left - from.left;
            layout.corner.1 += to.top - from.top;
        } else if was_maximised && !self.resizable {
            // It gets its fixed frame back.
            self.arrange_soon();
        } else {
            (layout.corner, layout.size) = (client_corner(self.window), client_size(self.window));
        }
        self.layout.set(layout);
    }

    fn limit(&self, limits: &mut MINMAXINFO) {
        let layout = self.layout.get();
        if layout.fullscreen {
            return;
        }
        let (width, height) = size_of_rect(self.with_frame(rect((0, 0), layout.min_size)));
        let least = limits.ptMinTrackSize;
        limits.ptMinTrackSize = POINT { x: least.x.max(width), y: least.y.max(height) };
        if layout.borderless {
            // With no title bar it would be maximised over the taskbar.
            let monitor = MonitorHandle::of_window(self.window);
            let (whole, free) = (monitor.area(), monitor.work_area());
            let (x, y) = size_of_rect(free);
            limits.ptMaxSize = POINT { x, y };
            limits.ptMaxPosition = POINT { x: free.left - whole.left, y: free.top - whole.top };
        }
    }

    /// miniquad's `set_fullscreen` knows one monitor, hides the window for a moment and forgets its
    /// size. So its change of style is taken as a request, and undone.
    fn take_over_fullscreen(&self, styles: &mut STYLESTRUCT) {
        let fullscreen = styles.styleNew == MINIQUAD_FULLSCREEN;
        if fullscreen || styles.styleNew & !RESIZABLE == MINIQUAD_WINDOWED {
            styles.styleNew = styles.styleOld;
            self.refuse_move.set(true);
            self.plan(|layout| layout.fullscreen = fullscreen);
            if self.outdated.get() {
                self.arrange_soon();
            }
        }
    }

    /// Looks at the message in hand, which may change what it points to.
    pub fn observe(&self, message: Message) {
        let is_ours = self.arranging.get();
        let fullscreen = self.is_fullscreen();
        match message.id {
            WM_ARRANGE => self.arrange(),
            WM_WINDOWPOSCHANGED => self.follow(),
            WM_DISPLAYCHANGE if fullscreen => self.arrange_soon(),
            // SAFETY: this message points to a `MINMAXINFO`.
            WM_GETMINMAXINFO => self.limit(unsafe { &mut *(message.l as *mut _) }),
            WM_STYLECHANGING if message.w as i32 == GWL_STYLE && !is_ours => {
                // SAFETY: this message points to a `STYLESTRUCT`.
                self.take_over_fullscreen(unsafe { &mut *(message.l as *mut _) });
            }
            WM_WINDOWPOSCHANGING if self.refuse_move.take() => {
                // SAFETY: this message points to a `WINDOWPOS`.
                unsafe { (*(message.l as *mut WINDOWPOS)).flags |= SWP_NOMOVE | SWP_NOSIZE };
            }
            // macroquad's units keep their size in pixels, so the inside does too.
            WM_DPICHANGED if !is_ours => {
                if !fullscreen && !self.layout.get().maximised {
                    self.plan(|layout| layout.corner = client_corner(self.window));
                }
                self.outdated.set(true);
                self.arrange();
            }
            _ => {}
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.layout.get().fullscreen
    }

    pub fn update_state(&self, state: &mut WindowState) {
        let layout = self.layout.get();
        state.minimised = self.is_minimised();
        state.fullscreen = layout.fullscreen;
        state.maximised = layout.maximised;
        state.borderless = layout.borderless;
        state.position =
            Some(if state.minimised { layout.corner } else { client_corner(self.window) });
    }
}
