//! From the server's events to raw input. This file has the focus and the window, and hands the
//! rest to the keyboard and the pointer.

use std::ffi::{c_int, c_uint};
use std::time::{Duration, Instant};

use x11_dl::xlib;

use super::context::Context;
use super::event::ServerEvent;
use super::keyboard::Keyboard;
use super::keymap;
use super::pointer::Pointer;
use crate::event::{FingerPhase, Input, Mods, Time};

/// How often to ask which keys are down while another program holds the keyboard.
const GRAB_POLL: Duration = Duration::from_millis(20);
/// After this many answers of "none", it is no shortcut but a menu or a screen lock.
const IDLE_POLLS: u32 = 10;

/// Another program holds the keyboard, as the desktop does while a volume key is down. The focus
/// is still ours, but no key reaches us.
struct KeyboardGrab {
    next_poll: Instant,
    idle_polls: u32,
}

pub(super) struct Translator {
    pub cx: Context,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    /// With no window manager, keys go to whatever window the pointer is in.
    focus_follows_pointer: bool,
    grab: Option<KeyboardGrab>,
    /// Until then a loss of the focus is taken for a grab, since the focus will come back.
    pub reframing_until: Instant,
    /// A grab has ended, and the next list of keys says which were let go meanwhile.
    missed_keys: bool,
    /// The modifiers last sent for the pointer, unless a key has come since.
    mods: Option<Mods>,
    delete_window: xlib::Atom,
}

impl Translator {
    pub fn new(cx: Context) -> Option<Translator> {
        Some(Translator {
            keyboard: Keyboard::new(cx.x.clone())?,
            pointer: Pointer::new(),
            focus_follows_pointer: false,
            grab: None,
            reframing_until: Instant::now(),
            missed_keys: false,
            mods: None,
            delete_window: cx.x.atom(c"WM_DELETE_WINDOW"),
            cx,
        })
    }

    /// Asks for what happened before the hooks were in.
    pub fn catch_up(&mut self) {
        let x = self.cx.x.clone();
        self.cx.time = self.cx.now();
        self.keyboard.keymap.fetch(&[], &self.cx.inbox);
        let window = x.attributes(x.window);
        self.resize(window.width, window.height);
        // The game assumes that it starts with the focus, so neither answer is an event.
        let focus = x.focus();
        self.focus_follows_pointer = focus == xlib::PointerRoot as xlib::Window || focus == x.root;
        self.cx.focused = focus == x.window || self.focus_follows_pointer;
        self.pointer.start(&self.cx);
    }

    pub fn translate(&mut self, batch: &[(Time, ServerEvent)]) {
        for (at, &(time, event)) in batch.iter().enumerate() {
            self.cx.time = self.cx.time.max(time);
            self.handle(event, &batch[at + 1..]);
        }
        self.pointer.select_raw_reports(&self.cx);
    }

    fn handle(&mut self, event: ServerEvent, later: &[(Time, ServerEvent)]) {
        let next = later.first().map(|(_, event)| event);
        match event {
            ServerEvent::Key(key) => {
                self.mods = None;
                self.keyboard.key(&self.cx, key);
            }
            ServerEvent::KeysDown(keys) => {
                if std::mem::take(&mut self.missed_keys) {
                    self.release_all_but(&keys);
                }
            }
            ServerEvent::Keymap(change) => {
                self.keyboard.keymap.changed(change, later, &self.cx.inbox)
            }
            ServerEvent::Button(button) => {
                self.restate_mods(button.state);
                self.pointer.button(&self.cx, button);
            }
            ServerEvent::Motion { place, state, serial } => {
                self.restate_mods(state);
                self.pointer.motion(&self.cx, place, serial);
            }
            ServerEvent::Raw(report) => {
                // A raw report tells no modifiers, and they may have changed in another window.
                if (!self.cx.focused || self.mods.is_none())
                    && self.pointer.scrolls(&self.cx, &report)
                {
                    self.restate_mods(self.cx.x.pointer_in(self.cx.x.root).1);
                }
                self.pointer.raw_report(&self.cx, &report, next);
            }
            ServerEvent::Touch(touch) => {
                let at = self.cx.area.point(touch.at);
                self.restate_mods(touch.state);
                self.cx.push(Input::Touch(touch.id.into(), touch.phase, at));
                if touch.moves_cursor && touch.phase == FingerPhase::End {
                    self.pointer.finger_lifted(&self.cx, touch.at);
                }
            }
            ServerEvent::FingerLanded => self.pointer.finger_landed(),
            ServerEvent::DevicesChanged => self.pointer.forget_devices(),
            ServerEvent::Crossing { enter, grab, place } => {
                if self.pointer.crossing(&self.cx, enter, grab, place)
                    && self.focus_follows_pointer
                    && enter != self.cx.focused
                    && (enter || !self.pointer.is_dragging())
                {
                    self.set_focus(enter);
                }
            }
            ServerEvent::Focus { gained, mode, detail } => {
                self.focus_changed(gained, mode, detail, next)
            }
            ServerEvent::Configure { width, height } => self.resize(width, height),
            ServerEvent::Message(atom) if atom == self.delete_window => self.cx.push(Input::Close),
            ServerEvent::Message(_) | ServerEvent::NeedsFrame => self.cx.ask_for_frame(),
        }
    }

    /// A modifier may have gone down or up in another window.
    fn restate_mods(&mut self, state: c_uint) {
        let mods = keymap::mods(state);
        if self.mods.replace(mods) != Some(mods) {
            self.cx.push(Input::Mods(mods));
        }
    }

    fn focus_changed(
        &mut self,
        gained: bool,
        mode: c_int,
        detail: c_int,
        next: Option<&ServerEvent>,
    ) {
        let by_pointer = detail == xlib::NotifyPointer;
        let regained = matches!(next, Some(ServerEvent::Focus { gained: true, .. }));
        let is_reframed = !gained && Instant::now() < self.reframing_until;
        match (gained, if is_reframed { xlib::NotifyGrab } else { mode }) {
            (false, xlib::NotifyGrab) if self.cx.focused => {
                let next_poll = Instant::now() + GRAB_POLL;
                self.grab = Some(KeyboardGrab { next_poll, idle_polls: 0 });
                // A window switcher needs the pointer. A volume key must not let it out.
                // Unmapping ends our grab, so that has to be taken anew.
                if is_reframed || self.keyboard.holds(Mods::ALT | Mods::LOGO) {
                    self.pointer.lend(&self.cx);
                }
            }
            // Meanwhile the focus follows the pointer, which the unmapped window is about to lose.
            (true, _) if by_pointer && Instant::now() < self.reframing_until => {}
            // The keys do not come to us until the grab ends.
            (true, xlib::NotifyWhileGrabbed) => {}
            // The grab is ending, and its `FocusIn` may come in the next batch.
            (false, xlib::NotifyUngrab) if by_pointer && self.grab.is_some() => {}
            // A window manager hands us the focus that we had by the pointer.
            (false, _) if by_pointer && regained => {}
            _ => {
                self.focus_follows_pointer = gained && by_pointer;
                self.set_focus(gained);
            }
        }
    }

    fn set_focus(&mut self, focused: bool) {
        self.missed_keys = self.grab.take().is_some() && focused;
        (self.cx.focused, self.mods) = (focused, None);
        self.keyboard.focus_changed(&self.cx);
        self.cx.push(Input::Focus(focused));
        self.pointer.focus_changed(&mut self.cx);
    }

    fn release_all_but(&mut self, keys: &[u8; 32]) {
        self.mods = None;
        self.keyboard.release_all_but(&self.cx, keys);
    }

    fn resize(&mut self, width: c_int, height: c_int) {
        self.cx.area.size = (width, height);
        self.cx.push(Input::Resize(self.cx.area.size_in_units()));
    }

    /// When [`Translator::wake`] is next due.
    pub fn deadline(&self) -> Option<Instant> {
        self.grab.iter().map(|grab| grab.next_poll).chain(self.keyboard.deadline()).min()
    }

    /// Does what no event on this connection asks for.
    pub fn wake(&mut self) {
        self.keyboard.wake(&mut self.cx);
        let Some(grab) = self.grab.as_mut().filter(|grab| grab.next_poll <= Instant::now()) else {
            return;
        };
        grab.next_poll = Instant::now() + GRAB_POLL;
        let keys = self.cx.x.keys_down();
        // Events that came ahead of the answer may have ended the grab.
        let refocused =
            |(_, event): &(Time, ServerEvent)| matches!(event, ServerEvent::Focus { .. });
        if self.cx.inbox.peek(|events| events.iter().any(refocused)) {
            return;
        }
        grab.idle_polls = if keys == [0; 32] { grab.idle_polls + 1 } else { 0 };
        let lost = grab.idle_polls >= IDLE_POLLS;
        self.cx.time = self.cx.now();
        self.release_all_but(&keys);
        if lost {
            self.set_focus(false);
        }
    }
}
