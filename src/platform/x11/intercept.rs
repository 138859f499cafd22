//! Takes over what miniquad would do badly on its own connection, when the game or macroquad's UI
//! calls it.
//!
//! - Its copy wipes the clipboard with an empty text, and its paste waits for ever.
//! - Its full screen unmaps the window, which lets go of every key.
//! - Its drops tell no place, and wait for a frame.
//!
//! Those requests are turned into `NoOperation` on their way out of Xlib's buffer, and those events
//! never reach miniquad's queue.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_long};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use macroquad::experimental::coroutines::start_coroutine;
use macroquad::miniquad::window::clipboard_get;
use x11_dl::xlib::{self, Display, XEvent, XExtCodes, xEvent};
use x11rb::protocol::xproto::{self, Atom, ClientMessageEvent};
use x11rb::x11_utils::TryParse;

use super::connection::Connection;
use super::hang_up;
use super::link::Link;
use super::requests::{NO_OPERATION, requests};
use crate::platform::clipboard;
use crate::sync::lock;

/// The size of Xlib's buffer. Anything longer is the data of an image.
const LONGEST_FLUSH: c_long = 16_384;
/// Any server takes this many bytes of a property in one request.
const PIECE: usize = 250_000;

type EventHook = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

struct Hooked {
    x: Arc<Connection>,
    link: Arc<Link>,
    /// miniquad holds a text that it was told to copy.
    copied: AtomicBool,
    /// It was told so by the last request.
    copying: AtomicBool,
    /// How the clipboard has been set during this Ctrl+C or Ctrl+X.
    chord: Mutex<Chord>,
    /// miniquad is about to wait for the clipboard.
    pasting: AtomicBool,
    fullscreen: Mutex<Option<bool>>,
}

/// macroquad's UI copies in each frame for as long as the keys are held, and keeps its last selection
/// for ever. Neither may undo what the game copies.
#[derive(Default)]
struct Chord {
    ui_has_copied: bool,
    /// For how many more frames without the keys the game's copy counts. The queue is given a key
    /// before macroquad is.
    game_has_copied: u8,
}

/// Hooks carry no data, so this is global. They stay in Xlib's chain for good.
static HOOKED: Mutex<Option<Arc<Hooked>>> = Mutex::new(None);
static NEXT_HOOK: OnceLock<Option<EventHook>> = OnceLock::new();

thread_local! {
    /// This is the main thread, and it is not inside `after_request`.
    static LISTENING: Cell<bool> = const { Cell::new(false) };
}

fn hooked() -> Option<Arc<Hooked>> {
    lock(&HOOKED).clone()
}

pub(super) struct Intercept {
    hooked: Arc<Hooked>,
}

impl Intercept {
    /// Call it after the input's hooks are in, which must see a message before it is taken out.
    pub fn install(x: Arc<Connection>, link: Arc<Link>) -> Intercept {
        let (xlib, display) = (&x.xlib, x.display);
        // SAFETY: the display is open, and the hooks have the signatures that Xlib expects. It is
        // locked so that no message is read before the replaced hook is known.
        unsafe {
            (xlib.XLockDisplay)(display);
            NEXT_HOOK.get_or_init(|| {
                if let Some(codes) = (xlib.XAddExtension)(display).as_ref() {
                    (xlib.XESetBeforeFlush)(display, codes.extension, Some(before_flush));
                }
                (xlib.XSetAfterFunction)(display, Some(after_request));
                (xlib.XESetWireToEvent)(display, xlib::ClientMessage, Some(on_message))
            });
            (xlib.XUnlockDisplay)(display);
        }
        let (copied, copying, chord, pasting, fullscreen) = Default::default();
        let hooked = Arc::new(Hooked { x, link, copied, copying, chord, pasting, fullscreen });
        *lock(&HOOKED) = Some(hooked.clone());
        LISTENING.set(true);
        Intercept { hooked }
    }

    pub fn clipboard(&self) -> Option<String> {
        self.hooked.adopt_copy();
        clipboard::get()
    }

    pub fn set_clipboard(&self, text: &str) {
        self.hooked.copied.store(false, SeqCst);
        self.hooked.copy_for_game(text);
    }

    /// macroquad's UI has just had its turn.
    pub fn begin_frame(&self) {
        let mut chord = lock(&self.hooked.chord);
        if !clipboard::ui_is_copying() {
            chord.ui_has_copied = false;
            chord.game_has_copied = chord.game_has_copied.saturating_sub(1);
        } else if chord.ui_has_copied || chord.game_has_copied > 0 {
            self.hooked.copied.store(false, SeqCst);
        } else if let Some(text) = self.hooked.take_copy() {
            chord.ui_has_copied = true;
            clipboard::set(&text);
        }
    }

    pub fn end_frame(&self) {
        // miniquad looks at `request_quit` only after an event. It ignores this one.
        if self.hooked.x.queued() == 0 {
            self.hooked.put_selection(xlib::SelectionClear, 0, 0);
        }
    }

    /// What macroquad's `set_fullscreen` has asked for since the last call.
    pub fn take_fullscreen(&self) -> Option<bool> {
        lock(&self.hooked.fullscreen).take()
    }

    /// Makes macroquad's `get_dropped_files` give these paths, one to a line, in the next frame.
    pub fn drop_files(&self, paths: &[u8]) {
        let property = self.hooked.link.atoms.XdndSelection;
        self.hooked.write(property, paths);
        self.hooked.put_selection(xlib::SelectionNotify, property, property);
    }
}

impl Drop for Intercept {
    fn drop(&mut self) {
        *lock(&HOOKED) = None;
        clipboard::hand_over();
    }
}

impl Hooked {
    /// What miniquad has been told to copy since the last call, unless that is empty.
    fn take_copy(&self) -> Option<String> {
        // While `copied` is set, miniquad is answered with its own text.
        let text = self.copied.load(SeqCst).then(clipboard_get)?;
        self.copied.store(false, SeqCst);
        text.filter(|text| !text.is_empty())
    }

    /// Carries out a copy that the game, or a library such as egui, has asked miniquad for.
    fn adopt_copy(&self) {
        if let Some(text) = self.take_copy() {
            self.copy_for_game(&text);
        }
    }

    fn copy_for_game(&self, text: &str) {
        lock(&self.chord).game_has_copied = 3;
        clipboard::set(text);
    }

    /// Whether `request` is one to take over. It notes what was asked.
    fn takes(&self, request: &[u8]) -> bool {
        let word = |at: usize| Some(u32::from_ne_bytes(*request.get(4 * at..)?.first_chunk()?));
        let atoms = &self.link.atoms;
        if word(1) != Some(self.x.window as u32) {
            return false;
        }
        match request[0] {
            xproto::SET_SELECTION_OWNER_REQUEST if word(2) == Some(atoms.CLIPBOARD) => {
                self.copied.store(true, SeqCst);
                self.copying.store(true, SeqCst);
            }
            xproto::CONVERT_SELECTION_REQUEST if word(2) == Some(atoms.CLIPBOARD) => {
                self.pasting.store(true, SeqCst);
            }
            // For full screen miniquad lowers and unmaps the window, and overwrites its state.
            xproto::CONFIGURE_WINDOW_REQUEST => {
                let stacking = u16::from(xproto::ConfigWindow::STACK_MODE).to_ne_bytes();
                return request.get(8..10) == Some(&stacking)
                    && word(3) == Some(xproto::StackMode::BELOW.into());
            }
            xproto::UNMAP_WINDOW_REQUEST => {}
            xproto::CHANGE_PROPERTY_REQUEST if word(2) == Some(atoms._NET_WM_STATE) => {
                *lock(&self.fullscreen) = Some(word(6) == Some(atoms._NET_WM_STATE_FULLSCREEN));
            }
            xproto::DESTROY_WINDOW_REQUEST => {
                hang_up::expect_destruction();
                return false;
            }
            _ => return false,
        }
        true
    }

    /// Puts the answer at the head of the queue, so that miniquad neither waits nor throws away the
    /// events before it.
    fn answer_paste(&self) {
        let atoms = &self.link.atoms;
        if self.copied.load(SeqCst) {
            self.put_selection(xlib::SelectionNotify, atoms.CLIPBOARD, atoms.XSEL_DATA);
            let window = self.x.window;
            self.x.put_back(XEvent::from(xlib::XSelectionRequestEvent {
                type_: xlib::SelectionRequest,
                serial: 0,
                send_event: xlib::False,
                display: self.x.display,
                owner: window,
                requestor: window,
                selection: 0,
                target: atoms.UTF8_STRING.into(),
                property: atoms.XSEL_DATA.into(),
                time: xlib::CurrentTime,
            }));
        } else {
            let text =
                clipboard::get().inspect(|text| self.write(atoms.XSEL_DATA, text.as_bytes()));
            let property = text.map_or(x11rb::NONE, |_| atoms.XSEL_DATA);
            self.put_selection(xlib::SelectionNotify, atoms.CLIPBOARD, property);
        }
    }

    fn put_selection(&self, kind: c_int, selection: Atom, property: Atom) {
        self.x.put_back(XEvent::from(xlib::XSelectionEvent {
            type_: kind,
            serial: 0,
            send_event: xlib::False,
            display: self.x.display,
            requestor: self.x.window,
            selection: selection.into(),
            target: self.link.atoms.UTF8_STRING.into(),
            property: property.into(),
            time: xlib::CurrentTime,
        }));
    }

    /// Sets a property of the window, on the connection that miniquad will read it from.
    fn write(&self, property: Atom, bytes: &[u8]) {
        let (x, kind) = (&self.x, self.link.atoms.UTF8_STRING.into());
        let pieces = bytes.chunks(PIECE).map(|piece| (xlib::PropModeAppend, piece));
        for (mode, piece) in [(xlib::PropModeReplace, &bytes[..0])].into_iter().chain(pieces) {
            let (start, length) = (piece.as_ptr(), piece.len() as c_int);
            // SAFETY: the display is open, and Xlib copies `length` bytes from `start`.
            unsafe {
                (x.xlib.XChangeProperty)(
                    x.display,
                    x.window,
                    property.into(),
                    kind,
                    8,
                    mode,
                    start,
                    length,
                )
            };
        }
    }
}

unsafe extern "C" fn before_flush(
    _: *mut Display,
    _: *mut XExtCodes,
    data: *const c_char,
    length: c_long,
) {
    let Some(hooked) = hooked().filter(|_| (1..=LONGEST_FLUSH).contains(&length)) else { return };
    let (mut start, mut left) = (data.cast::<u8>(), length as usize);
    loop {
        // SAFETY: Xlib passes `length` bytes that it is about to write, with the display locked.
        let bytes = unsafe { std::slice::from_raw_parts(start, left) };
        let taken = requests(bytes).find(|(_, request)| hooked.takes(request));
        let Some((at, length)) = taken.map(|(at, request)| (at, request.len())) else { return };
        // SAFETY: in bounds, and a request on our window lies in Xlib's own buffer, which is writable.
        unsafe {
            *start.add(at).cast_mut() = NO_OPERATION;
            (start, left) = (start.add(at + length), left - at - length);
        }
    }
}

/// Xlib calls this after it has buffered a request, with the display unlocked. It is the only moment
/// between miniquad's asking for the clipboard and its waiting.
unsafe extern "C" fn after_request(_: *mut Display) -> c_int {
    if LISTENING.replace(false) {
        if let Some(hooked) = hooked() {
            if !hang_up::display_is_lost() {
                hooked.x.flush();
            }
            if hooked.pasting.swap(false, SeqCst) {
                hooked.answer_paste();
            }
            // miniquad gives the text out only after this call. A coroutine runs when the game has
            // drawn its frame, before macroquad's UI can overwrite it.
            if hooked.copying.swap(false, SeqCst) {
                start_coroutine(async {
                    self::hooked().inspect(|hooked| hooked.adopt_copy());
                });
            }
        }
        LISTENING.set(true);
    }
    0
}

unsafe extern "C" fn on_message(
    display: *mut Display,
    event: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: a wire event is 32 bytes.
    let bytes = unsafe { *wire.cast::<[u8; 32]>() };
    let mut is_close = false;
    if let (Some(hooked), Ok((message, _))) = (hooked(), ClientMessageEvent::try_parse(&bytes)) {
        let (link, kind, data) = (&hooked.link, message.type_, message.data.as_data32());
        let atoms = &link.atoms;
        if [atoms.XdndEnter, atoms.XdndPosition, atoms.XdndLeave, atoms.XdndDrop].contains(&kind) {
            let _ = link.tell(link.mailbox, kind, data);
            return 0;
        }
        is_close = kind == atoms.WM_PROTOCOLS && data[0] == atoms.WM_DELETE_WINDOW;
    }
    let next = NEXT_HOOK.get().copied().flatten();
    // SAFETY: these are the arguments that Xlib would have given the hook that we replaced.
    let kept = next.map_or(0, |next| unsafe { next(display, event, wire) });
    // The input's hook has reported it. From miniquad it would come again, as a `request_quit`.
    if is_close { 0 } else { kept }
}
