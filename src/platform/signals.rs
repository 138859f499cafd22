//! A signal to end gives `Close`, so that the game can save. A second SIGTERM or SIGINT ends the
//! process.

use std::ffi::c_int;
use std::io::{PipeWriter, Read};
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;

use crate::event::Input;
use crate::event::port::Sink;
use crate::sync::lock;

/// `kill` or a logout, Ctrl+C in the terminal, and the closing of the terminal.
const SIGNALS: [c_int; 3] = [libc::SIGTERM, libc::SIGINT, libc::SIGHUP];
/// Signals this close together are one request. `timeout` sends one to the process, and then
/// to the process's group.
const TOGETHER: Duration = Duration::from_millis(50);

static SINK: Mutex<Option<Weak<dyn Sink>>> = Mutex::new(None);
/// A handler may take no lock, so it wakes a thread through this.
static PIPE: OnceLock<Option<PipeWriter>> = OnceLock::new();

/// Leaves alone each signal that the game handles or ignores.
pub(super) fn catch(sink: &Arc<dyn Sink>) {
    *lock(&SINK) = Some(Arc::downgrade(sink));
    if PIPE.get_or_init(|| start_thread().ok()).is_some() {
        SIGNALS
            .into_iter()
            .for_each(|signal| replace_handler(signal, libc::SIG_DFL, our_handler()));
    }
}

pub(super) fn release() {
    SIGNALS.into_iter().for_each(restore_default);
}

fn restore_default(signal: c_int) {
    replace_handler(signal, our_handler(), libc::SIG_DFL);
}

fn start_thread() -> std::io::Result<PipeWriter> {
    let (mut reader, writer) = std::io::pipe()?;
    std::thread::Builder::new().name("allegretto-sig".into()).spawn(move || {
        let mut signal = [0];
        while reader.read_exact(&mut signal).is_ok() {
            answer(signal[0].into());
        }
    })?;
    Ok(writer)
}

/// Gives `Close`, and lets a later signal of this kind end the process.
fn answer(signal: c_int) {
    let is_ours = || handler_of(signal) == our_handler();
    let close = || {
        if let Some(sink) = lock(&SINK).as_ref().and_then(Weak::upgrade) {
            sink.push(Input::Close);
        }
    };
    match signal {
        _ if !is_ours() => {}
        // A terminal that closes sends its signal twice, by the shell and by the kernel.
        libc::SIGHUP => close(),
        // Ctrl+C also ends whoever reads the game's output, so there is no time to lose.
        libc::SIGINT => {
            close();
            std::thread::sleep(TOGETHER);
            restore_default(signal);
        }
        // A program that sees the game refuse may send the next at once, so `Close` comes last.
        _ => {
            std::thread::sleep(TOGETHER);
            if !is_ours() {
                // SAFETY: it takes no pointer. The queue has gone, so the signal has its usual effect.
                unsafe { libc::raise(signal) };
            }
            restore_default(signal);
            close();
        }
    }
}

fn our_handler() -> libc::sighandler_t {
    extern "C" fn on_signal(signal: c_int) {
        // A handler that the game has installed since may pass the signal on to this one.
        if let (true, Some(Some(pipe))) = (handler_of(signal) == our_handler(), PIPE.get()) {
            // SAFETY: `write` may be called in a handler, and the pipe is never closed.
            unsafe { libc::write(pipe.as_raw_fd(), [signal as u8].as_ptr().cast(), 1) };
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

fn replace_handler(signal: c_int, old: libc::sighandler_t, new: libc::sighandler_t) {
    if handler_of(signal) == old {
        // SAFETY: all zeroes is a valid `sigaction`, and `new` is the default or a handler that does
        // only what a handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) = (new, libc::SA_RESTART);
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}
