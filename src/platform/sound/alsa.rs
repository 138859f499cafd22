//! Keeps ALSA from printing.

use std::ffi::{c_char, c_int, c_void};

/// `snd_local_error_handler_t`. Its last argument is a `va_list`, which is passed as one word.
type Handler =
    Option<extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void)>;

#[link(name = "asound")]
unsafe extern "C" {
    fn snd_lib_error_set_local(handler: Handler) -> Handler;
}

/// While it lives, ALSA prints nothing on this thread. With no card it would print many lines.
pub(super) struct Quiet(Handler);

impl Quiet {
    pub fn new() -> Quiet {
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }
        // SAFETY: this only swaps a thread-local pointer, for a handler that reads no argument.
        Quiet(unsafe { snd_lib_error_set_local(Some(ignore)) })
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        // SAFETY: it puts back the handler that this thread had.
        unsafe { snd_lib_error_set_local(self.0) };
    }
}
