//! The functions that the plugin calls, one for each kind of event. The first argument of each is
//! the event's time stamp, and places are in CSS pixels, which are the units that macroquad draws in.
//!
//! SAFETY: every `no_mangle` name here starts with the crate's, so no other symbol has it.

use std::cell::RefCell;
use std::sync::Arc;

use super::{keys, monotonic_nanos, nanos, page};
use crate::event::port::Sink;
use crate::event::{
    Button, Dropped, DroppedFile, FingerPhase, Input, Key, KeyInput, Mods, Point, Preedit,
    RawEvent, Time,
};

thread_local! {
    pub static WINDOW: Inbox = const { Inbox::new() };
    /// The files of the drop that is being handed over.
    static FILES: RefCell<Vec<DroppedFile>> = const { RefCell::new(Vec::new()) };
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

    /// A time of the page's, on the queue's clock.
    pub fn time(&self, stamp: f64) -> Option<Time> {
        let queue = self.0.borrow();
        let (sink, origin) = queue.as_ref()?;
        Some(Time::from_nanos(nanos(stamp).saturating_sub(*origin)).min(sink.now()))
    }

    pub fn push(&self, stamp: f64, raw: impl Into<RawEvent>) {
        if let (Some(time), Some((sink, _))) = (self.time(stamp), &*self.0.borrow()) {
            sink.push_raw(time, raw.into());
        }
    }
}

fn push(stamp: f64, raw: impl Into<RawEvent>) {
    WINDOW.with(|inbox| inbox.push(stamp, raw));
}

/// `text` is 0 for none. `modifier` is what the key holds, or -1 if it is no modifier or lock.
/// `logical` is the key that the layout makes of it, or -1.
#[unsafe(no_mangle)]
#[allow(clippy::too_many_arguments, reason = "a script can pass only numbers")]
extern "C" fn allegretto_key(
    stamp: f64,
    code: u32,
    down: bool,
    text: u32,
    mods: u8,
    modifier: i32,
    logical: i32,
    composing: bool,
) {
    let key = keys::numbered(code);
    let input = KeyInput {
        code,
        text: char::from_u32(text).filter(|&text| text != '\0'),
        base: keys::base(key),
        mods: Mods::from_bits_truncate(mods),
        modifier: u8::try_from(modifier).ok().map(Mods::from_bits_truncate),
        logical: Some(keys::numbered(logical as u32)).filter(|&key| key != Key::Unknown),
        composing,
        ..KeyInput::new(key, down)
    };
    push(stamp, Input::Key(input));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_mods(stamp: f64, mods: u8) {
    push(stamp, Input::Mods(Mods::from_bits_truncate(mods)));
}

/// It receives the text. `cursor` counts bytes.
#[unsafe(no_mangle)]
extern "C" fn allegretto_preedit(stamp: f64, cursor: usize, len: usize) {
    push(stamp, Preedit::new(page::receive_text(len), cursor));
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
    push(stamp, kinds.get(kind as usize).map_or(PointerLeft, |kind| kind(Point { x, y })));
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
        push(stamp, Input::Touch(id.into(), phase, Point { x, y }));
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

#[unsafe(no_mangle)]
extern "C" fn allegretto_visible(stamp: f64, visible: bool) {
    push(stamp, Input::Visible(visible));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_scale(stamp: f64, scale: f32) {
    push(stamp, Input::Scale(scale));
}

/// A negative pressure gives the pointer back to the mouse.
#[unsafe(no_mangle)]
extern "C" fn allegretto_pen(stamp: f64, pressure: f32) {
    push(stamp, Input::Pen((pressure >= 0.0).then_some(pressure)));
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_drag(stamp: f64, over: bool, x: f32, y: f32) {
    push(stamp, if over { Input::DragOver(Point { x, y }) } else { Input::DragLeft });
}

/// It receives a name and contents, and keeps them for the drop that follows.
#[unsafe(no_mangle)]
extern "C" fn allegretto_dropped_file(name_len: usize, len: usize) {
    let path = page::receive_text(name_len).into();
    let file = DroppedFile { path, bytes: Some(page::receive(len)) };
    FILES.with_borrow_mut(|files| files.push(file));
}

/// It receives the text, which is empty in a drop of files.
#[unsafe(no_mangle)]
extern "C" fn allegretto_drop(stamp: f64, x: f32, y: f32, len: usize) {
    let text = Some(page::receive_text(len)).filter(|text| !text.is_empty());
    push(stamp, Dropped { position: Point { x, y }, files: FILES.take(), text });
}
