//! Fingers and pens, from the `WM_POINTER` messages.
//!
//! The system makes no mouse messages from those that we answer. macroquad knows only the mouse, so
//! it is given some for the pen and the first finger.

use std::cell::RefCell;

use windows_sys::Win32::UI::Input::Pointer::{GetPointerPenInfo, GetPointerType, POINTER_PEN_INFO};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::message::Message;
use super::mouse::{Device, Mouse};
use super::output::Output;
use super::{geometry, keymap};
use crate::event::{Button, FingerPhase, Input};
use crate::platform::pointer::Pixel;

const FULL_PRESSURE: f32 = 1024.0;
/// Each button of a pen, with its flag and the mouse's messages for its up and its down.
const PEN_BUTTONS: [(Button, u32, [u32; 2]); 2] = [
    (Button::Left, POINTER_MESSAGE_FLAG_FIRSTBUTTON, [WM_LBUTTONUP, WM_LBUTTONDOWN]),
    (Button::Right, POINTER_MESSAGE_FLAG_SECONDBUTTON, [WM_RBUTTONUP, WM_RBUTTONDOWN]),
];

/// The fingers that are down, as each was last reported.
#[derive(Default)]
pub(super) struct Touch(RefCell<Vec<Report>>);

#[derive(Clone, Copy)]
struct Report {
    id: u32,
    flags: u32,
    place: Pixel,
}

/// What a report goes to.
pub(super) struct Targets<'a> {
    pub out: &'a Output,
    pub mouse: &'a Mouse,
    pub macroquad: &'a dyn Fn(Message),
}

impl Touch {
    /// False if the message is not from a finger or a pen.
    pub fn translate(&self, message: Message, to: &Targets) -> bool {
        let (id, flags) = (message.w as u32 & 0xffff, message.w as u32 >> 16);
        let report =
            Report { id, flags, place: geometry::to_client(to.out.window, message.place()) };
        let last = self.take(id);
        let mut kind = PT_POINTER;
        // SAFETY: the result has a place.
        unsafe { GetPointerType(id, &mut kind) };
        to.out.stamp();
        let phase = match (kind, message.id, last) {
            // This message has neither flags nor a place.
            (_, WM_POINTERCAPTURECHANGED, Some(last)) => {
                to.finger(last, FingerPhase::Cancel);
                return true;
            }
            (PT_PEN, WM_POINTERLEAVE | WM_POINTERCAPTURECHANGED, _) => {
                to.pen_gone(report);
                return true;
            }
            (PT_PEN, ..) => {
                to.pen(report);
                return true;
            }
            (PT_TOUCH, WM_POINTERDOWN, _) => FingerPhase::Begin,
            (_, _, None) => return kind == PT_TOUCH,
            _ if report.has(POINTER_MESSAGE_FLAG_CANCELED) => FingerPhase::Cancel,
            (_, WM_POINTERUP, _) => FingerPhase::End,
            _ => FingerPhase::Move,
        };
        if matches!(phase, FingerPhase::Begin | FingerPhase::Move) {
            self.0.borrow_mut().push(report);
        }
        to.finger(report, phase);
        true
    }

    fn take(&self, id: u32) -> Option<Report> {
        let mut fingers = self.0.borrow_mut();
        let at = fingers.iter().position(|finger| finger.id == id)?;
        Some(fingers.swap_remove(at))
    }
}

impl Report {
    fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

impl Targets<'_> {
    fn finger(&self, finger: Report, phase: FingerPhase) {
        let Report { id, place, .. } = finger;
        if phase == FingerPhase::Begin {
            self.mouse.touched();
            self.out.push(Input::Mods(keymap::mods()));
        }
        self.out.push(Input::Touch(id.into(), phase, self.out.area().point(place)));
        if finger.has(POINTER_MESSAGE_FLAG_PRIMARY) {
            (self.macroquad)(Message::at(WM_MOUSEMOVE, place));
            if phase != FingerPhase::Move {
                let id = if phase == FingerPhase::Begin { WM_LBUTTONDOWN } else { WM_LBUTTONUP };
                (self.macroquad)(Message::at(id, place));
            }
        }
    }

    fn pen(&self, pen: Report) {
        let mut info = POINTER_PEN_INFO::default();
        // SAFETY: the result has a place.
        unsafe { GetPointerPenInfo(pen.id, &mut info) };
        let pressure = match pen.has(POINTER_MESSAGE_FLAG_INCONTACT) {
            false => 0.0,
            true if info.penMask & PEN_MASK_PRESSURE == 0 => 1.0,
            true => info.pressure as f32 / FULL_PRESSURE,
        };
        self.mouse.switch_to(Device::Pen, pen.place);
        if self.mouse.moved_to(pen.place) {
            (self.macroquad)(Message::at(WM_MOUSEMOVE, pen.place));
        }
        self.out.push(Input::Pen(Some(pressure)));
        self.pen_buttons(pen);
    }

    fn pen_gone(&self, pen: Report) {
        if self.mouse.device() == Device::Pen {
            self.pen_buttons(Report { flags: 0, ..pen });
            self.out.push(Input::Pen(None));
            self.mouse.left();
        }
    }

    fn pen_buttons(&self, pen: Report) {
        for (button, flag, messages) in PEN_BUTTONS {
            let down = pen.has(flag);
            if down != self.mouse.is_held(button) {
                self.mouse.button(button, down);
                (self.macroquad)(Message::at(messages[usize::from(down)], pen.place));
            }
        }
    }
}
