//! The Windows backend. It subclasses miniquad's window, and reads the thread's messages while the
//! game waits inside a frame. miniquad gets them once the frame is over, so macroquad's input
//! functions keep working.

mod keyboard;
mod layout;
mod parker;
mod pointer;
mod probe;
mod refresh;
mod subclass;
mod translate;

use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;

use super::backend::{Backend, Waiting, macroquad_size};
use super::portable::Quirks;
use crate::event::port::{Parker, Sink};
use crate::event::{Input, Key, Point, PointerMode, Size, Time};
pub(crate) use parker::SystemParker;
pub(super) use probe::launch;
use subclass::Subclass;
use translate::Translator;

/// What one notch of a wheel reads.
const NOTCH: f32 = 120.0;
/// A look at the message queue is a system call, so a run of events shares one.
const LOOK_EVERY: Duration = Duration::from_micros(200);
/// How often to ask about a key whose release will bring no message.
const ASK_EVERY: Duration = Duration::from_millis(8);

pub(super) const QUIRKS: Quirks = Quirks { notch: (NOTCH, NOTCH), ..Quirks::PLAIN };

#[inline]
pub(crate) fn monotonic_nanos() -> u64 {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed().as_nanos() as u64
}

/// `None` if miniquad's window cannot be found by its OpenGL context.
pub(super) fn attach(sink: &Arc<dyn Sink>, _: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    // SAFETY: neither call takes a pointer, and no context gives no window.
    let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
    let scale = macroquad::window::screen_dpi_scale();
    let translator = Rc::new(Translator::new(window, sink.clone(), scale));
    let subclass = Subclass::install(window, Rc::downgrade(&translator))?;
    translator.find_pointer();
    Some(Box::new(Windows {
        translator,
        subclass,
        refresh: refresh::Refresh::default(),
        size: macroquad_size(),
        next_look: Time::ZERO,
    }))
}

struct Windows {
    translator: Rc<Translator>,
    subclass: Rc<Subclass>,
    refresh: refresh::Refresh,
    size: Size,
    next_look: Time,
}

impl Windows {
    fn read_messages(&mut self) {
        let began = self.translator.now();
        let emptied = self.subclass.read_messages();
        // After a full batch, a key's character may be the next message.
        if emptied || !self.subclass.can_read() {
            self.translator.flush_key();
        }
        if emptied {
            self.translator.release_silent_keys();
            self.translator.nothing_before(began);
        }
        self.next_look = self.translator.now() + LOOK_EVERY;
    }
}

impl Backend for Windows {
    fn name(&self) -> &'static str {
        "windows"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn waiting(&self) -> Waiting {
        // miniquad draws from a timer inside the system's loop, which a sleep would freeze.
        if self.subclass.is_modal() { Waiting::Impossible } else { Waiting::Wakes }
    }

    fn begin_frame(&mut self) {
        // macroquad has only now seen what the last round was about, so its input functions and
        // its screen size need one more frame to show.
        if self.subclass.take_replayed() {
            self.translator.sink.push(Input::Expose);
        }
        self.next_look = Time::ZERO;
    }

    fn end_frame(&mut self) {
        // macroquad has asked miniquad to free the pointer, as it does in every frame.
        if !self.subclass.is_modal() && self.translator.confine() {
            macroquad::miniquad::window::set_cursor_grab(true);
        }
        self.subclass.book_replay();
    }

    #[inline]
    fn pump(&mut self) {
        if self.translator.now() >= self.next_look {
            self.read_messages();
            self.subclass.book_replay();
        }
    }

    fn sleep(&mut self, parker: &SystemParker, mut timeout: Option<Duration>) {
        let began = self.translator.now();
        // Takes back the booked replay, which would end the wait. Any input ends the wait.
        self.read_messages();
        timeout = timeout.map(|timeout| timeout.saturating_sub(self.translator.now() - began));
        if self.translator.holds_both_shifts() {
            timeout = Some(timeout.map_or(ASK_EVERY, |timeout| timeout.min(ASK_EVERY)));
        }
        if self.subclass.can_read() {
            parker.wait_for_messages(timeout);
            self.translator.nothing_before(self.translator.now());
        } else {
            parker.park(timeout);
        }
        self.next_look = Time::ZERO;
    }

    fn refresh(&mut self) -> super::Refresh {
        let changed = self.translator.display_changed.take();
        super::Refresh {
            period: self.refresh.period(self.translator.window, changed),
            vblank: None,
        }
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.translator.set_pointer_mode(mode);
    }

    fn warp(&mut self, to: Point) -> bool {
        // Places from before the warp must not be measured from its target.
        self.read_messages();
        self.translator.warp(to)
    }

    fn key_char(&self, key: Key) -> Option<char> {
        layout::key_char(key)
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        self.translator.set_pointer_mode(PointerMode::Free);
        self.translator.let_go();
        self.subclass.book_replay();
    }
}
