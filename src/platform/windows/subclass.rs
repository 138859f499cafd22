//! Our window procedure, in front of miniquad's.
//!
//! A game waits inside miniquad's frame, where miniquad must not handle input or start another
//! frame. So what is read there is translated at once, and replayed to miniquad after the frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetActiveWindow;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::translate::{Message, Translator};
use crate::event::Input;

/// Posted to the window, so that miniquad's loop calls us between two frames.
const WM_REPLAY: u32 = WM_APP + 0x0a11;
/// Asks for the window's menu. The taskbar sends it, and no header names it.
const WM_POPUPSYSTEMMENU: u32 = 0x0313;
/// The most messages read in one go, so that a flood cannot keep the game from running.
const BATCH: usize = 1024;

thread_local! {
    static INSTALLED: OnceCell<Rc<Subclass>> = const { OnceCell::new() };
}

/// It stays for the window's life: another subclass may have come on top of it.
pub(super) struct Subclass {
    window: HWND,
    miniquad: WNDPROC,
    translator: Weak<Translator>,
    /// We are reading messages, inside a frame.
    reading: Cell<bool>,
    held: RefCell<VecDeque<Message>>,
    /// A held message starts a loop of the system's, which needs the input that follows it.
    stalled: Cell<bool>,
    /// The system's loop for a move, a resize or a menu is running.
    modal: Cell<bool>,
    booked: Cell<bool>,
    replayed: Cell<bool>,
}

impl Subclass {
    pub fn install(window: HWND, translator: Weak<Translator>) -> Option<Rc<Subclass>> {
        // SAFETY: `procedure` has the right signature, and is not called before this returns. The
        // result is the procedure that was there, or zero.
        let miniquad = unsafe {
            let old = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
            std::mem::transmute::<usize, WNDPROC>(old as usize)
        };
        let subclass = Rc::new(Subclass {
            window,
            miniquad: Some(miniquad?),
            translator,
            reading: Cell::default(),
            held: RefCell::default(),
            stalled: Cell::default(),
            modal: Cell::default(),
            booked: Cell::default(),
            replayed: Cell::default(),
        });
        INSTALLED.with(|installed| installed.set(subclass.clone())).ok()?;
        // miniquad panics on a dropped folder, and tells macroquad of no dropped file.
        // SAFETY: these take only numbers.
        unsafe {
            let style = GetWindowLongW(window, GWL_EXSTYLE);
            SetWindowLongW(window, GWL_EXSTYLE, style & !WS_EX_ACCEPTFILES as i32);
        }
        Some(subclass)
    }

    pub fn is_modal(&self) -> bool {
        self.modal.get()
    }

    pub fn can_read(&self) -> bool {
        !self.stalled.get() && !self.modal.get()
    }

    pub fn take_replayed(&self) -> bool {
        self.replayed.take()
    }

    /// Handles the thread's messages. True if none is left.
    pub fn read_messages(&self) -> bool {
        self.reading.set(true);
        let mut message = MSG::default();
        let emptied = (0..BATCH).take_while(|_| self.can_read()).any(|_| {
            // SAFETY: the message has a place, and goes back as the system gave it.
            unsafe {
                if PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) == 0 {
                    return true;
                }
                if message.message == WM_QUIT {
                    // It is for miniquad's loop, which ends on it.
                    self.stalled.set(true);
                    self.hold(Message { id: WM_QUIT, w: message.wParam, l: 0 });
                } else {
                    TranslateMessage(&message);
                    DispatchMessageW(&message);
                }
            }
            false
        });
        self.reading.set(false);
        emptied
    }

    /// Has the held messages replayed as soon as miniquad's loop runs.
    pub fn book_replay(&self) {
        if !self.booked.get() && !self.held.borrow().is_empty() {
            // SAFETY: the message holds no pointer.
            self.booked.set(unsafe { PostMessageW(self.window, WM_REPLAY, 0, 0) } != 0);
        }
    }

    fn hold(&self, message: Message) {
        let mut held = self.held.borrow_mut();
        match (held.back_mut(), self.translator.upgrade()) {
            (Some(last), _) if [last.id, message.id] == [WM_MOUSEMOVE; 2] => {
                return *last = message;
            }
            (None, Some(translator)) => translator.sink.push(Input::Expose),
            _ => {}
        }
        held.push_back(message);
    }

    fn replay(&self) {
        self.stalled.set(false);
        // One at a time, since handling one may bring others.
        while let Some(message) = { self.held.borrow_mut().pop_front() } {
            self.replayed.set(true);
            match message.id {
                // SAFETY: it takes only a number.
                WM_QUIT => unsafe { PostQuitMessage(message.w as i32) },
                // An activation that has been undone since would take the focus back.
                WM_ACTIVATE if message.w as u16 != 0 && !self.is_active() => {}
                _ => drop(self.to_miniquad(message)),
            }
        }
    }

    fn is_active(&self) -> bool {
        // SAFETY: it takes no argument.
        unsafe { GetActiveWindow() == self.window }
    }

    fn to_miniquad(&self, message: Message) -> LRESULT {
        let Message { id, w, l } = message;
        if (id, w) == (WM_NCLBUTTONDOWN, HTCAPTION as WPARAM)
            && let Some(translator) = self.translator.upgrade()
        {
            translator.title_pressed(message);
        }
        // SAFETY: the message is the one in hand, or was held and has no pointer. Inside a frame,
        // `handle` passes only those for which miniquad changes neither its display nor its stage.
        unsafe { CallWindowProcW(self.miniquad, self.window, id, w, l) }
    }

    fn to_system(&self, Message { id, w, l }: Message) -> LRESULT {
        // SAFETY: the message is the one in hand.
        unsafe { DefWindowProcW(self.window, id, w, l) }
    }

    fn handle(&self, message: Message) -> LRESULT {
        if self.translator.upgrade().is_some_and(|translator| !translator.translate(message)) {
            return 0;
        }
        match message.id {
            WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => self.modal.set(true),
            WM_EXITSIZEMOVE | WM_EXITMENULOOP => self.modal.set(false),
            _ => {}
        }
        let reading = self.reading.get();
        let late = reading || !self.held.borrow().is_empty();
        match message.id {
            WM_REPLAY => {
                self.booked.set(false);
                if !reading {
                    self.replay();
                }
            }
            // miniquad would force the input method on, over the keys of the game. The system
            // leaves that to the player, and turns what is committed into `WM_CHAR`.
            WM_SETFOCUS | WM_IME_NOTIFY | WM_IME_COMPOSITION | WM_IME_CHAR => {
                return self.to_system(message);
            }
            WM_ACTIVATE if late => {
                // The default handling, which moves the focus, cannot wait.
                self.hold(message);
                return self.to_system(message);
            }
            WM_KEYFIRST..=WM_KEYLAST | WM_MOUSEFIRST..=WM_MOUSELAST | WM_SIZE | WM_CLOSE
                if late =>
            {
                self.hold(message)
            }
            WM_NCLBUTTONDOWN..=WM_NCRBUTTONDBLCLK
            | WM_SYSCOMMAND
            | WM_CONTEXTMENU
            | WM_POPUPSYSTEMMENU
                if reading =>
            {
                self.stalled.set(true);
                self.hold(message);
            }
            // These cannot wait: they need an answer, or their data is gone after this call.
            WM_INPUT | WM_SETCURSOR | WM_ERASEBKGND => return self.to_miniquad(message),
            _ if reading => return self.to_system(message),
            _ => return self.to_miniquad(message),
        }
        0
    }
}

unsafe extern "system" fn procedure(window: HWND, id: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    match INSTALLED.try_with(|installed| installed.get().cloned()) {
        Ok(Some(subclass)) => subclass.handle(Message { id, w, l }),
        // SAFETY: the message is the system's own. Only a thread that is ending gets here.
        _ => unsafe { DefWindowProcW(window, id, w, l) },
    }
}
