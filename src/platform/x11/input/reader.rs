//! The thread that makes Xlib read as soon as the server writes, and what it shares with the loop.

use std::sync::atomic::{AtomicBool, Ordering::*};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::context::Context;
use super::deferred::BEHIND;
use super::inbox::{Batch, Inbox};
use super::translate::Translator;
use super::{hooks, keep_grab};
use crate::event::Time;
use crate::event::port::Sink;
use crate::platform::linux::wait::{EventFd, GONE, Gate, poll};
use crate::platform::pointer::ClientArea;
use crate::platform::x11::connection::Connection;
use crate::platform::x11::hang_up;
use crate::sync::lock;

/// With this many events in Xlib's queue a frame is asked for, to empty it.
const WANT_FRAME: usize = 1024;
/// With this many we stop reading until there has been one. The server keeps the rest.
const STOP_READING: usize = 65_536;

pub(super) struct Shared {
    pub x: Arc<Connection>,
    pub sink: Arc<dyn Sink>,
    inbox: Arc<Inbox>,
    /// With the buffer that it swaps for the inbox's.
    translator: Mutex<(Translator, Batch)>,
    /// When the reader is to wake the translator.
    deadline: Mutex<Option<Instant>>,
    /// The display is closing: make no more calls.
    closed: AtomicBool,
    socket: std::ffi::c_int,
    /// The reader's view of the socket.
    gate: Gate,
    reader_parker: EventFd,
}

static READER: Mutex<Option<(Arc<Shared>, JoinHandle<()>)>> = Mutex::new(None);

/// Ends the reader and all use of the display. Call it on the main thread.
pub(super) fn stop() {
    let reader = lock(&READER).take();
    if let Some((shared, thread)) = reader {
        shared.closed.store(true, SeqCst);
        shared.reader_parker.unpark();
        let _ = thread.join();
    }
    hooks::disconnect();
}

impl Shared {
    pub fn start(x: Connection, sink: Arc<dyn Sink>, scale: f32) -> Option<Arc<Shared>> {
        let (socket, x) = (x.socket(), Arc::new(x));
        let (gate, reader_parker) = (Gate::new(socket)?, EventFd::new()?);
        let inbox = Arc::new(Inbox::new(sink.clone(), WANT_FRAME));
        let mut translator = Translator::new(Context {
            x: x.clone(),
            inbox: inbox.clone(),
            time: Time::ZERO,
            area: ClientArea { size: (0, 0), scale },
            focused: false,
            frame_asked: false,
            behind: false,
        })?;
        hooks::connect(&x, inbox.clone(), stop);
        translator.catch_up();
        let translator = Mutex::new((translator, Vec::with_capacity(WANT_FRAME)));
        let shared = Arc::new(Shared {
            x,
            sink,
            inbox,
            translator,
            deadline: Mutex::new(None),
            closed: false.into(),
            socket,
            gate,
            reader_parker,
        });
        let reader = shared.clone();
        let thread =
            std::thread::Builder::new().name("allegretto-x11".into()).spawn(move || reader.run());
        let thread = thread.inspect_err(|_| hooks::disconnect()).ok()?;
        *lock(&READER) = Some((shared.clone(), thread));
        Some(shared)
    }

    fn is_closed(&self) -> bool {
        self.closed.load(SeqCst) || hang_up::happened()
    }

    fn run(&self) {
        while !self.is_closed() {
            let backlog = self.inbox.backlog.load(SeqCst);
            let timeout =
                lock(&self.deadline).map(|at| at.saturating_duration_since(Instant::now()));
            let sockets = if backlog < STOP_READING { self.gate.fd() } else { -1 };
            if self.reader_parker.wait_beside(sockets, timeout) != 0 {
                self.read();
                self.give_way(backlog);
            }
            self.translate(Translator::wake);
        }
    }

    /// While another thread waits for a reply, Xlib leaves the socket to it, and we would spin.
    fn give_way(&self, backlog_before: usize) {
        let found_nothing = self.inbox.backlog.load(SeqCst) == backlog_before;
        if found_nothing && poll([self.socket], Some(Duration::ZERO)) != [0] {
            std::thread::sleep(Duration::from_micros(100));
            // That thread may have read events too, which wakes nobody.
            self.read();
        }
    }

    /// Has the reader wake the translator when `socket` can be read, until that is closed.
    pub fn watch(&self, socket: std::ffi::c_int) {
        let mut event = libc::epoll_event { events: libc::EPOLLIN as u32, u64: 0 };
        // SAFETY: the event is valid for the call.
        unsafe { libc::epoll_ctl(self.gate.fd(), libc::EPOLL_CTL_ADD, socket, &mut event) };
    }

    /// No hook can keep XInput's events out of Xlib's queue, where relative mode puts three for each
    /// report of the mouse. So they are taken out again while a frame drags on.
    fn shed_backlog(&self) {
        let in_frame = || keep_grab::IN_FRAME.load(SeqCst);
        let worth_it = BEHIND.max(self.inbox.backlog.load(Relaxed) / 2);
        if self.inbox.xinput_backlog.load(Relaxed) >= worth_it && in_frame() {
            self.x.discard_xinput_events(in_frame);
            self.inbox.xinput_backlog.store(0, Relaxed);
            self.inbox.backlog.store(self.x.queued(), SeqCst);
        }
    }

    /// The loop's sleep, which input ends.
    pub fn sleep(&self, parker: &EventFd, timeout: Option<Duration>) {
        // The graphics driver reads the socket too, and what it has read wakes nobody.
        self.read();
        if self.is_closed() {
            let grace = hang_up::enforce_grace(&self.x);
            parker.wait_beside(-1, timeout.into_iter().chain(grace).min());
            return;
        }
        self.gate.set_open(false);
        let server = parker.wait_beside(self.socket, timeout);
        if server != 0 {
            self.read_after(server);
        }
        self.gate.set_open(true);
    }

    /// Reads and translates all that has arrived.
    fn read(&self) {
        if !self.is_closed() {
            self.read_after(poll([self.socket], Some(Duration::ZERO))[0]);
        }
    }

    fn read_after(&self, server: i16) {
        if server & GONE != 0 {
            hang_up::announce();
        }
        if !self.is_closed() {
            self.x.flush();
            self.pump();
        }
    }

    /// Translates what is in the inbox.
    #[inline]
    pub fn pump(&self) {
        if self.inbox.is_pending() {
            self.translate(|_| {});
        }
    }

    /// Translates what is in the inbox, with `f` in between. `None` once the display is closed.
    pub fn translate<R>(&self, f: impl FnOnce(&mut Translator) -> R) -> Option<R> {
        let (translator, batch) = &mut *lock(&self.translator);
        if self.is_closed() {
            return None;
        }
        self.drain(translator, batch);
        let result = f(translator);
        self.drain(translator, batch);
        let deadline = translator.deadline();
        if std::mem::replace(&mut *lock(&self.deadline), deadline) != deadline && deadline.is_some()
        {
            self.reader_parker.unpark();
        }
        Some(result)
    }

    /// The translator's own requests read events too, hence the loop.
    fn drain(&self, translator: &mut Translator, batch: &mut Batch) {
        while self.inbox.is_pending() {
            let backlog = self.inbox.backlog.load(Relaxed);
            translator.cx.behind |= backlog >= BEHIND;
            self.shed_backlog();
            self.inbox.take(batch);
            translator.translate(batch);
            batch.clear();
            batch.shrink_to(BEHIND);
            if backlog >= WANT_FRAME {
                translator.cx.ask_for_frame();
            }
        }
    }

    /// Notes what miniquad has taken from Xlib's queue, and says whether that changed what it knows.
    pub fn frame_began(&self) -> bool {
        if self.is_closed() {
            return false;
        }
        // Counted, because a game may poll many times with no frame in between.
        let queued = self.x.queued();
        self.inbox.xinput_backlog.fetch_min(queued, Relaxed);
        keep_grab::IN_FRAME.store(true, SeqCst);
        let mut deferred = lock(&self.inbox.deferred);
        if self.inbox.backlog.swap(queued, SeqCst) >= STOP_READING {
            self.reader_parker.unpark();
        }
        let events = deferred.release(queued);
        let owed = !events.is_empty() || deferred.has_keys();
        drop(deferred);
        events.into_iter().rev().for_each(|event| self.x.put_back(event));
        let mut translator = lock(&self.translator);
        (translator.0.cx.frame_asked, translator.0.cx.behind) = (false, queued >= BEHIND);
        drop(translator);
        let matters = self.inbox.matters.swap(false, Relaxed) || owed;
        // What came just after miniquad looked is for it to see in the next frame.
        if matters && self.x.queued() > 0 {
            self.inbox.matters.store(true, Relaxed);
        }
        matters
    }
}
