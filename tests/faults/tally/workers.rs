//! Threads that send, inject and use timers, each in a way that the loop can check.

use allegretto::prelude::*;
use allegretto::{Injector, Point, SendError, Sender};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{JoinHandle, sleep};
use std::time::Duration;

const TIMERS_PER_THREAD: usize = 12;

type Job = Box<dyn FnOnce(&Sender<Message>) + Send>;

pub enum Message {
    Command(String),
    /// Each sender counts from 1.
    Numbered {
        sender: usize,
        number: u32,
    },
    /// The timer has stopped for good, and says that the game has had this many periods of it.
    Ended {
        id: u64,
        count: u64,
    },
    /// A thread's last word.
    Done,
}

pub fn send(sender: &Sender<Message>, mut message: Message) {
    while let Err(error) = sender.send(message) {
        let SendError::Full(returned) = error else { return };
        message = returned;
        sleep(Duration::from_millis(1));
    }
}

/// Two senders and two injectors give `count` numbers each, while two threads go through timers.
pub fn start(events: &mut Events<Message>, count: u32) -> Vec<JoinHandle<()>> {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let mut jobs: Vec<Job> = Vec::new();
    for thread in 0..2 {
        jobs.push(Box::new(move |sender| {
            numbers(count).for_each(|number| {
                send(sender, Message::Numbered { sender: thread, number });
            });
        }));
        let injector = events.injector();
        jobs.push(Box::new(move |_| inject(&injector, thread, count)));
        let ids = (0..TIMERS_PER_THREAD).map(|_| NEXT_ID.fetch_add(1, Relaxed));
        let timers: Vec<_> = ids.map(|id| (id, events.timer(id))).collect();
        jobs.push(Box::new(move |sender| {
            timers.into_iter().for_each(|(id, timer)| use_timer(sender, id, timer));
        }));
    }
    let spawn = |job: Job| {
        let sender = events.sender();
        std::thread::spawn(move || {
            job(&sender);
            send(&sender, Message::Done);
        })
    };
    jobs.into_iter().map(spawn).collect()
}

pub fn join(threads: &mut Vec<JoinHandle<()>>) {
    threads.drain(..).for_each(|thread| thread.join().unwrap());
}

/// In bursts, so that the loop is caught both awake and falling asleep.
fn numbers(count: u32) -> impl Iterator<Item = u32> {
    (1..=count).inspect(|_| {
        if fastrand::u32(..200) == 0 {
            sleep(Duration::from_micros(fastrand::u64(..8000)));
        }
    })
}

/// The sideways wheel carries the number, and its sign the thread: it needs no focus, and is never
/// merged. A pad's button goes down and up in between.
fn inject(injector: &Injector, thread: usize, count: u32) {
    for number in numbers(count) {
        let x = number as f32 * [1.0, -1.0][thread];
        injector.inject(Input::Wheel(Point { x, y: 0.0 })).unwrap();
        if number % 8 == 0 {
            for down in [true, false] {
                injector.inject(Input::PadButton(thread as u32, PadButton::South, down)).unwrap();
            }
        }
    }
}

fn use_timer(sender: &Sender<Message>, id: u64, timer: Timer) {
    let mut random = fastrand::Rng::with_seed(id);
    if random.u8(..4) == 0 {
        timer.start_once(Duration::from_micros(random.u64(..3000)));
        // A lost tick keeps this thread here, and the test gives up waiting for it.
        while timer.is_running() {
            sleep(Duration::from_millis(1));
        }
        assert_eq!(timer.count(), 1);
    } else {
        timer.start(Rate::hz(random.u32(100..10_000)).unwrap());
        for _ in 0..6 {
            sleep(Duration::from_micros(random.u64(..5000)));
            match random.u8(..4) {
                0 => timer.stop(),
                1 => timer.set_rate(Rate::hz(random.u32(100..10_000)).unwrap()),
                _ => timer.resume(),
            }
        }
        timer.stop();
    }
    send(sender, Message::Ended { id, count: timer.count() });
}
