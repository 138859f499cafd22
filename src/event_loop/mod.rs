//! The handle that joins the queue and the platform.

mod clipboard;
mod control;
mod devices;
mod frames;
mod layers;
mod pacer;
mod pointer;
mod reading;
mod screen;
mod simulated;
mod timers;
mod upkeep;
mod window;

use std::sync::Arc;

pub use frames::FrameTiming;
pub use simulated::VirtualClock;
pub use timers::Clock;

use crate::event::port::Sink;
use crate::platform::{self, Backend, Gamepads, SystemParker};
use crate::queue::{Live, Queue};
use crate::timer::TimeSource;
use crate::{Error, Event, PointerMode, Step, Time, Timer, WindowState};
use screen::Screen;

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
    parker: Arc<SystemParker>,
    virtual_clock: Option<VirtualClock>,
    pointer_mode: PointerMode,
    /// What the game has asked of the window.
    window: WindowState,
    /// The clipboard of a queue with no window.
    clipboard: Option<String>,
}

impl<U> std::fmt::Debug for Events<U> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Events")
            .field("backend", &self.backend())
            .field("time", &self.time())
            .field("clock", &self.clock)
            .field("playing", &self.is_playing())
            .finish_non_exhaustive()
    }
}

impl<U> Events<U> {
    fn new(time_source: TimeSource) -> Events<U> {
        let parker = Arc::new(SystemParker::new());
        let queue =
            Queue::new(Live::new(time_source, parker.clone(), Box::new(SystemParker::new())));
        Events {
            screen: None,
            clock: Timer::clock(queue.live.timers().clone()),
            queue,
            parker,
            virtual_clock: None,
            pointer_mode: PointerMode::Free,
            window: WindowState::default(),
            clipboard: None,
        }
    }

    /// A queue with no window, in real time: timers, user events and injected input, and never a
    /// `Redraw`. Wait on it with [`block_on`](crate::block_on).
    pub fn headless() -> Events<U> {
        Events::new(TimeSource::real(platform::monotonic_nanos))
    }

    /// The queue of a window that macroquad has opened, for a game that keeps its own frame loop
    /// and calls [`poll`](Self::poll). Call it inside that loop's `async` function. From then on,
    /// closing the window only gives [`Event::Close`](crate::Event::Close).
    ///
    /// It fails if the window already has a queue.
    pub fn attach() -> Result<Events<U>, Error> {
        Events::in_window(false, WindowState::default())
    }

    pub(crate) fn in_window(portable: bool, window: WindowState) -> Result<Events<U>, Error> {
        let mut events = Events { window, ..Events::headless() };
        let sink: Arc<dyn Sink> = events.injector().0;
        let backend = platform::attach(sink.clone(), events.parker.clone(), portable)
            .map_err(Error::Window)?;
        if backend.touch_is_mouse() {
            events.queue.live.let_finger_drive_pointer();
        }
        let screen = events.set_screen(backend, macroquad::window::screen_dpi_scale());
        screen.gamepads = Some(Gamepads::start(sink));
        Ok(events)
    }

    fn set_screen(&mut self, backend: Box<dyn Backend>, scale: f32) -> &mut Screen {
        // What a window starts with is no event.
        for fact in [Event::Resize(backend.size()), Event::Rescale(scale)] {
            self.queue.state.step(Step::Event(Time::ZERO, fact));
            self.queue.live.assume(&fact);
        }
        let live = &self.queue.live;
        self.screen.insert(Screen::new(backend, live.exposure(), live.timers().clone()))
    }
}
