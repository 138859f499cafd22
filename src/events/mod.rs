//! The handle that joins the queue and the platform.

mod control;
mod devices;
mod display;
mod layers;
mod reading;
mod simulated;
mod timers;

use std::sync::Arc;

pub use simulated::VirtualClock;
pub use timers::Clock;

use crate::event::port::Sink;
use crate::platform::{self, Backend, Pads, SystemBell};
use crate::queue::{Host, Pacer, Queue};
use crate::timer::Watch;
use crate::{Error, PointerMode, Timer};

/// The queue of a game: every tick and input in the order it happened, and the input state as of
/// the event last taken. `U` is the type of the game's own events.
///
/// [`run`](crate::run()) hands a game one for its window. It stays on the thread that made it;
/// other threads use a [`Sender`](crate::Sender), an [`Injector`](crate::Injector) or a [`Timer`].
pub struct Events<U = ()> {
    /// First, so that its threads end before the queue they feed.
    screen: Option<Screen>,
    queue: Queue<U>,
    clock: Timer,
    bell: Arc<SystemBell>,
    virtual_clock: Option<VirtualClock>,
    pointer_mode: PointerMode,
    /// The clipboard of a queue with no window.
    clipboard: Option<String>,
}

/// What only a queue that gives `Redraw` has.
struct Screen {
    backend: Box<dyn Backend>,
    /// `None` for a simulated display, which has no macroquad behind it.
    pads: Option<Pads>,
    pacer: Pacer,
    /// The game has been given a `Redraw`, and its frame has not been shown.
    drawn: bool,
    /// `poll` has run dry, after which a macroquad loop shows its frame.
    between_frames: bool,
    continuous: bool,
}

impl Screen {
    fn new(backend: Box<dyn Backend>, pads: Option<Pads>) -> Screen {
        let pacer = Pacer::new();
        let mut screen =
            Screen { backend, pads, pacer, drawn: false, between_frames: false, continuous: false };
        screen.begin_frame();
        screen
    }

    fn is_real(&self) -> bool {
        self.pads.is_some() && !platform::display_is_lost()
    }
}

impl<U> Events<U> {
    fn new(watch: Watch) -> Events<U> {
        let bell = Arc::new(SystemBell::new());
        let queue = Queue::new(Host {
            watch,
            loop_bell: bell.clone(),
            timer_bell: Box::new(SystemBell::new()),
        });
        Events {
            screen: None,
            clock: Timer::clock(queue.live.timers().clone()),
            queue,
            bell,
            virtual_clock: None,
            pointer_mode: PointerMode::Free,
            clipboard: None,
        }
    }

    /// A queue with no window, in real time: timers, user events and injected input, and never a
    /// `Redraw`. Wait on it with [`block_on`](crate::block_on).
    pub fn headless() -> Events<U> {
        Events::new(Watch::real(platform::monotonic_nanos))
    }

    /// The queue of a window that macroquad has opened, for a game that keeps its own frame loop
    /// and calls [`poll`](Self::poll). Call it inside that loop's `async` function. From then on,
    /// closing the window only gives [`Event::Close`](crate::Event::Close).
    ///
    /// It fails if the window already has a queue.
    pub fn attach() -> Result<Events<U>, Error> {
        Events::in_window(false)
    }

    pub(crate) fn in_window(portable: bool) -> Result<Events<U>, Error> {
        let mut events = Events::headless();
        let sink: Arc<dyn Sink> = events.injector().0;
        let backend =
            platform::attach(sink.clone(), events.bell.clone(), portable).map_err(Error::Window)?;
        events.set_screen(backend, Some(Pads::start(sink)));
        Ok(events)
    }

    fn set_screen(&mut self, backend: Box<dyn Backend>, pads: Option<Pads>) {
        // The size that a window starts with is no event.
        let size = crate::Event::Resize(backend.size());
        self.queue.state.apply(&size);
        self.queue.live.cleaner.state.apply(&size);
        self.screen = Some(Screen::new(backend, pads));
    }
}
