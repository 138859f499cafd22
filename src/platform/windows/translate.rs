//! From messages to raw input. All state is in cells, because a call to the system may send the
//! next message.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HWND, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetDoubleClickTime;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::ime::Ime;
use super::keyboard::Keyboard;
use super::message::Message;
use super::monitors::scale_of_dpi;
use super::mouse::{Device, Mouse, WM_MOUSELEAVE};
use super::output::Output;
use super::touch::{Targets, Touch};
use crate::event::Input;
use crate::platform::pointer::ClientArea;

pub(super) struct Translator {
    pub out: Rc<Output>,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub ime: Ime,
    touch: Touch,
    pub display_changed: Cell<bool>,
}

impl Translator {
    pub fn new(out: Rc<Output>) -> Translator {
        Translator {
            keyboard: Keyboard::new(out.clone()),
            mouse: Mouse::new(out.clone()),
            ime: Ime::new(out.clone()),
            touch: Touch::default(),
            display_changed: Cell::default(),
            out,
        }
    }

    /// Gives an answer if the message is to go no further. `macroquad` takes the messages that are
    /// made in its place.
    pub fn translate(&self, message: Message, macroquad: &dyn Fn(Message)) -> Option<LRESULT> {
        let Translator { out, keyboard, mouse, ime, .. } = self;
        match message.id {
            WM_KEYDOWN | WM_SYSKEYDOWN => keyboard.key(message, true),
            WM_KEYUP | WM_SYSKEYUP => keyboard.key(message, false),
            WM_CHAR | WM_SYSCHAR => keyboard.text(message.w as u16),
            WM_IME_STARTCOMPOSITION..=WM_IME_COMPOSITION | WM_IME_SETCONTEXT..=WM_IME_KEYUP => {
                return Some(ime.translate(message, macroquad));
            }
            WM_MOUSEFIRST..=WM_MOUSELAST => return (!mouse.translate(message)).then_some(0),
            WM_POINTERUPDATE..=WM_POINTERUP | WM_POINTERLEAVE | WM_POINTERCAPTURECHANGED => {
                let targets = Targets { out, mouse, macroquad };
                return self.touch.translate(message, &targets).then_some(0);
            }
            WM_INPUT => mouse.raw_motion(message.l as _),
            // A pen says for itself when it leaves.
            WM_MOUSELEAVE if mouse.device() != Device::Pen => mouse.left(),
            WM_CAPTURECHANGED if message.l as HWND != out.window => mouse.capture_lost(),
            WM_SETFOCUS => {
                self.set_focus(true);
                // miniquad would force the input method on.
                return Some(message.to_system(out.window));
            }
            WM_KILLFOCUS => self.set_focus(false),
            WM_MOVE => mouse.window_moved(message.place()),
            WM_SIZE => self.resize(message),
            WM_PAINT => out.request_frame(),
            WM_CLOSE | WM_DESTROY => out.push(Input::Close),
            WM_DISPLAYCHANGE => self.display_changed.set(true),
            WM_DPICHANGED => out.push(Input::Scale(scale_of_dpi(message.w as u32 & 0xffff))),
            WM_SETTINGCHANGE => self.read_settings(),
            _ => {}
        }
        None
    }

    pub fn read_settings(&self) {
        // SAFETY: neither takes a pointer.
        let (millis, width) = unsafe { (GetDoubleClickTime(), GetSystemMetrics(SM_CXDOUBLECLK)) };
        // The system gives the width of a box around the first click.
        let distance = width as f32 / 2.0 / self.out.scale;
        self.out.push(Input::DoubleClickLimits(Duration::from_millis(millis.into()), distance));
    }

    fn set_focus(&self, focused: bool) {
        self.out.push(Input::Focus(focused));
        self.mouse.set_focus(focused);
        if !focused {
            self.keyboard.forget();
        }
    }

    fn resize(&self, message: Message) {
        let shown = message.w != SIZE_MINIMIZED as WPARAM;
        self.out.push(Input::Visible(shown));
        if shown {
            let (width, height) = message.place();
            let area = ClientArea { size: (width.max(1), height.max(1)), scale: self.out.scale };
            self.out.push(Input::Resize(area.size_in_units()));
        }
    }
}
