//! Counts what Rust code takes from the heap, on all threads, once the queue is warm.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use allegretto::{FingerPhase, Point, block_on, prelude::*};

use crate::figure;
use crate::timers::start_mixed;

static COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// macroquad's frame allocates on its own account.
    static IN_FRAME: Cell<bool> = const { Cell::new(false) };
}

struct Counter;

fn count_one() {
    if COUNTING.load(Relaxed) && !IN_FRAME.get() {
        ALLOCATIONS.fetch_add(1, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator as it came, and counting does not allocate.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_one();
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count_one();
        // SAFETY: as in `alloc`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static HEAP: Counter = Counter;

fn report(events: u64) {
    COUNTING.store(false, Relaxed);
    figure("allocations", ALLOCATIONS.load(Relaxed) as f64);
    figure("events", events as f64);
}

/// Ticks, timers, user events and every device, for a second after one to warm up.
pub fn headless() -> GameResult {
    let mut events = Events::<u64>::headless();
    let sender = events.sender();
    let _timers = start_mixed(&events, 100);
    events.clock().start(Rate::hz(1000)?);
    let mut counted = 0;
    loop {
        let event = block_on(events.next());
        counted += u64::from(COUNTING.load(Relaxed));
        let Event::Tick(tick) = event else { continue };
        if tick.count > 2000 {
            report(counted);
            return Ok(());
        }
        COUNTING.store(tick.count > 1000, Relaxed);
        sender.send(tick.count)?;
        for (down, phase) in [(true, FingerPhase::Begin), (false, FingerPhase::End)] {
            let at = Point { x: f32::from(down), y: 0.0 };
            events.inject(Input::key(Key::A, down))?;
            events.inject(Input::PointerMoved(at))?;
            events.inject(Input::Button(Button::Left, down))?;
            events.inject(Input::Touch(1, phase, at))?;
            events.inject(Input::PadButton(1, PadButton::South, down))?;
            events.inject(Input::PadAxis(1, PadAxis::LeftX, at.x))?;
        }
    }
}

/// Real input, from a press of F8 to one of F9.
pub fn in_window() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("event_log", 640, 480), async |mut events| {
        events.clock().start(Rate::hz(60)?);
        let mut counted = 0;
        loop {
            let event = events.next().await;
            IN_FRAME.set(matches!(event, Event::Redraw(_)));
            counted += u64::from(COUNTING.load(Relaxed));
            match event {
                Event::KeyDown(down) if down.key == Key::F8 => COUNTING.store(true, Relaxed),
                Event::KeyDown(down) if down.key == Key::F9 => break,
                _ => {}
            }
        }
        report(counted);
        Ok(())
    })
}
