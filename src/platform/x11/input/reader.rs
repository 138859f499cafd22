//! The thread that makes Xlib read as soon as the server writes, and what it shares with the loop.

use std::sync::atomic::{AtomicBool, Ordering::*};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use super::hooks::{self, Staging, Wire};
use super::translate::Translator;
use super::withheld::BEHIND;
use crate::event::Time;
use crate::event::port::Sink;
use crate::platform::x11::connection::Connection;
use crate::platform::x11::hang_up;
use crate::platform::x11::wait::{EventFd, GONE, Gate, poll};
use crate::sync::lock;

/// With this many events in Xlib's queue a frame is asked for, to empty it.
const WANT_FRAME: usize = 1024;
/// With this many we stop reading until there has been one. The server keeps the rest.
const STOP_READING: usize = 65_536;

pub(super) struct Shared {
    pub x: Arc<Connection>,
    pub sink: Arc<dyn Sink>,
    staging: Arc<Staging>,
    /// With the buffer that it swaps for the staged events.
    translator: Mutex<(Translator, Vec<(Time, Wire)>)>,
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
        let staging = Arc::new(Staging {
            sink: sink.clone(),
            wires: Mutex::new(Vec::with_capacity(WANT_FRAME)),
            pending: false.into(),
            unframed: 0.into(),
            matters: false.into(),
            withheld: Mutex::default(),
        });
        let mut translator = Translator::new(x.clone(), sink.clone(), scale)?;
        hooks::install(&x, staging.clone());
        translator.catch_up();
        let translator = Mutex::new((translator, Vec::with_capacity(WANT_FRAME)));
        let shared = Arc::new(Shared {
            x,
            sink,
            staging,
            translator,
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
            let reading = self.staging.unframed.load(SeqCst) < STOP_READING;
            if self.reader_parker.wait_beside(if reading { self.gate.fd() } else { -1 }, None) != 0
            {
                self.read();
            }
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

    /// Translates what is staged.
    #[inline]
    pub fn pump(&self) {
        if self.staging.pending.load(Acquire) {
            self.translate(|_| {});
        }
    }

    /// Translates what is staged, with `f` in between. `None` once the display is closed.
    pub fn translate<R>(&self, f: impl FnOnce(&mut Translator) -> R) -> Option<R> {
        let (translator, batch) = &mut *lock(&self.translator);
        if self.is_closed() {
            return None;
        }
        self.drain(translator, batch);
        let result = f(translator);
        self.drain(translator, batch);
        Some(result)
    }

    /// The translator's own requests read events too, hence the loop.
    fn drain(&self, translator: &mut Translator, batch: &mut Vec<(Time, Wire)>) {
        while self.staging.pending.load(Acquire) {
            let mut wires = lock(&self.staging.wires);
            self.staging.pending.store(!wires.is_empty(), Release);
            std::mem::swap(&mut *wires, batch);
            drop(wires);
            let unframed = self.staging.unframed.load(Relaxed);
            translator.behind = unframed >= BEHIND;
            translator.translate(batch);
            batch.clear();
            if unframed >= WANT_FRAME {
                translator.ask_for_frame();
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
        let mut withheld = lock(&self.staging.withheld);
        if self.staging.unframed.swap(queued, SeqCst) >= STOP_READING {
            self.reader_parker.unpark();
        }
        let events = withheld.release(queued);
        let owed = !events.is_empty() || withheld.has_keys();
        drop(withheld);
        events.into_iter().rev().for_each(|event| self.x.put_back(event));
        lock(&self.translator).0.frame_asked = false;
        let matters = self.staging.matters.swap(false, Relaxed) || owed;
        // What came just after miniquad looked is for it to see in the next frame.
        if matters && self.x.queued() > 0 {
            self.staging.matters.store(true, Relaxed);
        }
        matters
    }
}
