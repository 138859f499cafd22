//! Running a game's future against a virtual clock.

use std::cell::Cell;
use std::fmt::Debug;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::{Event, Events, Injector, Input, RawEvent, Sender, Size, Step, Time, VirtualClock};

/// How much virtual time a game gets to start its clock, or to return once it is closed.
const PATIENCE: Duration = Duration::from_secs(60);

/// A game on a virtual clock, in a 640×480 window that does not exist. `T` is what the game
/// returns, and `U` the type of its own events.
///
/// Input takes no time, and passes through the same cleaning as a real device's. The game may
/// return in the middle of a step, which ends that step.
///
/// # Panics
///
/// A step panics, with what the game returned, if the game had returned before it.
pub struct Script<'a, T, U = ()> {
    game: Pin<Box<dyn Future<Output = T> + 'a>>,
    output: Option<T>,
    clock: VirtualClock,
    injector: Injector,
    sender: Sender<U>,
    /// How many more ticks the game is to take before time stands still.
    ticks_left: Rc<Cell<u64>>,
}

impl<T: Debug, U> std::fmt::Debug for Script<'_, T, U> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Script")
            .field("clock", &self.clock)
            .field("output", &self.output)
            .finish_non_exhaustive()
    }
}

impl<'a, T: Debug> Script<'a, T> {
    /// Starts `game`, and runs it until it first waits.
    pub fn new(game: impl AsyncFnOnce(Events) -> T + 'a) -> Self {
        Script::with_user_events(game)
    }
}

impl<'a, T: Debug, U: 'a> Script<'a, T, U> {
    /// As [`new`](Script::new), for a game that has events of its own.
    pub fn with_user_events(game: impl AsyncFnOnce(Events<U>) -> T + 'a) -> Self {
        let (mut events, clock) = Events::simulated();
        // The size that a window starts with is no event.
        let size = Input::Resize(Size { width: 640.0, height: 480.0 });
        events.inject(size).expect("a new queue has room");
        events.drop_next();

        let ticks_left = Rc::new(Cell::new(0));
        let (left, brake) = (ticks_left.clone(), clock.clone());
        events.observe(move |step| {
            if matches!(step, Step::Event(_, Event::Tick(_))) && left.get() > 0 {
                left.set(left.get() - 1);
                if left.get() == 0 {
                    brake.hold_at(brake.now());
                }
            }
            true
        });
        let (injector, sender) = (events.injector(), events.sender());
        let game = Box::pin(async move { game(events).await });
        let mut script = Script { game, output: None, clock, injector, sender, ticks_left };
        script.run_until(Time::ZERO);
        script
    }

    /// Lets `duration` pass, with every tick and timer in it.
    #[track_caller]
    pub fn wait(&mut self, duration: Duration) -> &mut Self {
        self.expect_running();
        let end = self.now() + duration;
        self.run_until(end);
        // A game that awaits something other than its queue has not moved the clock.
        if self.is_running() {
            self.clock.advance(end - self.now());
        }
        self
    }

    /// As [`wait`](Self::wait), in milliseconds.
    #[track_caller]
    pub fn wait_ms(&mut self, milliseconds: u64) -> &mut Self {
        self.wait(Duration::from_millis(milliseconds))
    }

    /// Runs until the game has handled `count` more ticks. Input that follows counts for the next.
    ///
    /// # Panics
    ///
    /// If the logic clock stands for a minute of virtual time.
    #[track_caller]
    pub fn ticks(&mut self, count: u64) -> &mut Self {
        self.expect_running();
        self.ticks_left.set(count);
        while self.ticks_left.get() > 0 && self.is_running() {
            let left = self.ticks_left.get();
            let next = self.clock.next_tick().unwrap_or_default();
            self.run_until(next.max(self.now() + PATIENCE));
            let stands = self.ticks_left.get() == left && self.is_running();
            assert!(!stands, "{left} of {count} ticks did not come: the game's clock stands");
        }
        self
    }

    /// Freezes the game for `duration`, as a slow frame would. It then catches up, or skips ticks.
    #[track_caller]
    pub fn stall(&mut self, duration: Duration) -> &mut Self {
        self.expect_running();
        self.clock.advance(duration);
        self.run_until(self.now())
    }

    /// Has a device report `input`: anything for which there is no step of its own.
    #[track_caller]
    pub fn input(&mut self, input: impl Into<RawEvent>) -> &mut Self {
        self.inputs([input])
    }

    /// Has devices report all of `inputs` before the game sees the first.
    #[track_caller]
    pub fn inputs(&mut self, inputs: impl IntoIterator<Item = impl Into<RawEvent>>) -> &mut Self {
        self.expect_running();
        for input in inputs {
            if let Err(error) = self.injector.inject(input) {
                panic!("cannot give the game its input: {error}");
            }
        }
        self.run_until(self.now())
    }

    /// Sends an [`Event::User`].
    #[track_caller]
    pub fn send(&mut self, event: U) -> &mut Self {
        self.expect_running();
        if let Err(error) = self.sender.send(event) {
            panic!("cannot send the game its event: {error}");
        }
        self.run_until(self.now())
    }

    /// The time on the virtual clock, which starts at zero.
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Whether the game has yet to return.
    pub fn is_running(&self) -> bool {
        self.output.is_none()
    }

    /// Closes the window, unless the game has returned already, and gives what it returned. That
    /// also ends its borrows, so state that it had by `&mut` can be checked.
    ///
    /// # Panics
    ///
    /// If the game goes on for a minute of virtual time. Drop the script to end such a game.
    #[track_caller]
    pub fn finish(mut self) -> T {
        if self.is_running() && self.input(Input::Close).is_running() {
            self.wait(PATIENCE);
        }
        self.output.expect("the game did not return after Event::Close")
    }

    #[track_caller]
    fn expect_running(&self) {
        if let Some(output) = &self.output {
            panic!("the game has already returned {output:?}");
        }
    }

    fn run_until(&mut self, limit: Time) -> &mut Self {
        self.clock.hold_at(limit);
        let mut context = Context::from_waker(Waker::noop());
        if let Poll::Ready(output) = self.game.as_mut().poll(&mut context) {
            self.output = Some(output);
        }
        self
    }
}
