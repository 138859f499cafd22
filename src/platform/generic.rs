//! Systems with no backend of their own, such as macOS.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use macroquad::conf::Conf;

use super::Backend;
pub(crate) use super::parker::CondvarParker as SystemParker;
use super::portable::Quirks;
use crate::event::port::Sink;

#[cfg(not(target_os = "macos"))]
pub(super) const QUIRKS: Quirks = Quirks::PLAIN;
#[cfg(target_os = "macos")]
pub(super) const QUIRKS: Quirks = Quirks::macos(is_key_window);

/// Whether the keys go to miniquad's window.
#[cfg(target_os = "macos")]
fn is_key_window() -> bool {
    use std::ffi::{c_char, c_void};
    use std::mem::transmute;

    type Id = *mut c_void;
    type Send<R> = unsafe extern "C" fn(Id, Id) -> R;
    #[link(name = "objc")]
    unsafe extern "C" {
        fn sel_registerName(name: *const c_char) -> Id;
        fn objc_msgSend();
    }
    let (view, send) = (macroquad::miniquad::window::apple_view(), objc_msgSend as *const ());
    // SAFETY: `objc_msgSend` is called with each method's own signature, on the main thread, while
    // miniquad's view lives. A BOOL is one byte, and a message to no window gives zero.
    unsafe {
        let window = sel_registerName(c"window".as_ptr());
        let window = transmute::<*const (), Send<Id>>(send)(view.cast(), window);
        let is_key = sel_registerName(c"isKeyWindow".as_ptr());
        transmute::<*const (), Send<i8>>(send)(window, is_key) != 0
    }
}

pub(crate) fn monotonic_nanos() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

pub(super) fn launch(conf: Conf, open: impl FnOnce(Conf)) -> Result<(), String> {
    open(conf);
    Ok(())
}

pub(super) fn attach(_: &Arc<dyn Sink>, _: Arc<SystemParker>) -> Option<Box<dyn Backend>> {
    None
}
