//! The hooks that Xlib calls as it decodes each event.
//!
//! A hook runs with the display locked, on whichever thread reads. So it only stamps and copies, and
//! makes no Xlib call.

use std::ffi::{c_char, c_int, c_uint, c_ulong};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};
use std::sync::{Arc, Mutex};

use x11_dl::xinput2::{XI_RawMotion, XIRawEvent};
use x11_dl::xlib::{self, Display, XEvent, XExtCodes, XGenericEventCookie, xEvent};

use super::reader;
use super::withheld::Withheld;
use crate::event::Time;
use crate::event::port::Sink;
use crate::platform::x11::connection::{CORE_KEYBOARD, Connection, Place, slice};
use crate::sync::lock;

type EventHook = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;
type CookieHook =
    unsafe extern "C" fn(*mut Display, *mut XGenericEventCookie, *mut xEvent) -> c_int;

/// The parts of an event that we use.
#[derive(Clone, Copy)]
pub(super) enum Wire {
    Key {
        code: u8,
        state: c_uint,
        down: bool,
    },
    Button {
        number: c_uint,
        down: bool,
        place: Place,
    },
    Motion {
        place: Place,
        serial: c_ulong,
    },
    RawMotion {
        device: c_int,
        axes: [Option<f64>; 2],
    },
    Crossing {
        enter: bool,
        grab: bool,
        place: Place,
    },
    Focus {
        gained: bool,
        mode: c_int,
        detail: c_int,
    },
    Configure {
        width: c_int,
        height: c_int,
    },
    Mapped(bool),
    Message(xlib::Atom),
    Keymap,
    /// An expose, or a clipboard request, which miniquad answers only in a frame.
    NeedsFrame,
}

/// Events between the hooks and the translator.
pub(super) struct Staging {
    pub sink: Arc<dyn Sink>,
    pub wires: Mutex<Vec<(Time, Wire)>>,
    /// Some are staged, or being translated.
    pub pending: AtomicBool,
    /// Events in Xlib's own queue, which empties only in a frame.
    pub unframed: AtomicUsize,
    /// One of those changes what macroquad knows.
    pub matters: AtomicBool,
    pub withheld: Mutex<Withheld>,
}

struct Chain {
    staging: Option<Arc<Staging>>,
    events: [Option<EventHook>; 128],
    cookie: Option<CookieHook>,
    xkb_event: c_int,
}

/// Hooks carry no data, so this is global. They stay in Xlib's chain for good.
static CHAIN: Mutex<Chain> =
    Mutex::new(Chain { staging: None, events: [None; 128], cookie: None, xkb_event: -1 });

/// `XkbNewKeyboardNotifyMask | XkbMapNotifyMask`; the two events are numbered 0 and 1.
const XKB_KEYMAP_EVENTS: c_ulong = 0b11;

/// Call on the main thread, before any other thread reads the connection.
pub(super) fn install(x: &Connection, staging: Arc<Staging>) {
    use xlib::*;
    let (xlib, display) = (&x.xlib, x.display);
    let (mut xi, mut xkb_event, mut major, mut minor) = (0, -1, 1, 0);
    let [a, b] = &mut [0; 2];
    // SAFETY: the display is open and every result has a place. `setxkbmap` sends no core
    // MappingNotify, hence the selection.
    let has_xi = unsafe {
        if (xlib.XkbQueryExtension)(display, a, &mut xkb_event, b, &mut major, &mut minor) != 0 {
            (xlib.XkbSelectEvents)(display, CORE_KEYBOARD, XKB_KEYMAP_EVENTS, XKB_KEYMAP_EVENTS);
        }
        (xlib.XQueryExtension)(display, c"XInputExtension".as_ptr(), &mut xi, a, b) != 0
    };
    let mut chain = lock(&CHAIN);
    (chain.staging, chain.xkb_event) = (Some(staging), xkb_event);
    let others = [
        Expose,
        UnmapNotify,
        MapNotify,
        ConfigureNotify,
        SelectionRequest,
        ClientMessage,
        MappingNotify,
        xkb_event,
    ];
    for kind in (KeyPress..=FocusOut).chain(others).filter(|&kind| kind > 0) {
        // SAFETY: the display is open, and the hook has the signature that Xlib expects. This call
        // reads no event, so no hook can run and wait for the chain.
        chain.events[kind as usize & 127] =
            unsafe { (xlib.XESetWireToEvent)(display, kind, Some(on_event)) };
    }
    // SAFETY: as above. Xlib owns the extension record, and frees it with the display.
    unsafe {
        if has_xi {
            chain.cookie = (xlib.XESetWireToEventCookie)(display, xi, Some(on_cookie));
        }
        if let Some(codes) = (xlib.XAddExtension)(display).as_ref() {
            (xlib.XESetCloseDisplay)(display, codes.extension, Some(on_close));
            (xlib.XESetBeforeFlush)(display, codes.extension, Some(super::keep_grab::before_flush));
        }
    }
    drop(chain);
    let mut unseen = x.queued();
    // SAFETY: the display is open, and the count outlives the call. Xlib goes through its queue
    // before it reads more, and takes nothing out, as nothing matches.
    unsafe {
        let count = std::ptr::from_mut(&mut unseen).cast();
        (xlib.XCheckIfEvent)(display, &mut std::mem::zeroed(), Some(on_queued), count);
    }
}

/// Stages what Xlib read before the hooks were in: a key or a close while the game was loading.
unsafe extern "C" fn on_queued(_: *mut Display, event: *mut XEvent, unseen: *mut c_char) -> c_int {
    // SAFETY: Xlib passes an event of its queue, and the count that `install` gave it.
    let (event, unseen) = unsafe { (&*event, &mut *unseen.cast::<usize>()) };
    if *unseen > 0 {
        *unseen -= 1;
        // The translator asks for the latest place and size.
        let news = |wire: &Wire| !matches!(wire, Wire::Motion { .. } | Wire::Configure { .. });
        lock(&CHAIN).stage(copy(event).filter(news), true);
    }
    0
}

/// Makes the hooks do nothing but pass events on.
pub(super) fn disconnect() {
    lock(&CHAIN).staging = None;
}

/// The oldest event that the translator has not been given.
pub(super) fn first_staged() -> Option<Wire> {
    let chain = lock(&CHAIN);
    lock(&chain.staging.as_ref()?.wires).first().map(|&(_, wire)| wire)
}

impl Chain {
    /// Whether to keep this event out of Xlib's queue.
    fn leave_out(&self, event: &XEvent) -> bool {
        let takes = |it: &Staging| lock(&it.withheld).takes(event, it.unframed.load(SeqCst));
        self.staging.as_deref().is_some_and(takes)
    }

    fn stage(&self, wire: Option<Wire>, queued: bool) {
        let Some(staging) = &self.staging else { return };
        staging.unframed.fetch_add(queued.into(), Relaxed);
        let Some(wire) = wire else { return };
        // A grab made through macroquad crosses in each frame, which must not ask for the next.
        if !matches!(wire, Wire::Crossing { .. } | Wire::RawMotion { .. } | Wire::NeedsFrame) {
            staging.matters.store(true, Relaxed);
        }
        let mut wires = lock(&staging.wires);
        wires.push((staging.sink.now(), wire));
        staging.pending.store(true, Release);
    }
}

unsafe extern "C" fn on_event(
    display: *mut Display,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: a wire event is 32 bytes, of which the first two are its type and subtype.
    let [kind, subtype] = unsafe { *wire.cast::<[u8; 2]>() };
    let kind = kind & 127;
    let next = lock(&CHAIN).events[usize::from(kind)];
    // SAFETY: these are the arguments that Xlib would have given the hook that we replaced.
    let kept = next.map_or(0, |next| unsafe { next(display, event, wire) });
    let chain = lock(&CHAIN);
    if c_int::from(kind) == chain.xkb_event {
        chain.stage((subtype <= 1).then_some(Wire::Keymap), true);
    } else if kept != 0 {
        // SAFETY: the replaced hook has filled in the event.
        let event = unsafe { &*event };
        let queued = !chain.leave_out(event);
        chain.stage(copy(event), queued);
        return queued.into();
    }
    kept
}

#[allow(non_upper_case_globals, reason = "the protocol's own names")]
fn copy(event: &XEvent) -> Option<Wire> {
    use xlib::*;
    macro_rules! place {
        ($event:ident) => {
            Place { window: ($event.x, $event.y), root: ($event.x_root, $event.y_root) }
        };
    }
    Some(match event.get_type() {
        kind @ (KeyPress | KeyRelease) => {
            let key = XKeyEvent::from(event);
            Wire::Key { code: key.keycode as u8, state: key.state, down: kind == KeyPress }
        }
        kind @ (ButtonPress | ButtonRelease) => {
            let button = XButtonEvent::from(event);
            Wire::Button { number: button.button, down: kind == ButtonPress, place: place!(button) }
        }
        MotionNotify => {
            let motion = XMotionEvent::from(event);
            Wire::Motion { place: place!(motion), serial: motion.serial }
        }
        kind @ (EnterNotify | LeaveNotify) => {
            let cross = XCrossingEvent::from(event);
            Wire::Crossing {
                enter: kind == EnterNotify,
                grab: cross.mode == NotifyGrab,
                place: place!(cross),
            }
        }
        kind @ (FocusIn | FocusOut) => {
            let focus = XFocusChangeEvent::from(event);
            Wire::Focus { gained: kind == FocusIn, mode: focus.mode, detail: focus.detail }
        }
        ConfigureNotify => {
            let XConfigureEvent { width, height, .. } = event.into();
            Wire::Configure { width, height }
        }
        kind @ (MapNotify | UnmapNotify) => Wire::Mapped(kind == MapNotify),
        ClientMessage => Wire::Message(XClientMessageEvent::from(event).data.get_long(0) as Atom),
        MappingNotify => Wire::Keymap,
        Expose | SelectionRequest => Wire::NeedsFrame,
        _ => return None,
    })
}

unsafe extern "C" fn on_cookie(
    display: *mut Display,
    cookie: *mut XGenericEventCookie,
    wire: *mut xEvent,
) -> c_int {
    let next = lock(&CHAIN).cookie;
    // SAFETY: these are the arguments that Xlib would have given libXi's hook.
    let kept = next.map_or(0, |next| unsafe { next(display, cookie, wire) });
    // SAFETY: once libXi has decoded raw motion, the cookie's data is an XIRawEvent, with one raw
    // value for each bit set in its mask.
    let wire = unsafe {
        let cookie = &*cookie;
        let raw = (kept != 0 && cookie.evtype == XI_RawMotion)
            .then(|| cookie.data.cast::<XIRawEvent>().as_ref());
        // The master device repeats what its source reported, and a grab repeats it again.
        raw.flatten().filter(|raw| raw.deviceid == raw.sourceid).map(|raw| {
            let mask = slice(raw.valuators.mask, raw.valuators.mask_len)
                .first()
                .map_or(0, |mask| mask & 3);
            let mut values = slice(raw.raw_values, mask.count_ones() as c_int).iter().copied();
            let axes = [1, 2].map(|bit| (mask & bit != 0).then(|| values.next()).flatten());
            Wire::RawMotion { device: raw.sourceid, axes }
        })
    };
    lock(&CHAIN).stage(wire, true);
    kept
}

/// miniquad closes the display before it drops the game's future, when the game does not end first.
unsafe extern "C" fn on_close(_: *mut Display, _: *mut XExtCodes) -> c_int {
    reader::stop();
    0
}
