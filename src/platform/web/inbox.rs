//! The functions that the plugin calls, one for each kind of event. The first argument of each is
//! the event's time stamp, and places are in the canvas's pixels.
//!
//! SAFETY: every `no_mangle` name here starts with the crate's, so no other symbol has it.

use std::cell::RefCell;
use std::sync::Arc;

use super::{keys, monotonic_nanos, nanos};
use crate::event::port::Sink;
use crate::event::{Button, FingerPhase, Input, KeyInput, Mods, Point, Time};

thread_local! {
    pub static WINDOW: Inbox = const { Inbox::new() };
}

/// A queue, with the page's time at which its clock started. Input is dropped while there is none.
pub struct Inbox(RefCell<Option<(Arc<dyn Sink>, u64)>>);

impl Inbox {
    pub const fn new() -> Inbox {
        Inbox(RefCell::new(None))
    }

    pub fn open(&self, sink: Arc<dyn Sink>) {
        // The page's clock may step between the two readings, which only ever gives too much.
        let origin = || {
            let since = sink.now().as_nanos();
            monotonic_nanos() - since
        };
        let origin = origin().min(origin());
        self.0.replace(Some((sink, origin)));
    }

    pub fn close(&self) {
        self.0.take();
    }

    pub fn push(&self, stamp: f64, input: Input) {
        if let Some((sink, origin)) = &*self.0.borrow() {
            let time = Time::from_nanos(nanos(stamp).saturating_sub(*origin));
            sink.push_at(time.min(sink.now()), input);
        }
    }
}

fn push(stamp: f64, input: Input) {
    WINDOW.with(|inbox| inbox.push(stamp, input));
}

fn point(x: f32, y: f32) -> Point {
    let scale = macroquad::window::screen_dpi_scale();
    Point { x: x / scale, y: y / scale }
}

/// `text` is 0 for none. `modifier` is what the key holds, or -1 if it is no modifier or lock.
#[unsafe(no_mangle)]
extern "C" fn allegretto_key(
    stamp: f64,
    code: u32,
    down: bool,
    text: u32,
    mods: u8,
    modifier: i32,
) {
    let key = keys::numbered(code);
    let text = char::from_u32(text).filter(|&text| text != '\0');
    let mods = Mods::from_bits_truncate(mods);
    let modifier = u8::try_from(modifier).ok().map(Mods::from_bits_truncate);
    let base = keys::base(key);
    push(
        stamp,
        Input::Key(KeyInput { code, text, base, mods, modifier, ..KeyInput::new(key, down) }),
    );
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_text(stamp: f64, text: u32) {
    if let Some(text) = char::from_u32(text) {
        push(stamp, Input::Text(text));
    }
}

/// `kind` is one of `Motion` in `js/pointer.js`.
#[unsafe(no_mangle)]
extern "C" fn allegretto_motion(stamp: f64, kind: u32, x: f32, y: f32) {
    use Input::*;
    let kinds = [PointerMoved, PointerNudged, PointerPlaced, PointerWarped, PointerEntered];
    push(stamp, kinds.get(kind as usize).map_or(PointerLeft, |kind| kind(point(x, y))));
}

/// `bit` is the button's place in `PointerEvent.buttons`.
#[unsafe(no_mangle)]
extern "C" fn allegretto_button(stamp: f64, bit: usize, down: bool) {
    use Button::*;
    if let Some(&button) = [Left, Right, Middle, Back, Forward].get(bit) {
        push(stamp, Input::Button(button, down));
    }
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_wheel(stamp: f64, right: f32, up: f32) {
    push(stamp, Input::Wheel(Point { x: right, y: up }));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_touch(stamp: f64, id: u32, phase: usize, x: f32, y: f32) {
    use FingerPhase::*;
    if let Some(&phase) = [Begin, Move, End, Cancel].get(phase) {
        push(stamp, Input::Touch(id.into(), phase, point(x, y)));
    }
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_lock(stamp: f64, locked: bool) {
    push(stamp, Input::PointerLock(locked));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_focus(stamp: f64, focused: bool) {
    push(stamp, Input::Focus(focused));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_close(stamp: f64) {
    push(stamp, Input::Close);
}
