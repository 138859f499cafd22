//! Our window procedure, in front of miniquad's.
//!
//! A game runs inside miniquad's frame, which has miniquad's state borrowed. Waiting reads messages
//! there, and most calls on the window send some. None of them may reach miniquad: they are
//! translated at once, and those that it needs are held, and replayed after the frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetActiveWindow;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::geometry;
use super::message::Message;
use super::translate::Translator;
use super::window::Window;
use crate::platform::clipboard::Keeper;
use crate::platform::frames::game_is_running;
use crate::platform::pointer::Pixel;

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
    pub window: Window,
    pub clipboard: RefCell<Keeper>,
    miniquad: WNDPROC,
    /// That of the queue that is attached, if there is one.
    translator: RefCell<Weak<Translator>>,
    in_frame: Cell<bool>,
    held: RefCell<VecDeque<Message>>,
    /// What comes next must be left to miniquad's loop.
    stalled: Cell<bool>,
    /// The system's loop for a move, a resize or a menu is running.
    modal: Cell<bool>,
    replay_posted: Cell<bool>,
    replayed: Cell<bool>,
    /// The pointer has moved in the window, and miniquad has not been asked for its cursor.
    cursor_owed: Cell<bool>,
    /// The last place of the pointer that miniquad was given.
    given_place: Cell<Option<Pixel>>,
    macroquad_grabs: Cell<bool>,
}

impl Subclass {
    /// The subclass of miniquad's window, which the first call installs.
    pub fn of(window: HWND) -> Option<Rc<Subclass>> {
        if let Some(installed) = INSTALLED.with(|installed| installed.get().cloned()) {
            return Some(installed);
        }
        // SAFETY: `procedure` has the right signature. The result is the procedure that was there,
        // or zero.
        let miniquad = unsafe {
            let old = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
            std::mem::transmute::<usize, WNDPROC>(old as usize)
        };
        let subclass = Rc::new(Subclass {
            miniquad: Some(miniquad?),
            window: Window::new(window),
            clipboard: RefCell::default(),
            translator: RefCell::default(),
            in_frame: Cell::default(),
            held: RefCell::default(),
            stalled: Cell::default(),
            modal: Cell::default(),
            replay_posted: Cell::default(),
            replayed: Cell::default(),
            cursor_owed: Cell::default(),
            given_place: Cell::default(),
            macroquad_grabs: Cell::default(),
        });
        Some(INSTALLED.with(|installed| installed.get_or_init(|| subclass).clone()))
    }

    pub fn attach(&self, translator: &Rc<Translator>) {
        self.translator.replace(Rc::downgrade(translator));
    }

    fn translator(&self) -> Option<Rc<Translator>> {
        self.translator.borrow().upgrade()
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

    /// Makes calls that may send messages. Every such call of the backend's goes through here.
    pub fn in_frame<T>(&self, calls: impl FnOnce() -> T) -> T {
        let before = self.in_frame.replace(true);
        let result = calls();
        self.in_frame.set(before);
        result
    }

    /// Notes where macroquad has the pointer. Under its own `set_cursor_grab` it ignores places and
    /// adds up raw motion, and it has no other way to tell of that.
    pub fn check_macroquad_grab(&self, (x, y): (f32, f32), scale: f32) {
        let place = [x, y].map(|at| (at * scale).round() as i32).into();
        self.macroquad_grabs.set(self.given_place.get().is_some_and(|given| given != place));
    }

    /// Handles the thread's messages. True if none is left.
    pub fn read_messages(&self) -> bool {
        self.in_frame(|| (0..BATCH).take_while(|_| self.can_read()).any(|_| !self.read_message()))
    }

    /// False if there was none.
    fn read_message(&self) -> bool {
        let mut message = MSG::default();
        // SAFETY: the message has a place, and goes back as the system gave it.
        unsafe {
            // Raw motion cannot be held, since its data is gone with the next message.
            if self.macroquad_grabs.get() && GetQueueStatus(QS_RAWINPUT) >> 16 != 0 {
                self.stall(Message { id: WM_NULL, w: 0, l: 0 });
            } else if PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) == 0 {
                return false;
            } else if message.message == WM_QUIT {
                // It is for miniquad's loop, which ends on it.
                self.stall(Message { id: WM_QUIT, w: message.wParam, l: 0 });
            } else {
                TranslateMessage(&message);
                DispatchMessageW(&message);
            }
        }
        true
    }

    /// Has the held messages replayed as soon as miniquad's loop runs.
    pub fn post_replay(&self) {
        if !self.replay_posted.get() && !self.held.borrow().is_empty() {
            self.replay_posted.set(Message { id: WM_REPLAY, w: 0, l: 0 }.post(self.window.handle));
        }
    }

    fn stall(&self, message: Message) {
        self.stalled.set(true);
        self.hold(message);
    }

    fn hold(&self, message: Message) {
        let mut held = self.held.borrow_mut();
        match (held.back_mut(), self.translator()) {
            (Some(last), _) if [last.id, message.id] == [WM_MOUSEMOVE; 2] => {
                return *last = message;
            }
            (None, Some(translator)) => translator.out.request_frame(),
            _ => {}
        }
        held.push_back(message);
    }

    /// The game's own calls count too, such as a file dialog that reads messages.
    fn is_in_frame(&self) -> bool {
        self.in_frame.get() || game_is_running()
    }

    fn must_hold(&self) -> bool {
        self.is_in_frame() || !self.held.borrow().is_empty()
    }

    /// Gives miniquad a message with no pointer in it, now or in its turn.
    fn deliver(&self, message: Message) -> LRESULT {
        if self.must_hold() {
            self.hold(message);
            return 0;
        }
        self.to_miniquad(message)
    }

    fn replay(&self) {
        self.stalled.set(false);
        if self.cursor_owed.take() && !self.window.images.is_over_frame() {
            let inside = Message::at(WM_SETCURSOR, (HTCLIENT as i32, WM_MOUSEMOVE as i32));
            self.handle(Message { w: self.window.handle as WPARAM, ..inside });
        }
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
        unsafe { GetActiveWindow() == self.window.handle }
    }

    fn to_miniquad(&self, message: Message) -> LRESULT {
        let (Message { id, w, l }, window) = (message, self.window.handle);
        if id == WM_MOUSEMOVE {
            self.given_place.set(Some(message.place()));
        }
        if (id, w) == (WM_NCLBUTTONDOWN, HTCAPTION as WPARAM) {
            // The system stops the thread for half a second after a press on the title bar, unless
            // the pointer moves. This says that it did, to where it is.
            Message::at(WM_MOUSEMOVE, geometry::to_client(window, message.place())).post(window);
        }
        // SAFETY: the message is the one in hand, or has no pointer. We are not inside a frame.
        let answer = unsafe { CallWindowProcW(self.miniquad, window, id, w, l) };
        if matches!(id, WM_KEYDOWN | WM_SYSKEYDOWN) && macroquad_sees_copy_chord() {
            self.clipboard.borrow_mut().save();
        }
        answer
    }

    fn handle(&self, message: Message) -> LRESULT {
        if let Some(answer) = self.window.handle(message) {
            return answer;
        }
        if let Some(translator) = self.translator() {
            let macroquad = |made| _ = self.deliver(made);
            if let Some(answer) = translator.translate(message, &macroquad) {
                return answer;
            }
        }
        match message.id {
            WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => self.modal.set(true),
            WM_EXITSIZEMOVE | WM_EXITMENULOOP => self.modal.set(false),
            _ => {}
        }
        self.pass_on(message)
    }

    fn pass_on(&self, message: Message) -> LRESULT {
        let in_frame = self.is_in_frame();
        if !in_frame {
            // A game that awaits something else ends its frame without a word to us.
            self.post_replay();
        }
        match message.id {
            WM_REPLAY => {
                self.replay_posted.set(false);
                if !in_frame {
                    self.replay();
                }
                0
            }
            WM_ACTIVATE if self.must_hold() => {
                // The default handling, which moves the focus, cannot wait.
                self.hold(message);
                message.to_system(self.window.handle)
            }
            WM_KEYFIRST..=WM_KEYLAST | WM_MOUSEFIRST..=WM_MOUSELAST | WM_SIZE | WM_CLOSE => {
                self.deliver(message)
            }
            _ if !in_frame => self.to_miniquad(message),
            // These start a loop of the system's, which needs the input that follows.
            WM_NCLBUTTONDOWN..=WM_NCRBUTTONDBLCLK
            | WM_SYSCOMMAND
            | WM_CONTEXTMENU
            | WM_POPUPSYSTEMMENU => {
                self.stall(message);
                0
            }
            // The default would put the arrow in place of a cursor that macroquad has set.
            WM_SETCURSOR if !self.window.images.is_over_frame() => {
                self.cursor_owed.set(true);
                1
            }
            WM_ERASEBKGND => 1,
            _ => message.to_system(self.window.handle),
        }
    }
}

/// Whether macroquad's UI may write to the clipboard in the next frame.
fn macroquad_sees_copy_chord() -> bool {
    use macroquad::input::{KeyCode::*, is_key_down, is_key_pressed};
    let is_seen = |&key| is_key_down(key) || is_key_pressed(key);
    [[LeftControl, RightControl], [C, X]].iter().all(|keys| keys.iter().any(is_seen))
}

extern "system" fn procedure(window: HWND, id: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    let message = Message { id, w, l };
    match INSTALLED.try_with(|installed| installed.get().cloned()) {
        Ok(Some(subclass)) => subclass.handle(message),
        // The subclass is being installed, or the thread is ending.
        _ => message.to_system(window),
    }
}
