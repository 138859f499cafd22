//! Running a game's loop, in a window or without one.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::Thread;

use crate::{Error, Events, GameResult, Window, WindowState, platform};

/// Opens `window` and runs `game` in it, until `game` returns.
///
/// Call it once, on the main thread. In a browser it returns at once while the game goes on, and an
/// error of the game's goes to the console.
///
/// On Linux it opens an X11 window, through XWayland on a Wayland desktop, and a Wayland one only if
/// there is no X server. A signal to end, such as Ctrl+C in the terminal, gives
/// [`Event::Close`](crate::Event::Close).
pub fn run(
    window: Window,
    game: impl AsyncFnOnce(Events) -> GameResult + 'static,
) -> Result<(), Error> {
    run_with(window, game)
}

/// As [`run`], for a game that sends itself events of type `U`.
///
/// ```no_run
/// use allegretto::prelude::*;
///
/// fn main() -> Result<(), allegretto::Error> {
///     allegretto::run_with::<String>(Window::new("loader", 640, 480), async |mut events| {
///         let sender = events.sender();
///         std::thread::spawn(move || sender.send("level 1".to_owned()));
///         loop {
///             match events.next().await {
///                 Event::User(level) => println!("loaded {level}"),
///                 Event::Close => return Ok(()),
///                 _ => {}
///             }
///         }
///     })
/// }
/// ```
pub fn run_with<U: 'static>(
    window: Window,
    game: impl AsyncFnOnce(Events<U>) -> GameResult + 'static,
) -> Result<(), Error> {
    window.check().map_err(Error::Window).inspect_err(|error| platform::report(error))?;
    let Window { conf, portable } = window;
    let (title, fullscreen) =
        (conf.miniquad_conf.window_title.clone(), conf.miniquad_conf.fullscreen);
    let is_fixed = !conf.miniquad_conf.window_resizable;
    let state = WindowState { title, fullscreen, ..WindowState::default() };
    let failure = Rc::new(Cell::new(None));
    let report = Rc::downgrade(&failure);
    // Boxed, since a debug build copies a future at each call, and Windows or a browser gives the
    // stack only 1 MiB.
    let main = Box::pin(async move {
        let result = match Events::in_window(portable, state) {
            Ok(mut events) => {
                // A desktop may have refused miniquad, since the window's size is fixed.
                if fullscreen && is_fixed {
                    events.set_fullscreen(true);
                }
                Error::of_game(Box::pin(game(events)).await)
            }
            Err(error) => Err(error),
        };
        match (result, report.upgrade()) {
            (Ok(()), _) => {}
            (Err(error), Some(failure)) => failure.set(Some(error)),
            (Err(error), None) => platform::report(&error),
        }
    });
    platform::launch(conf, main).map_err(Error::Window)?;
    let lost = platform::display_is_lost().then_some(Error::DisplayLost);
    failure.take().or(lost).map_or(Ok(()), Err)
}

/// Runs a future to its end on this thread: a whole loop over [`Events::headless`], or one wait.
///
/// ```
/// use allegretto::{block_on, prelude::*};
///
/// let mut events: Events = Events::headless();
/// events.clock().start(Rate::hz(1000)?);
/// assert!(matches!(block_on(events.next()), Event::Tick(_)));
/// # Ok::<(), allegretto::RateError>(())
/// ```
pub fn block_on<F: Future>(future: F) -> F::Output {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let mut future = std::pin::pin!(future);
    // The queue waits inside its poll, so only other futures ever need a real waker.
    let mut waker = None;
    loop {
        let mut context = Context::from_waker(waker.as_ref().unwrap_or(Waker::noop()));
        match future.as_mut().poll(&mut context) {
            Poll::Ready(output) => return output,
            Poll::Pending if waker.is_some() => std::thread::park(),
            Poll::Pending => waker = Some(Waker::from(Arc::new(Unpark(std::thread::current())))),
        }
    }
}
