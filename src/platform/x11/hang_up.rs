//! The death of the server or of the window. Xlib would end the process on the spot, wherever it met
//! the dead socket or an error; instead the game gets `Close`, and can save its work.

use std::ffi::{c_int, c_ulong, c_void};
use std::io::Write;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use x11_dl::xlib::{Display, XErrorEvent, Xlib};

use super::connection::Connection;
use crate::event::Input;
use crate::event::port::Sink;
use crate::sync::lock;

/// Nobody can answer the game's "Are you sure?", so `Close` comes once more after this long.
const SECOND_CLOSE: Duration = Duration::from_secs(1);
/// How long a game may go on after that.
const GRACE: Duration = Duration::from_secs(2);
/// Frames that the game shows by itself fill a buffer that Xlib cannot empty, and then it crashes.
const UNSENT_REQUESTS: c_ulong = 100;

type IoErrorHandler = unsafe extern "C" fn(*mut Display) -> c_int;
type ErrorHandler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;
type ExitHandler = unsafe extern "C" fn(*mut Display, *mut c_void);
type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);

static GONE: AtomicBool = AtomicBool::new(false);
static ENDING: AtomicBool = AtomicBool::new(false);
static SERVER_GONE: AtomicBool = AtomicBool::new(false);
static SINK: Mutex<Option<Weak<dyn Sink>>> = Mutex::new(None);
static DISPLAY: AtomicPtr<Display> = AtomicPtr::new(null_mut());
static EARLIER_IO: OnceLock<Option<IoErrorHandler>> = OnceLock::new();
static EARLIER: OnceLock<Option<ErrorHandler>> = OnceLock::new();

pub(super) fn watch(x: &Connection, sink: &Arc<dyn Sink>) {
    *lock(&SINK) = Some(Arc::downgrade(sink));
    DISPLAY.store(x.display, SeqCst);
    // The reader may have been first, with nobody to tell.
    if happened() {
        sink.push(Input::Close);
    }
    // SAFETY: the names end in NUL, the library stays loaded, the function has this signature, and
    // the display is open. Before libX11 1.7 `XSetIOErrorExitHandler` is missing, and only a
    // sleeping loop is saved.
    unsafe {
        EARLIER.get_or_init(|| (x.xlib.XSetErrorHandler)(Some(on_error)));
        let library = libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        let set = libc::dlsym(library, c"XSetIOErrorExitHandler".as_ptr());
        if let Some(set) = std::mem::transmute::<*mut c_void, Option<SetExitHandler>>(set) {
            set(x.display, carry_on, null_mut());
            EARLIER_IO.get_or_init(|| (x.xlib.XSetIOErrorHandler)(Some(on_io_error)));
        }
    }
}

/// This handler serves the whole process, and Xlib's own exits.
unsafe extern "C" fn on_io_error(display: *mut Display) -> c_int {
    match EARLIER_IO.get() {
        // SAFETY: it is the argument that Xlib would have given the handler that we replaced.
        Some(Some(earlier)) if display != DISPLAY.load(SeqCst) => unsafe { earlier(display) },
        _ => 0,
    }
}

/// The server refuses all that is asked of a destroyed window, and may say so before we know of it.
unsafe extern "C" fn on_error(display: *mut Display, error: *mut XErrorEvent) -> c_int {
    match EARLIER.get() {
        // SAFETY: they are the arguments that Xlib would have given the handler that we replaced.
        Some(Some(earlier)) if display != DISPLAY.load(SeqCst) => unsafe {
            earlier(display, error)
        },
        _ => 0,
    }
}

unsafe extern "C" fn carry_on(display: *mut Display, _: *mut c_void) {
    announce();
    if let Ok(xlib) = Xlib::open() {
        // SAFETY: the display is open. Expecting an exit, Xlib has locked it for this thread, which
        // would leave every other one waiting for ever.
        unsafe { (xlib.XUnlockDisplay)(display) };
    }
}

pub(super) fn announce() {
    SERVER_GONE.store(true, SeqCst);
    close("the connection to the X server is lost");
}

/// miniquad itself is destroying the window, as the game ends.
pub(super) fn expect_destruction() {
    ENDING.store(true, SeqCst);
}

pub(super) fn announce_destroyed() {
    if !ENDING.load(SeqCst) {
        close("another program has destroyed the window");
    }
}

fn close(cause: &str) {
    if !GONE.swap(true, SeqCst) {
        // The terminal may have gone with the server, and then `eprintln` panics.
        let _ = writeln!(std::io::stderr(), "{cause}");
        push_close();
    }
}

fn push_close() {
    if let Some(sink) = lock(&SINK).as_ref().and_then(Weak::upgrade) {
        sink.push(Input::Close);
    }
}

/// Whether the window is gone, with the server or alone.
pub(super) fn happened() -> bool {
    GONE.load(SeqCst)
}

pub(crate) fn display_is_lost() -> bool {
    SERVER_GONE.load(SeqCst)
}

/// Ends the process of a game that goes on for too long with no window, or says how soon to call
/// this again.
pub(super) fn enforce_grace(x: &Connection) -> Option<Duration> {
    static REPEATED: OnceLock<Instant> = OnceLock::new();
    static SINCE: OnceLock<(Instant, c_ulong)> = OnceLock::new();
    // SAFETY: this comes inside a frame, so the display is open. It only reads a counter.
    let request = happened().then(|| unsafe { (x.xlib.XNextRequest)(x.display) })?;
    let (since, first) = SINCE.get_or_init(|| (Instant::now(), request));
    let left = SECOND_CLOSE.checked_sub(since.elapsed()).or_else(|| {
        let repeated = REPEATED.get_or_init(|| {
            push_close();
            Instant::now()
        });
        GRACE.checked_sub(repeated.elapsed())
    });
    left.filter(|_| request.wrapping_sub(*first) < UNSENT_REQUESTS)
        .or_else(|| std::process::exit(1))
}
