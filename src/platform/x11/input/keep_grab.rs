//! Keeps macroquad from letting go of the pointer in every frame.
//!
//! That request cannot be switched off, and grabbing again leaves a gap in which a confined pointer
//! gets out, a click lands in another window, or a release outside the window is lost. So it is
//! turned into the protocol's `NoOperation` on its way out of Xlib's buffer.

use std::ffi::{c_char, c_long};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use x11_dl::xlib::{Display, PointerMotionHintMask, XExtCodes};

const GRAB_POINTER: u8 = 26;
const UNGRAB_POINTER: u8 = 27;
const NO_OPERATION: u8 = 127;
/// miniquad flushes before and after the request, so a longer buffer is something else.
const LONGEST: c_long = 256;

/// The next ungrab is meant: it is ours, or it ends a grab that the game asked macroquad for.
static MEANT: AtomicBool = AtomicBool::new(false);
static UNGRABBED: AtomicBool = AtomicBool::new(false);

/// Lets the next ungrab through.
pub(in crate::platform::x11) fn allow_ungrab() {
    MEANT.store(true, SeqCst);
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
            // SAFETY: in bounds, and whole requests lie in Xlib's own buffer, which is writable.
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
        match *request {
            [UNGRAB_POINTER, _, _, _, 0, 0, 0, 0] if MEANT.swap(false, SeqCst) => {
                UNGRABBED.store(true, SeqCst);
            }
            [UNGRAB_POINTER, _, _, _, 0, 0, 0, 0] => ungrabs |= 1 << (at / 4),
            // Only miniquad's grab asks for motion hints.
            [GRAB_POINTER, _, _, _, _, _, _, _, a, b, ..]
                if c_long::from(u16::from_ne_bytes([a, b])) & PointerMotionHintMask != 0 =>
            {
                allow_ungrab();
            }
            _ => {}
        }
    }
    ungrabs
}

/// Each request and where it starts. Its third and fourth bytes are its length in words.
fn requests(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let words = u16::from_ne_bytes([*bytes.get(next + 2)?, *bytes.get(next + 3)?]);
        let request = bytes.get(next..next + usize::from(words) * 4).filter(|_| words > 0)?;
        next += request.len();
        Some((next - request.len(), request))
    })
}
