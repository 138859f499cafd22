//! The Windows backend. It subclasses miniquad's window, and reads the thread's messages while the
//! game waits inside a frame. miniquad gets them once the frame is over, so macroquad's input
//! functions keep working.

mod drop_target;
mod geometry;
mod images;
mod ime;
mod keyboard;
mod keymap;
mod launch;
mod message;
mod monitors;
mod mouse;
mod output;
mod parker;
mod placement;
mod refresh;
mod shutdown;
mod subclass;
mod touch;
mod translate;
mod window;

use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;

use super::backend::{Attachment, Backend, Refresh, Waiting, macroquad_size};
use super::portable::Quirks;
use crate::event::port::{Parker, Sink};
use crate::event::{Key, Monitor, Point, PointerMode, Size, Time, WindowRequest, WindowState};
use drop_target::DropTarget;
pub(super) use launch::launch;
use mouse::NOTCH;
use output::Output;
pub(crate) use parker::SystemParker;
use refresh::RefreshWatch;
use shutdown::ShutdownWatch;
use subclass::Subclass;
use translate::Translator;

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
    let subclass = Subclass::of(window)?;
    let out = Rc::new(Output::new(window, sink.clone(), macroquad::window::screen_dpi_scale()));
    let (translator, drop_target) = subclass.in_frame(|| {
        let translator = Rc::new(Translator::new(out.clone()));
        subclass.attach(&translator);
        translator.read_settings();
        translator.mouse.find();
        (translator, DropTarget::register(out.clone()))
    });
    Some(Box::new(Windows {
        out,
        translator,
        subclass,
        drop_target,
        _shutdown: ShutdownWatch::start(sink.clone()),
        refresh: RefreshWatch::default(),
        size: macroquad_size(),
        next_look: Time::ZERO,
        _attachment: Attachment::new(),
    }))
}

struct Windows {
    out: Rc<Output>,
    translator: Rc<Translator>,
    subclass: Rc<Subclass>,
    drop_target: Option<DropTarget>,
    _shutdown: ShutdownWatch,
    refresh: RefreshWatch,
    size: Size,
    next_look: Time,
    _attachment: Attachment,
}

impl Windows {
    fn read_messages(&mut self) {
        let began = self.out.now();
        let emptied = self.subclass.read_messages();
        // After a full batch, a key's character may be the next message.
        if emptied || !self.subclass.can_read() {
            self.out.flush_key();
        }
        if emptied {
            self.translator.keyboard.release_silent_keys();
            self.out.nothing_before(began);
        }
        self.next_look = self.out.now() + LOOK_EVERY;
    }

    /// Makes calls on the window, and has miniquad told afterwards of what they did.
    fn call<T>(&self, calls: impl FnOnce(&Translator) -> T) -> T {
        let result = self.subclass.in_frame(|| calls(&self.translator));
        self.subclass.post_replay();
        result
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
        self.call(|_| self.subclass.clipboard.borrow_mut().restore());
        // macroquad has only now seen what the last round was about, so its input functions and
        // its screen size need one more frame to show.
        if self.subclass.take_replayed() {
            self.out.request_frame();
        }
        self.subclass.check_macroquad_grab(macroquad::input::mouse_position(), self.out.scale);
        self.next_look = Time::ZERO;
    }

    fn end_frame(&mut self) {
        // macroquad has asked miniquad to free the pointer, as it does in every frame.
        if !self.subclass.is_modal() && self.call(|translator| translator.mouse.confine()) {
            macroquad::miniquad::window::set_cursor_grab(true);
        }
        self.subclass.post_replay();
    }

    #[inline]
    fn pump(&mut self) {
        if self.out.now() >= self.next_look {
            self.read_messages();
            self.subclass.post_replay();
        }
    }

    fn sleep(&mut self, parker: &SystemParker, mut timeout: Option<Duration>) {
        let began = self.out.now();
        // Takes back the posted replay, which would end the wait. Any input ends the wait.
        self.read_messages();
        timeout = timeout.map(|timeout| timeout.saturating_sub(self.out.now() - began));
        if self.translator.keyboard.holds_both_shifts() {
            timeout = Some(timeout.map_or(ASK_EVERY, |timeout| timeout.min(ASK_EVERY)));
        }
        if self.subclass.can_read() {
            // Wine sends messages from inside this wait.
            self.subclass.in_frame(|| parker.wait_for_messages(timeout));
            self.out.nothing_before(self.out.now());
        } else {
            parker.park(timeout);
        }
        self.next_look = Time::ZERO;
    }

    fn refresh(&mut self) -> Refresh {
        self.refresh.read(&self.out, self.translator.display_changed.take())
    }

    fn request(&mut self, request: WindowRequest) -> bool {
        self.call(|translator| match request {
            WindowRequest::TextInput(input) => {
                translator.ime.set_text_input(input);
                true
            }
            _ => self.subclass.window.request(request, self.out.scale),
        })
    }

    fn update_state(&mut self, state: &mut WindowState) {
        self.subclass.window.update_state(state);
    }

    fn monitors(&mut self) -> (Vec<Monitor>, Option<usize>) {
        monitors::list(self.out.window)
    }

    fn set_clipboard(&mut self, text: &str) {
        super::clipboard::set(text);
        self.subclass.clipboard.borrow_mut().guard();
    }

    fn set_pointer_mode(&mut self, mode: PointerMode) {
        self.call(|translator| translator.mouse.set_mode(mode));
    }

    fn warp(&mut self, to: Point) -> bool {
        // Places from before the warp must not be measured from its target.
        self.read_messages();
        self.call(|translator| translator.mouse.warp(to))
    }

    fn key_char(&self, key: Key) -> Option<char> {
        keymap::key_char(key)
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        let drop_target = self.drop_target.take();
        self.call(|translator| {
            drop(drop_target);
            translator.mouse.set_focus(false);
            translator.ime.enable(true);
        });
    }
}
