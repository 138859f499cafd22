//! Keeps macroquad from letting go of the pointer in every frame.
//!
//! That request cannot be switched off, and grabbing again leaves a gap in which a confined pointer
//! gets out, a click lands in another window, or a release outside the window is lost. So it is
//! turned into the protocol's `NoOperation` on its way out of Xlib's buffer.

use std::ffi::{c_char, c_long};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use x11_dl::xlib::{Display, PointerMotionHintMask, XExtCodes};

use crate::platform::x11::connection::Connection;
use crate::platform::x11::requests::{NO_OPERATION, requests};

const GRAB_POINTER: u8 = 26;
const UNGRAB_POINTER: u8 = 27;
/// miniquad flushes before and after the request, so a longer buffer is something else.
const LONGEST: c_long = 256;

/// The next ungrab is meant: it is ours, or it ends a grab that the game asked macroquad for.
static MEANT: AtomicBool = AtomicBool::new(false);
static UNGRABBED: AtomicBool = AtomicBool::new(false);
/// The game is inside a frame, so miniquad is not taking events. macroquad's ungrab comes just
/// before it does.
pub(super) static IN_FRAME: AtomicBool = AtomicBool::new(false);

pub(super) fn ungrab(x: &Connection) {
    MEANT.store(true, SeqCst);
    x.ungrab();
}

/// Whether an ungrab has gone through since the last call.
pub(super) fn take_ungrabbed() -> bool {
    UNGRABBED.swap(false, SeqCst)
}

pub(super) unsafe extern "C" fn before_flush(
    _: *mut Display,
    _: *mut XExtCodes,
    data: *const c_char,
    length: c_long,
) {
    if (1..=LONGEST).contains(&length) {
        // SAFETY: Xlib passes `length` bytes that it is about to write, with the display locked.
        let ungrabs = unwanted(unsafe { std::slice::from_raw_parts(data.cast(), length as usize) });
        for at in (0..u64::BITS as usize).filter(|word| ungrabs >> word & 1 != 0) {
            // SAFETY: in bounds. Bytes that divide exactly into requests are taken to be Xlib's own
            // buffer, which is writable.
            unsafe { *data.cast_mut().cast::<u8>().add(at * 4) = NO_OPERATION };
        }
    }
}

/// One bit for each four-byte word at which an unwanted ungrab starts.
fn unwanted(bytes: &[u8]) -> u64 {
    // The tail of an image is flushed alone too, and does not divide into requests.
    if requests(bytes).map(|(_, request)| request.len()).sum::<usize>() != bytes.len() {
        return 0;
    }
    let mut ungrabs = 0;
    for (at, request) in requests(bytes) {
        if request[0] == UNGRAB_POINTER {
            IN_FRAME.store(false, SeqCst);
        }
        match *request {
            [UNGRAB_POINTER, _, _, _, 0, 0, 0, 0] if MEANT.swap(false, SeqCst) => {
                UNGRABBED.store(true, SeqCst);
            }
            [UNGRAB_POINTER, _, _, _, 0, 0, 0, 0] => ungrabs |= 1 << (at / 4),
            // Only miniquad's grab asks for motion hints.
            [GRAB_POINTER, _, _, _, _, _, _, _, a, b, ..]
                if c_long::from(u16::from_ne_bytes([a, b])) & PointerMotionHintMask != 0 =>
            {
                MEANT.store(true, SeqCst);
            }
            _ => {}
        }
    }
    ungrabs
}
