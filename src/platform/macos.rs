//! What miniquad's window on macOS needs AppKit for.

use std::ffi::CString;

use objc2::rc::autoreleasepool;
use objc2::runtime::AnyObject;
use objc2::{Encode, Encoding, class, msg_send};

use crate::event::Size;

fn window<'a>() -> Option<&'a AnyObject> {
    let view = macroquad::miniquad::window::apple_view().cast::<AnyObject>();
    // SAFETY: backends run on the main thread, inside a frame, while miniquad's view and window live.
    unsafe {
        let window: *mut AnyObject = msg_send![view.as_ref()?, window];
        window.as_ref()
    }
}

/// Whether the keys go to the window.
pub(super) fn is_key_window() -> bool {
    // SAFETY: an `NSWindow` has this method, with this signature.
    window().is_some_and(|window| unsafe { msg_send![window, isKeyWindow] })
}

pub(super) fn set_title(title: &str) -> bool {
    let (Some(window), Ok(title)) = (window(), CString::new(title)) else { return false };
    // SAFETY: both methods have these signatures. The text is UTF-8 that ends in NUL, and the window
    // keeps a copy.
    autoreleasepool(|_| unsafe {
        let title: *mut AnyObject =
            msg_send![class!(NSString), stringWithUTF8String: title.as_ptr()];
        let () = msg_send![window, setTitle: title];
    });
    true
}

/// miniquad sizes the frame, in points, so the title bar is added.
pub(super) fn set_size(size: Size) -> bool {
    let Some(window) = window() else { return false };
    // SAFETY: an `NSWindow` has both methods, and a `Rect` is laid out as they return it.
    let (frame, content): (Rect, Rect) =
        unsafe { (msg_send![window, frame], msg_send![window, contentLayoutRect]) };
    let height = f64::from(size.height) + frame.size[1] - content.size[1];
    macroquad::miniquad::window::set_window_size(size.width as u32, height.round() as u32);
    true
}

#[repr(C)]
struct Rect {
    origin: [f64; 2],
    size: [f64; 2],
}

// SAFETY: a `CGRect` is a point and a size, each of two doubles.
unsafe impl Encode for Rect {
    const ENCODING: Encoding = Encoding::Struct(
        "CGRect",
        &[
            Encoding::Struct("CGPoint", &[Encoding::Double, Encoding::Double]),
            Encoding::Struct("CGSize", &[Encoding::Double, Encoding::Double]),
        ],
    );
}
