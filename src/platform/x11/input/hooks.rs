//! The hooks that Xlib calls as it decodes each event.
//!
//! A hook runs with the display locked, on whichever thread reads. So it only stamps and copies, and
//! makes no Xlib call.

use std::ffi::{c_char, c_int, c_ulong};
use std::sync::atomic::Ordering::*;
use std::sync::{Arc, Mutex};

use x11_dl::xlib::{self, Display, XEvent, XExtCodes, XGenericEventCookie, xEvent};

use super::event::ServerEvent;
use super::inbox::Inbox;
use super::keep_grab;
use crate::platform::x11::connection::{CORE_KEYBOARD, Connection};
use crate::sync::lock;

type EventHook = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;
type CookieHook =
    unsafe extern "C" fn(*mut Display, *mut XGenericEventCookie, *mut xEvent) -> c_int;

struct Chain {
    inbox: Option<Arc<Inbox>>,
    /// The hooks that ours replaced.
    events: [Option<EventHook>; 128],
    cookie: Option<CookieHook>,
    xkb_event: c_int,
    /// Set once the hooks are in.
    before_close: Option<fn()>,
}

/// Hooks carry no data, so this is global. They stay in Xlib's chain for good.
static CHAIN: Mutex<Chain> = Mutex::new(Chain {
    inbox: None,
    events: [None; 128],
    cookie: None,
    xkb_event: -1,
    before_close: None,
});

/// `XkbNewKeyboardNotifyMask | XkbMapNotifyMask`.
const XKB_KEYMAP_EVENTS: c_ulong = 0b11;

/// Sends events to `inbox` from now on. Call it on the main thread, before any other thread reads
/// the connection.
pub(super) fn connect(x: &Connection, inbox: Arc<Inbox>, before_close: fn()) {
    if lock(&CHAIN).before_close.replace(before_close).is_none() {
        install(x);
    }
    lock(&CHAIN).inbox = Some(inbox);
    let mut unseen = x.queued();
    // SAFETY: the display is open, and the count outlives the call. Xlib goes through its queue
    // before it reads more, and takes nothing out, as nothing matches.
    unsafe {
        let count = std::ptr::from_mut(&mut unseen).cast();
        (x.xlib.XCheckIfEvent)(x.display, &mut std::mem::zeroed(), Some(on_queued), count);
    }
}

/// Makes the hooks do nothing but pass events on.
pub(super) fn disconnect() {
    lock(&CHAIN).inbox = None;
}

fn install(x: &Connection) {
    use xlib::*;
    let (xlib, display) = (&x.xlib, x.display);
    let (mut xi, mut xkb_event, mut major, mut minor) = (0, -1, 1, 0);
    let [a, b] = &mut [0; 2];
    let mask = x.attributes(x.window).your_event_mask | KeymapStateMask;
    // SAFETY: the display is open and every result has a place. `setxkbmap` sends no core
    // MappingNotify, hence XKB's events.
    let has_xi = unsafe {
        (xlib.XSelectInput)(display, x.window, mask);
        if (xlib.XkbQueryExtension)(display, a, &mut xkb_event, b, &mut major, &mut minor) != 0 {
            (xlib.XkbSelectEvents)(display, CORE_KEYBOARD, XKB_KEYMAP_EVENTS, XKB_KEYMAP_EVENTS);
        }
        (xlib.XQueryExtension)(display, c"XInputExtension".as_ptr(), &mut xi, a, b) != 0
    };
    let mut chain = lock(&CHAIN);
    chain.xkb_event = xkb_event;
    let others = [MapNotify, ConfigureNotify, ClientMessage, MappingNotify, xkb_event];
    for kind in (KeyPress..=Expose).chain(others).filter(|&kind| kind > 0) {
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
            (xlib.XESetBeforeFlush)(display, codes.extension, Some(keep_grab::before_flush));
        }
    }
}

/// Passes on what Xlib read before the hooks were in: a key or a close while the game was loading.
unsafe extern "C" fn on_queued(_: *mut Display, event: *mut XEvent, unseen: *mut c_char) -> c_int {
    // SAFETY: Xlib passes an event of its queue, and the count that `connect` gave it.
    let (event, unseen) = unsafe { (&*event, &mut *unseen.cast::<usize>()) };
    if let (1.., Some(inbox)) = (*unseen, &lock(&CHAIN).inbox) {
        *unseen -= 1;
        inbox.backlog.fetch_add(1, Relaxed);
        match ServerEvent::of_core(event) {
            // The translator asks for the latest place and size.
            None | Some(ServerEvent::Motion { .. } | ServerEvent::Configure { .. }) => {}
            Some(event) => inbox.push(event),
        }
    }
    0
}

/// Returns whether the event goes into Xlib's queue.
unsafe extern "C" fn on_event(
    display: *mut Display,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: an event is 32 bytes on the wire, of which the first is its type.
    let bytes = unsafe { *wire.cast::<[u8; 32]>() };
    let kind = bytes[0] & 127;
    let next = lock(&CHAIN).events[usize::from(kind)];
    // SAFETY: these are the arguments that Xlib would have given the hook that we replaced.
    let kept = next.map_or(0, |next| unsafe { next(display, event, wire) });
    let chain = lock(&CHAIN);
    let Some(inbox) = chain.inbox.as_deref().filter(|_| kept != 0) else { return kept };
    // SAFETY: the replaced hook has filled in the event.
    let event = unsafe { &*event };
    let copy = match c_int::from(kind) == chain.xkb_event {
        true => ServerEvent::of_xkb(&bytes, xlib::XAnyEvent::from(event).serial),
        false => ServerEvent::of_core(event),
    };
    let queued = !lock(&inbox.deferred).takes(event, inbox.backlog.load(SeqCst));
    inbox.backlog.fetch_add((queued || matches!(copy, Some(ServerEvent::Key(_)))).into(), Relaxed);
    copy.into_iter().for_each(|copy| inbox.push(copy));
    queued.into()
}

/// Xlib queues the event whatever this returns.
unsafe extern "C" fn on_cookie(
    display: *mut Display,
    cookie: *mut XGenericEventCookie,
    wire: *mut xEvent,
) -> c_int {
    let next = lock(&CHAIN).cookie;
    // SAFETY: these are the arguments that Xlib would have given libXi's hook.
    let kept = next.map_or(0, |next| unsafe { next(display, cookie, wire) });
    // SAFETY: libXi has just decoded it.
    let copy = (kept != 0).then(|| unsafe { ServerEvent::of_xinput(&*cookie) }).flatten();
    match copy {
        // miniquad knows no fingers, and the server no longer makes a mouse of the first.
        // SAFETY: the cookie is part of a whole event in Xlib's queue, and its data is one block
        // from malloc that nothing else points to.
        Some(ServerEvent::Touch(touch)) if touch.moves_cursor => unsafe {
            libc::free((*cookie).data);
            cookie.cast::<XEvent>().write(touch.as_mouse());
        },
        _ => {}
    }
    if let Some(inbox) = &lock(&CHAIN).inbox {
        inbox.backlog.fetch_add(1, Relaxed);
        inbox.xinput_backlog.fetch_add(1, Relaxed);
        copy.into_iter().for_each(|copy| inbox.push(copy));
    }
    kept
}

/// miniquad closes the display before it drops the game's future, when the game does not end first.
unsafe extern "C" fn on_close(_: *mut Display, _: *mut XExtCodes) -> c_int {
    let before_close = lock(&CHAIN).before_close;
    before_close.into_iter().for_each(|call| call());
    0
}
