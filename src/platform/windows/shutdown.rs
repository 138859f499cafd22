//! Turns Ctrl+C, the closing of the console and the end of the session into `Close`.
//!
//! The system ends the process once it has its answer to the last two. So both are taken on other
//! threads, which never answer: the game saves, and ends the process itself.

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::core::{BOOL, w};

use super::message::Message;
use crate::event::Input;
use crate::event::port::Sink;
use crate::sync::lock;

static SINK: Mutex<Option<Arc<dyn Sink>>> = Mutex::new(None);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The system asks the newest console handler first. Ours is added before `main`, so that it comes
/// after any of the game's own.
#[used]
#[unsafe(link_section = ".CRT$XCU")]
static BEFORE_MAIN: extern "C" fn() = add_console_handler;

extern "C" fn add_console_handler() {
    // SAFETY: the handler has the right signature, and may run on any thread.
    unsafe { SetConsoleCtrlHandler(Some(console_event), 1) };
}

/// The queue gets `Close` for these while this lives.
pub(super) struct ShutdownWatch(());

impl ShutdownWatch {
    pub fn start(sink: Arc<dyn Sink>) -> ShutdownWatch {
        static THREAD: Once = Once::new();
        *lock(&SINK) = Some(sink);
        INTERRUPTED.store(false, Relaxed);
        THREAD.call_once(|| {
            let _ =
                std::thread::Builder::new().name("allegretto session".into()).spawn(watch_session);
        });
        ShutdownWatch(())
    }
}

impl Drop for ShutdownWatch {
    fn drop(&mut self) {
        *lock(&SINK) = None;
    }
}

/// False if no queue is there to be told.
fn close() -> bool {
    lock(&SINK).as_ref().map(|sink| sink.push(Input::Close)).is_some()
}

fn close_and_wait() {
    if close() {
        loop {
            std::thread::park();
        }
    }
}

/// False lets the system end the process.
extern "system" fn console_event(event: u32) -> BOOL {
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return (!INTERRUPTED.swap(true, Relaxed) && close()).into();
    }
    close_and_wait();
    0
}

/// Only a top-level window is told that the session ends, so this thread has one that never shows.
fn watch_session() {
    let name = w!("allegretto session");
    let class =
        WNDCLASSW { lpfnWndProc: Some(procedure), lpszClassName: name, ..WNDCLASSW::default() };
    let (none, mut message) = (null_mut(), MSG::default());
    // SAFETY: the name is static, the message has a place, and null stands for none.
    unsafe {
        RegisterClassW(&class);
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, none, none, none, null());
        while GetMessageW(&mut message, none, 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

extern "system" fn procedure(window: HWND, id: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    match id {
        WM_ENDSESSION if w != 0 => close_and_wait(),
        // `taskkill` sends it to every window, and the game may go on.
        WM_CLOSE => {}
        _ => return Message { id, w, l }.to_system(window),
    }
    0
}
