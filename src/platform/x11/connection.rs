//! miniquad's connection and window, and the requests that we make on them.

use std::ffi::{CStr, c_int, c_uint, c_ulong};
use std::mem::zeroed;
use std::ptr::null_mut;

use x11_dl::xlib::{self, Display, Xlib};
use x11_dl::{glx::Glx, xinput2::XInput2};

use crate::platform::pointer::Pixel;

/// Valid until miniquad closes the display. `reader::stop` runs before that, and `Shared` makes no
/// call after it: that is what "the display is open" rests on throughout this backend.
pub(super) struct Connection {
    pub xlib: Xlib,
    pub xi: XInput2,
    pub display: *mut Display,
    pub window: xlib::Window,
    pub root: xlib::Window,
}

// SAFETY: miniquad calls XInitThreads before it opens the display, so Xlib locks it for each call.
unsafe impl Send for Connection {}
// SAFETY: as for Send; the other fields never change.
unsafe impl Sync for Connection {}

/// Where the pointer is, in pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    pub window: Pixel,
    pub root: Pixel,
}

/// `XkbUseCoreKbd`.
pub(super) const CORE_KEYBOARD: c_uint = 0x100;

/// Servers give each client at least this many bits of resource numbers.
const CLIENT_SHIFT: u32 = 18;

impl Connection {
    pub fn of_miniquad() -> Option<Connection> {
        let (xlib, glx, xi) = (Xlib::open().ok()?, Glx::open().ok()?, XInput2::open().ok()?);
        // SAFETY: both only read this thread's current context, and give null without one.
        let (display, drawable) =
            unsafe { ((glx.glXGetCurrentDisplay)(), (glx.glXGetCurrentDrawable)()) };
        if display.is_null() {
            return None;
        }
        // SAFETY: the display is open.
        let root = unsafe { (xlib.XDefaultRootWindow)(display) };
        let mut x = Connection { xlib, xi, display, window: 0, root };
        // With the server held, no other client's window can vanish mid-search, which Xlib would
        // treat as a fatal error.
        // SAFETY: the display is open.
        unsafe { (x.xlib.XGrabServer)(display) };
        let window = x.find_window(drawable);
        // SAFETY: the display is open.
        unsafe { (x.xlib.XUngrabServer)(display) };
        x.flush();
        x.window = window?;
        Some(x)
    }

    /// The GLX drawable is not the window, but it is numbered from the same client's range.
    fn find_window(&self, drawable: c_ulong) -> Option<xlib::Window> {
        let mut level = vec![self.root];
        while !level.is_empty() {
            level = level.iter().flat_map(|&parent| self.children(parent)).collect();
            let ours =
                level.iter().copied().filter(|id| id >> CLIENT_SHIFT == drawable >> CLIENT_SHIFT);
            if let Some(window) = ours.min() {
                return Some(window);
            }
        }
        None
    }

    fn children(&self, window: xlib::Window) -> Vec<xlib::Window> {
        let (mut root, mut parent, mut list, mut count) = (0, 0, null_mut(), 0);
        // SAFETY: the display is open; Xlib fills `list` with `count` windows, or leaves it null.
        unsafe {
            (self.xlib.XQueryTree)(
                self.display,
                window,
                &mut root,
                &mut parent,
                &mut list,
                &mut count,
            );
            let children = slice(list, count as c_int).to_vec();
            (self.xlib.XFree)(list.cast());
            children
        }
    }

    /// Sends our requests, and reads what has come, which runs the hooks.
    pub fn flush(&self) {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XFlush)(self.display) };
    }

    pub fn socket(&self) -> c_int {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XConnectionNumber)(self.display) }
    }

    pub fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the display is open, and the name ends in NUL.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    pub fn attributes(&self, window: xlib::Window) -> xlib::XWindowAttributes {
        // SAFETY: the display is open, and all zeroes is a valid value of this plain C struct.
        unsafe {
            let mut attributes = zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes);
            attributes
        }
    }

    /// The window with the keyboard focus.
    pub fn focus(&self) -> xlib::Window {
        let (mut window, mut revert) = (0, 0);
        // SAFETY: the display is open, and both results have a place.
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut window, &mut revert) };
        window
    }

    pub fn pointer(&self) -> Place {
        self.pointer_in(self.window).0
    }

    /// Where the pointer is, and the state of the modifiers. Only the root may be asked outside a
    /// frame.
    pub fn pointer_in(&self, window: xlib::Window) -> (Place, std::ffi::c_uint) {
        let (mut place, mut mask, mut root, mut child) = (Place::default(), 0, 0, 0);
        let Place { window: (x, y), root: (root_x, root_y) } = &mut place;
        // SAFETY: the display is open, and every result has a place.
        unsafe {
            (self.xlib.XQueryPointer)(
                self.display,
                window,
                &mut root,
                &mut child,
                root_x,
                root_y,
                x,
                y,
                &mut mask,
            )
        };
        (place, mask)
    }

    /// How many events Xlib holds that miniquad has not taken yet.
    pub fn queued(&self) -> usize {
        // SAFETY: the display is open. Mode 0, `QueuedAlready`, only counts.
        unsafe { (self.xlib.XEventsQueued)(self.display, 0) as usize }
    }

    /// Makes this the next event that miniquad takes. No hook sees it.
    pub fn put_back(&self, mut event: xlib::XEvent) {
        // SAFETY: the display is open, and Xlib copies the event.
        unsafe { (self.xlib.XPutBackEvent)(self.display, &mut event) };
    }

    /// False if another client holds the pointer.
    pub fn grab(&self, confine: bool) -> bool {
        let events = xlib::ButtonPressMask
            | xlib::ButtonReleaseMask
            | xlib::PointerMotionMask
            | xlib::EnterWindowMask
            | xlib::LeaveWindowMask;
        let mode = xlib::GrabModeAsync;
        // SAFETY: the display is open, and the window is ours.
        let status = unsafe {
            (self.xlib.XGrabPointer)(
                self.display,
                self.window,
                xlib::True,
                events as c_uint,
                mode,
                mode,
                if confine { self.window } else { 0 },
                0,
                xlib::CurrentTime,
            )
        };
        if status == xlib::GrabSuccess {
            // The server would measure the mouse's next step from where the pointer was before the
            // grab pulled it in. A warp by nothing puts that right.
            // SAFETY: the display is open.
            unsafe { (self.xlib.XWarpPointer)(self.display, 0, 0, 0, 0, 0, 0, 0, 0) };
            self.flush();
        }
        status == xlib::GrabSuccess
    }

    /// Call it through `keep_grab`, which would take it for macroquad's.
    pub fn ungrab(&self) {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XUngrabPointer)(self.display, xlib::CurrentTime) };
        self.flush();
    }

    /// Returns a serial that the warp's motion will have reached.
    pub fn warp(&self, (x, y): Pixel) -> c_ulong {
        let serial = self.next_request();
        // SAFETY: the display is open, and the window is ours.
        unsafe { (self.xlib.XWarpPointer)(self.display, 0, self.window, 0, 0, 0, 0, x, y) };
        self.flush();
        serial
    }

    /// Without libXfixes the cursor stays.
    pub fn with_hidden_cursor<R>(&self, f: impl FnOnce() -> R) -> R {
        let Ok(fixes) = x11_dl::xfixes::Xlib::open() else { return f() };
        // SAFETY: the display is open, and the window is ours.
        unsafe { (fixes.XFixesHideCursor)(self.display, self.window) };
        let result = f();
        // SAFETY: as above.
        unsafe { (fixes.XFixesShowCursor)(self.display, self.window) };
        self.flush();
        result
    }

    /// The serial that the next request will have.
    pub fn next_request(&self) -> c_ulong {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XNextRequest)(self.display) }
    }

    /// One bit for each key that is down, wherever its events go.
    pub fn keys_down(&self) -> [u8; 32] {
        let mut keys = [0u8; 32];
        // SAFETY: the display is open, and the answer is 32 bytes.
        unsafe { (self.xlib.XQueryKeymap)(self.display, keys.as_mut_ptr().cast()) };
        keys
    }

    /// Takes XInput's events out of Xlib's queue if `allowed`, which is asked while no other thread
    /// can use the display. miniquad must not be taking events: it would wait for those it counted.
    pub fn discard_xinput_events(&self, allowed: impl FnOnce() -> bool) {
        let (xlib, display) = (&self.xlib, self.display);
        // SAFETY: the display is open.
        unsafe { (xlib.XLockDisplay)(display) };
        // Xlib would search from the head for each one, so take all and put the others back.
        let events = (0..if allowed() { self.queued() } else { 0 }).map(|_| {
            let mut event = xlib::XEvent { pad: [0; 24] };
            // SAFETY: the display is open, and the result has a place. This frees the data of the
            // event before, which nobody else holds.
            unsafe { (xlib.XNextEvent)(display, &mut event) };
            event
        });
        let others: Vec<_> =
            events.filter(|event| event.get_type() != xlib::GenericEvent).collect();
        others.into_iter().rev().for_each(|event| self.put_back(event));
        // SAFETY: this thread locked it above.
        unsafe { (xlib.XUnlockDisplay)(display) };
    }

    /// Reads X's own encoding of text. Xlib can in any locale.
    pub fn decode_compound_text(&self, bytes: &[u8]) -> String {
        let property = xlib::XTextProperty {
            value: bytes.as_ptr().cast_mut(),
            encoding: self.atom(c"COMPOUND_TEXT"),
            format: 8,
            nitems: bytes.len() as c_ulong,
        };
        let (mut list, mut count) = (null_mut(), 0);
        // SAFETY: the display is open, and Xlib only reads the bytes. It gives `count` strings, or
        // leaves the list null; none is used after the list is freed.
        unsafe {
            (self.xlib.Xutf8TextPropertyToTextList)(self.display, &property, &mut list, &mut count);
            let parts = slice(list, count).iter().map(|&part| CStr::from_ptr(part));
            let text = parts.map(CStr::to_string_lossy).collect();
            (self.xlib.XFreeStringList)(list);
            text
        }
    }
}

/// An array as Xlib hands it out: null if it is empty.
///
/// # Safety
/// Unless it is null, `first` points to `count` values that outlive the result.
pub(super) unsafe fn slice<'a, T>(first: *const T, count: c_int) -> &'a [T] {
    if first.is_null() {
        &[]
    } else {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(first, count.max(0) as usize) }
    }
}
