//! The real clock and real threads. These assert order and completeness, never speed.

use std::thread;

use allegretto::{SendError, Time, block_on};

use super::*;

/// The next event, which must wake the loop by itself. Only a failing test waits for the timeout.
#[track_caller]
fn woken_by<U>(events: &mut Events<U>) -> Event<U> {
    let deadline = events.now() + ms(60_000);
    let event = block_on(events.next_until(deadline));
    assert!(events.now() < deadline, "the loop was not woken");
    event.unwrap()
}

#[test]
fn each_kind_of_arrival_wakes_a_loop_that_has_gone_to_sleep() {
    let mut events = Events::<u32>::headless();
    let (sender, injector, timer) = (events.sender(), events.injector(), events.timer(1));
    let (ask, asked) = std::sync::mpsc::channel();
    let other = thread::spawn(move || {
        for round in asked {
            // From racing the loop on its way to sleep, to finding it fast asleep.
            thread::sleep(Duration::from_micros(u64::from(round) % 200));
            match round % 3 {
                0 => sender.send(round).unwrap(),
                1 => injector.inject(Input::Close).unwrap(),
                _ => timer.start_once(Duration::from_micros(100)),
            }
        }
    });
    for round in 0..600 {
        ask.send(round).unwrap();
        let event = woken_by(&mut events);
        assert!(matches!(
            (round % 3, event),
            (0, Event::User(_)) | (1, Event::Close) | (2, Event::Timer(_))
        ));
    }
    drop(ask);
    other.join().unwrap();
}

#[test]
fn ticks_are_never_early_and_stand_on_the_grid() {
    for budget in [0.0, 0.02] {
        let mut events: Events = Events::headless();
        events.set_spin_budget(budget);
        events.clock().start(hz(500.0));
        let first = until_tick(&mut events).count;
        let origin = events.time();
        for _ in 0..50 {
            let count = until_tick(&mut events).count;
            assert!(events.now() >= events.time());
            assert_eq!(events.time() - origin, ms(2 * (count - first)));
        }
    }
}

#[test]
fn senders_on_many_threads_wake_the_loop_and_keep_their_order() {
    let mut events = Events::<(usize, u32)>::headless();
    let senders = (0..4).map(|thread| {
        let sender = events.sender();
        thread::spawn(move || {
            for n in 0..50_000 {
                while let Err(SendError::Full(_)) = sender.send((thread, n)) {
                    thread::yield_now();
                }
            }
        })
    });
    let senders: Vec<_> = senders.collect();
    let (mut next, mut last) = ([0; 4], Time::ZERO);
    while next != [50_000; 4] {
        let Event::User((thread, n)) = woken_by(&mut events) else {
            panic!("nothing else was sent");
        };
        assert!(next[thread] == n && last <= events.time());
        (next[thread], last) = (n + 1, events.time());
    }
    senders.into_iter().for_each(|sender| sender.join().unwrap());
}

#[test]
fn a_timer_started_on_another_thread_wakes_a_loop_that_waits_for_a_later_one() {
    let mut events: Events = Events::headless();
    let (slow, quick) = (events.timer(1), events.timer(2));
    slow.start_once(Duration::from_secs(3600));
    let starter = thread::spawn(move || {
        quick.start_once(ms(5));
        quick
    });
    assert!(matches!(woken_by(&mut events), Event::Timer(timer) if timer.id == 2));
    let quick = starter.join().unwrap();
    drop(events);
    quick.start(hz(60.0));
    assert_eq!(quick.count(), 0, "a timer may outlive its queue");
}

#[test]
fn the_timer_thread_goes_on_after_the_game_let_its_channel_fill() {
    let mut events: Events = Events::headless();
    events.set_max_lateness(Duration::MAX);
    events.clock().start(hz(100_000.0));
    // More ticks than the channel holds.
    while events.now() - Time::ZERO < ms(100) {
        thread::sleep(ms(10));
    }
    for count in 1..=30_000 {
        assert_eq!(until_tick(&mut events), allegretto::Tick::new(count, 0));
    }
    events.clock().start(hz(100.0));
    assert!(matches!(woken_by(&mut events), Event::Tick(_)));
}
