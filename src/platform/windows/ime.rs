//! The input method. The game draws what is being composed, and the system draws the candidates.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT};
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::geometry;
use super::message::Message;
use super::output::Output;
use crate::event::{Input, Preedit, TextInput};

/// The window's input context, for the length of one call.
struct Context(HWND, HIMC);

impl Context {
    /// `None` while the input method is off.
    fn of(window: HWND) -> Option<Context> {
        // SAFETY: it takes only a handle, which it checks.
        let context = unsafe { ImmGetContext(window) };
        (!context.is_null()).then(|| Context(window, context))
    }

    /// A number that the context holds, or the size in bytes of one of its strings.
    fn number(&self, which: IME_COMPOSITION_STRING) -> usize {
        // SAFETY: with no buffer it writes nothing.
        unsafe { ImmGetCompositionStringW(self.1, which, null_mut(), 0) }.max(0) as usize
    }

    fn string(&self, which: IME_COMPOSITION_STRING) -> Vec<u16> {
        let mut units = vec![0_u16; self.number(which) / 2];
        let bytes = size_of_val(&*units) as u32;
        // SAFETY: the buffer has the size that is given.
        unsafe { ImmGetCompositionStringW(self.1, which, units.as_mut_ptr().cast(), bytes) };
        units
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is that window's, and is released once.
        unsafe { ImmReleaseContext(self.0, self.1) };
    }
}

pub(super) struct Ime {
    out: Rc<Output>,
    /// Where the game takes text that an input method may compose.
    input: Cell<Option<TextInput>>,
}

impl Ime {
    /// It starts switched off, so that it takes no key of the game's.
    pub fn new(out: Rc<Output>) -> Ime {
        let ime = Ime { out, input: Cell::new(None) };
        ime.enable(false);
        ime
    }

    /// The window gets the thread's own context back, so the player's mode is as they left it.
    pub fn enable(&self, on: bool) {
        let flags = if on { IACE_DEFAULT } else { 0 };
        // SAFETY: null stands for no context, or with the flag for the default one.
        unsafe { ImmAssociateContextEx(self.out.window, null_mut(), flags) };
    }

    pub fn set_text_input(&self, input: Option<TextInput>) {
        let input = input.filter(|input| !input.secret);
        match (self.input.replace(input), input) {
            (None, Some(_)) => self.enable(true),
            (Some(_), None) => {
                if let Some(context) = Context::of(self.out.window) {
                    // SAFETY: the context is held.
                    unsafe { ImmNotifyIME(context.1, NI_COMPOSITIONSTR, CPS_CANCEL, 0) };
                }
                self.out.push(Preedit::default());
                self.enable(false);
            }
            _ => {}
        }
        self.place_candidates();
    }

    fn place_candidates(&self) {
        let (Some(TextInput { caret, .. }), Some(context)) =
            (self.input.get(), Context::of(self.out.window))
        else {
            return;
        };
        let [x, y, width, height] = [caret.x, caret.y, caret.w, caret.h]
            .map(|units| i32::from((units * self.out.scale).round() as i16));
        let (at, area) = (POINT { x, y }, geometry::rect((x, y), (width, height)));
        // Some input methods go by the one form, and some by the other.
        let composition = COMPOSITIONFORM { dwStyle: CFS_POINT, ptCurrentPos: at, rcArea: area };
        let candidates =
            CANDIDATEFORM { dwIndex: 0, dwStyle: CFS_EXCLUDE, ptCurrentPos: at, rcArea: area };
        // SAFETY: the context is held, and the forms are valid for the calls.
        unsafe {
            ImmSetCompositionWindow(context.1, &composition);
            ImmSetCandidateWindow(context.1, &candidates);
        }
    }

    /// Answers one of the input method's messages. miniquad must see none: it would force the
    /// method on, and move its candidates.
    pub fn translate(&self, message: Message, to_macroquad: &dyn Fn(Message)) -> LRESULT {
        match message.id {
            WM_IME_STARTCOMPOSITION => self.place_candidates(),
            WM_IME_COMPOSITION => self.compose(message.l as u32, to_macroquad),
            WM_IME_ENDCOMPOSITION => self.out.push(Preedit::default()),
            WM_IME_SETCONTEXT => {
                let l = message.l & !(ISC_SHOWUICOMPOSITIONWINDOW as LPARAM);
                return Message { l, ..message }.to_system(self.out.window);
            }
            _ => return message.to_system(self.out.window),
        }
        0
    }

    /// One message can both commit a text and start the next, as in Korean.
    fn compose(&self, changed: u32, to_macroquad: &dyn Fn(Message)) {
        let Some(context) = Context::of(self.out.window) else {
            return;
        };
        let has = |part| changed & part != 0;
        self.out.stamp();
        // With no part named, the composition has been cancelled.
        if has(GCS_RESULTSTR) || changed == 0 {
            self.out.push(Preedit::default());
        }
        if has(GCS_RESULTSTR) {
            for char in char::decode_utf16(context.string(GCS_RESULTSTR)).flatten() {
                self.out.push(Input::Text(char));
                // miniquad takes a whole character here, where the system would send halves.
                to_macroquad(Message { id: WM_CHAR, w: char as usize, l: 1 });
            }
        }
        if has(GCS_COMPSTR) || has(GCS_CURSORPOS) && !has(GCS_RESULTSTR) {
            let units = context.string(GCS_COMPSTR);
            // Korean methods have no cursor: they work on the last syllable.
            let cursor =
                if has(GCS_CURSORPOS) { context.number(GCS_CURSORPOS) } else { usize::MAX };
            let before = String::from_utf16_lossy(&units[..cursor.min(units.len())]);
            self.out.push(Preedit::new(String::from_utf16_lossy(&units), before.len()));
        }
    }
}
