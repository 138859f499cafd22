//! A signal to end gives `Close`, so that the game can save. A second SIGTERM or SIGINT ends the
//! process.

use std::ffi::c_int;
use std::io::{PipeWriter, Read};
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use crate::event::Input;
use crate::event::port::Sink;
use crate::sync::lock;

/// `kill` or a logout, Ctrl+C in the terminal, and the closing of the terminal.
const SIGNALS: [c_int; 3] = [libc::SIGTERM, libc::SIGINT, libc::SIGHUP];

static SINK: Mutex<Option<Weak<dyn Sink>>> = Mutex::new(None);
/// A handler may take no lock, so it wakes a thread through this.
static PIPE: OnceLock<Option<PipeWriter>> = OnceLock::new();

/// Leaves alone each signal that the game handles or ignores.
pub(super) fn catch(sink: &Arc<dyn Sink>) {
    *lock(&SINK) = Some(Arc::downgrade(sink));
    if PIPE.get_or_init(|| start_thread().ok()).is_some() {
        replace_handlers(libc::SIG_DFL, our_handler());
    }
}

pub(super) fn release() {
    replace_handlers(our_handler(), libc::SIG_DFL);
}

fn start_thread() -> std::io::Result<PipeWriter> {
    let (mut reader, writer) = std::io::pipe()?;
    std::thread::Builder::new().name("allegretto-sig".into()).spawn(move || {
        while reader.read_exact(&mut [0]).is_ok() {
            if let Some(sink) = lock(&SINK).as_ref().and_then(Weak::upgrade) {
                sink.push(Input::Close);
            }
        }
    })?;
    Ok(writer)
}

fn our_handler() -> libc::sighandler_t {
    extern "C" fn on_signal(signal: c_int) {
        // A handler that the game has installed since may pass the signal on to this one.
        let is_ours = [libc::SIG_DFL, our_handler()].contains(&handler_of(signal));
        if let (true, Some(Some(pipe))) = (is_ours, PIPE.get()) {
            // SAFETY: `write` may be called in a handler, and the pipe is never closed.
            unsafe { libc::write(pipe.as_raw_fd(), [0u8].as_ptr().cast(), 1) };
        }
    }
    on_signal as extern "C" fn(c_int) as libc::sighandler_t
}

fn handler_of(signal: c_int) -> libc::sighandler_t {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new one the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction
    }
}

fn replace_handlers(old: libc::sighandler_t, new: libc::sighandler_t) {
    for signal in SIGNALS.into_iter().filter(|&signal| handler_of(signal) == old) {
        // A terminal that closes sends its signal twice: once by the shell, and once by the kernel.
        let once = if signal == libc::SIGHUP { 0 } else { libc::SA_RESETHAND };
        // SAFETY: all zeroes is a valid `sigaction`, and `new` is the default or a handler that does
        // only what a handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) = (new, once | libc::SA_RESTART);
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}
