//! The test's own connection to the X server: XTEST input, queries and pixels.

use super::picture::{Area, Picture};
use super::wait::wait_until;
use std::ffi::CString;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use x11_dl::xlib::{self, Display, Xlib};
use x11_dl::xtest::Xf86vmode as Xtest;

pub type WindowId = xlib::Window;

/// One step of input, in X's own numbers. `true` is down.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Key(u32, bool),
    Button(u32, bool),
    MoveBy(i32, i32),
    /// To a place on the screen.
    MoveTo(i32, i32),
}

/// Xlib's extensions share lists between connections, so parallel tests take turns.
fn libraries() -> MutexGuard<'static, (Xlib, Xtest)> {
    /// The default handler would end every test for a query about a window that has just gone.
    extern "C" fn carry_on(_: *mut Display, _: *mut xlib::XErrorEvent) -> i32 {
        0
    }
    static LIBRARIES: LazyLock<Mutex<(Xlib, Xtest)>> = LazyLock::new(|| {
        let xlib = Xlib::open().expect("libX11");
        // SAFETY: the handler touches nothing.
        unsafe { (xlib.XSetErrorHandler)(Some(carry_on)) };
        Mutex::new((xlib, Xtest::open().expect("libXtst")))
    });
    LIBRARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Connection {
    display: *mut Display,
    root: WindowId,
}

// SAFETY: every use of the display is under the lock of `libraries`.
unsafe impl Send for Connection {}
// SAFETY: as for `Send`.
unsafe impl Sync for Connection {}

impl Connection {
    pub fn open(name: &str) -> Self {
        let (x, _) = &*libraries();
        let name = CString::new(name).unwrap();
        // SAFETY: the name is a C string, and the display is checked before use.
        unsafe {
            let display = (x.XOpenDisplay)(name.as_ptr());
            assert!(!display.is_null(), "cannot open display {name:?}");
            let root = (x.XDefaultRootWindow)(display);
            Self { display, root }
        }
    }

    /// Sends the steps with no pause between them, and returns once the server has handled them.
    pub fn send(&self, steps: impl IntoIterator<Item = Input>) {
        let (x, test) = &*libraries();
        let display = self.display;
        // SAFETY: the display is open, and the other arguments are plain numbers.
        unsafe {
            for step in steps {
                match step {
                    Input::Key(code, down) => {
                        (test.XTestFakeKeyEvent)(display, code, down.into(), 0)
                    }
                    Input::Button(number, down) => {
                        (test.XTestFakeButtonEvent)(display, number, down.into(), 0)
                    }
                    // The C function has no fourth number; x11-dl's extra one lands on the delay.
                    Input::MoveBy(dx, dy) => {
                        (test.XTestFakeRelativeMotionEvent)(display, dx, dy, 0, 0)
                    }
                    Input::MoveTo(x, y) => (test.XTestFakeMotionEvent)(display, 0, x, y, 0),
                };
            }
            (x.XSync)(display, xlib::True);
        }
    }

    /// Opens a plain window, which lasts as long as the connection.
    pub fn open_window(&self, area: Area) -> WindowId {
        let (x, _) = &*libraries();
        let (width, height) = (area.width as u32, area.height as u32);
        // SAFETY: the display is open, and size hints are plain numbers, valid as zeros.
        unsafe {
            let window = (x.XCreateSimpleWindow)(
                self.display,
                self.root,
                area.x,
                area.y,
                width,
                height,
                0,
                0,
                0,
            );
            let mut hints: xlib::XSizeHints = std::mem::zeroed();
            hints.flags = xlib::USPosition;
            (x.XSetWMNormalHints)(self.display, window, &mut hints);
            (x.XMapWindow)(self.display, window);
            (x.XSync)(self.display, xlib::True);
            window
        }
    }

    /// Returns once the window manager has handled all that came before, which it shows by granting
    /// a request to resize a window.
    pub fn wait_for_manager(&self) {
        let (display, mut root) = (self.display, self.root);
        // SAFETY: the display is open, and the other arguments are plain numbers.
        let window = unsafe {
            let (x, _) = &*libraries();
            let window = (x.XCreateSimpleWindow)(display, root, 0, 0, 1, 1, 0, 0, 0);
            (x.XResizeWindow)(display, window, 2, 2);
            window
        };
        wait_until("the window manager to catch up", || {
            let (x, _) = &*libraries();
            let mut width = 0;
            // SAFETY: the display is open, and the results go to live variables.
            unsafe {
                (x.XGetGeometry)(
                    display, window, &mut root, &mut 0, &mut 0, &mut width, &mut 0, &mut 0, &mut 0,
                )
            };
            width == 2
        });
        // SAFETY: the display is open, and the window is ours.
        unsafe { (libraries().0.XDestroyWindow)(display, window) };
    }

    /// Whether a program owns the selection with this name.
    pub fn is_owned(&self, selection: &str) -> bool {
        let ((x, _), name) = (&*libraries(), CString::new(selection).unwrap());
        // SAFETY: the display is open, and the name is a C string.
        unsafe {
            (x.XGetSelectionOwner)(self.display, (x.XInternAtom)(self.display, name.as_ptr(), 0))
                != 0
        }
    }

    /// Takes a key from every window, as a desktop does with the volume keys.
    pub fn grab_key(&self, code: u32) {
        let ((x, _), mode) = (&*libraries(), xlib::GrabModeAsync);
        // SAFETY: the display is open, and the other arguments are plain numbers.
        unsafe {
            (x.XGrabKey)(self.display, code as i32, xlib::AnyModifier, self.root, 0, mode, mode);
            (x.XSync)(self.display, xlib::True);
        }
    }

    /// Takes the whole keyboard as a screen lock does, or gives it back.
    pub fn grab_keyboard(&self, grab: bool) {
        let ((x, _), mode) = (&*libraries(), xlib::GrabModeAsync);
        // SAFETY: the display is open, and the other arguments are plain numbers.
        unsafe {
            match grab {
                true => (x.XGrabKeyboard)(self.display, self.root, 0, mode, mode, 0),
                false => (x.XUngrabKeyboard)(self.display, 0),
            };
            (x.XSync)(self.display, xlib::True);
        }
    }

    /// Makes a key type a character, or nothing, as typing tools do.
    pub fn remap(&self, code: u32, char: Option<char>) {
        let (x, _) = &*libraries();
        let symbol = char
            .map_or(0, |char| if char <= 'ÿ' { char.into() } else { 0x100_0000 | u64::from(char) });
        // SAFETY: the display is open, and there are two symbols for the one key.
        unsafe {
            (x.XChangeKeyboardMapping)(
                self.display,
                code as i32,
                2,
                [symbol as xlib::KeySym; 2].as_mut_ptr(),
                1,
            );
            (x.XSync)(self.display, xlib::True);
        }
    }

    pub fn focused(&self) -> WindowId {
        let (x, _) = &*libraries();
        let mut window = 0;
        // SAFETY: the display is open, and the results go to live variables.
        unsafe { (x.XGetInputFocus)(self.display, &mut window, &mut 0) };
        window
    }

    /// Where a window's inside is on the screen, or `None` while it is not shown.
    pub fn area(&self, window: WindowId) -> Option<Area> {
        let (x, _) = &*libraries();
        let (mut left, mut top) = (0, 0);
        // SAFETY: the display is open, the results go to live variables, and the attributes are
        // numbers and raw pointers, valid as zeros.
        let attributes = unsafe {
            let mut attributes: xlib::XWindowAttributes = std::mem::zeroed();
            (x.XGetWindowAttributes)(self.display, window, &mut attributes);
            (x.XTranslateCoordinates)(
                self.display,
                window,
                self.root,
                0,
                0,
                &mut left,
                &mut top,
                &mut 0,
            );
            attributes
        };
        (attributes.map_state == xlib::IsViewable).then_some(Area {
            x: left,
            y: top,
            width: attributes.width,
            height: attributes.height,
        })
    }

    /// The pointer's place on the screen.
    pub fn pointer(&self) -> (i32, i32) {
        let (x, _) = &*libraries();
        let (mut left, mut top) = (0, 0);
        // SAFETY: the display is open, and the results go to live variables.
        unsafe {
            (x.XQueryPointer)(
                self.display,
                self.root,
                &mut 0,
                &mut 0,
                &mut left,
                &mut top,
                &mut 0,
                &mut 0,
                &mut 0,
            )
        };
        (left, top)
    }

    /// Whether another client holds the pointer. X tells only by letting us try to grab it, so a
    /// window under a free pointer sees it leave and come back.
    pub fn pointer_is_grabbed(&self) -> bool {
        let (x, _) = &*libraries();
        let mode = xlib::GrabModeAsync;
        // SAFETY: the display is open, and the other arguments are plain numbers.
        unsafe {
            // With the server held, no other client's grab can fail because of ours.
            (x.XGrabServer)(self.display);
            // Without a window to confine to, even a refused grab lifts the holder's confinement.
            let status =
                (x.XGrabPointer)(self.display, self.root, 0, 0, mode, mode, self.root, 0, 0);
            (x.XUngrabPointer)(self.display, 0);
            (x.XUngrabServer)(self.display);
            (x.XSync)(self.display, xlib::True);
            status == xlib::AlreadyGrabbed
        }
    }

    pub fn cursor_is_visible(&self) -> bool {
        let (x, _) = &*libraries();
        let fixes = x11_dl::xfixes::Xlib::open().expect("libXfixes");
        // SAFETY: the display is open. The image is checked for null, has as many pixels as it
        // says, and is read before it is freed.
        unsafe {
            let image = (fixes.XFixesGetCursorImage)(self.display);
            let cursor = image.as_ref().expect("a cursor");
            let count = usize::from(cursor.width) * usize::from(cursor.height);
            let pixels = std::slice::from_raw_parts(cursor.pixels, count);
            let visible = pixels.iter().any(|argb| argb >> 24 & 255 != 0);
            (x.XFree)(image.cast());
            visible
        }
    }

    /// What the screen shows in an area, unless part of it is off the screen.
    pub fn picture(&self, area: Area) -> Option<Picture> {
        let (x, _) = &*libraries();
        let (width, height) = (area.width as u32, area.height as u32);
        // SAFETY: the display is open. The image is checked for null and for four bytes a pixel
        // with no padding, and is read before it is freed.
        let pixels = unsafe {
            let image = (x.XGetImage)(
                self.display,
                self.root,
                area.x,
                area.y,
                width,
                height,
                !0,
                xlib::ZPixmap,
            );
            assert_eq!(image.as_ref()?.bytes_per_line, area.width * 4);
            let data = (*image).data.cast::<[u8; 4]>();
            let data = std::slice::from_raw_parts(data, (width * height) as usize);
            let pixels = data.iter().map(|&[b, g, r, _]| [r, g, b]).collect();
            (x.XDestroyImage)(image);
            pixels
        };
        Some(Picture { width: area.width, height: area.height, pixels })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (libraries().0.XCloseDisplay)(self.display) };
    }
}
