//! From X events to raw input: keys, the focus and the window. The pointer has its own file.

use std::ffi::c_int;
use std::sync::Arc;

use x11_dl::xlib;

use super::hooks::Wire;
use super::keyboard::Keyboard;
use super::pointer::Pointer;
use crate::event::port::Sink;
use crate::event::{Input, Key, Size, Time};
use crate::platform::x11::connection::Connection;

pub(super) struct Translator {
    pub x: Arc<Connection>,
    sink: Arc<dyn Sink>,
    /// The time of the event in hand.
    pub time: Time,
    /// Pixels in one of macroquad's units.
    pub scale: f32,
    pub size: (c_int, c_int),
    pub focused: bool,
    /// With no window manager, keys go to whatever window the pointer is in.
    pub focus_follows_pointer: bool,
    /// The window may be on another monitor.
    pub moved: bool,
    pub frame_asked: bool,
    /// Xlib's queue is long, and should be spared motion.
    pub behind: bool,
    pub main_thread: std::thread::ThreadId,
    pub pointer: Pointer,
    keyboard: Keyboard,
    delete_window: xlib::Atom,
}

impl Translator {
    pub fn new(x: Arc<Connection>, sink: Arc<dyn Sink>, scale: f32) -> Option<Translator> {
        Some(Translator {
            keyboard: Keyboard::new(x.clone())?,
            delete_window: x.atom(c"WM_DELETE_WINDOW"),
            pointer: Pointer::default(),
            time: Time::ZERO,
            size: (0, 0),
            focused: false,
            focus_follows_pointer: false,
            moved: true,
            frame_asked: false,
            behind: false,
            main_thread: std::thread::current().id(),
            x,
            sink,
            scale,
        })
    }

    /// Asks for what happened before the hooks were in.
    pub fn catch_up(&mut self) {
        self.time = self.now();
        self.keyboard.fetch(self.time);
        let window = self.x.attributes(self.x.window);
        self.resize(window.width, window.height);
        // The game assumes that it starts with the focus, so neither answer is an event.
        let focus = self.x.focus();
        self.focus_follows_pointer =
            focus == xlib::PointerRoot as xlib::Window || focus == self.x.root;
        self.focused = focus == self.x.window || self.focus_follows_pointer;
        self.find_pointer();
    }

    pub fn now(&self) -> Time {
        self.sink.now()
    }

    pub fn push(&self, input: Input) {
        self.sink.push_at(self.time, input);
    }

    pub fn ask_for_frame(&mut self) {
        if !std::mem::replace(&mut self.frame_asked, true) {
            self.push(Input::Expose);
        }
    }

    pub fn translate(&mut self, batch: &[(Time, Wire)]) {
        for (at, &(time, wire)) in batch.iter().enumerate() {
            self.time = time;
            let next = batch.get(at + 1).map(|(_, wire)| wire);
            match wire {
                Wire::Key { code, state, down } => {
                    let (sink, time) = (&self.sink, self.time);
                    self.keyboard.translate(code, state, down, |input| sink.push_at(time, input));
                }
                // At once: a key that is remapped to type one character is soon mapped back.
                Wire::Keymap if time >= self.keyboard.fetched => self.keyboard.fetch(self.now()),
                Wire::Keymap => {}
                Wire::Button { number, down, place } => self.button(number, down, place),
                Wire::Motion { place, serial } => self.motion(place, serial),
                Wire::RawMotion { device, axes } => self.raw_motion(device, axes, next),
                Wire::Crossing { enter, grab, place } => self.crossing(enter, grab, place),
                Wire::Focus { gained, mode, detail } => {
                    self.focus_changed(gained, mode, detail, next)
                }
                Wire::Configure { width, height } => self.resize(width, height),
                Wire::Mapped(mapped) => self.push(Input::Visible(mapped)),
                Wire::Message(atom) if atom == self.delete_window => self.push(Input::Close),
                Wire::Message(_) | Wire::NeedsFrame => self.ask_for_frame(),
            }
        }
        self.select_raw_motion();
    }

    fn focus_changed(&mut self, gained: bool, mode: c_int, detail: c_int, next: Option<&Wire>) {
        let by_pointer = detail == xlib::NotifyPointer;
        // The keys stay with us when a window manager hands us the focus that we had by the pointer,
        // and do not come to us while another client has grabbed them.
        let handed_over =
            !gained && by_pointer && matches!(next, Some(Wire::Focus { gained: true, .. }));
        if !(handed_over || gained && mode == xlib::NotifyWhileGrabbed) {
            self.focus_follows_pointer = gained && by_pointer;
            self.set_focus(gained);
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        self.push(Input::Focus(focused));
        if focused {
            self.grab_if_confined();
        } else {
            self.keyboard.forget_dead_keys();
            self.let_go();
        }
    }

    fn resize(&mut self, width: c_int, height: c_int) {
        (self.size, self.moved) = ((width, height), true);
        self.push(Input::Resize(Size {
            width: width as f32 / self.scale,
            height: height as f32 / self.scale,
        }));
    }

    pub fn key_char(&self, key: Key) -> Option<char> {
        self.keyboard.key_char(key)
    }
}
