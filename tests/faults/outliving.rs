//! Senders, injectors and timers that outlive their queue.

use crate::player::{Player, tally};
use allegretto::prelude::*;
use allegretto::{InjectError, SendError};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[test]
fn a_queue_may_be_dropped_while_threads_use_it() {
    for taken in 0..100 {
        let mut events = Events::<Arc<()>>::headless();
        let (sender, injector, timer) = (events.sender(), events.injector(), events.timer(1));
        let (payload, dropped) = (Arc::new(()), AtomicBool::new(false));
        // The last step starts after the queue has gone.
        let until_dropped = |step: &dyn Fn(bool)| {
            while !dropped.load(SeqCst) {
                step(false);
                std::thread::yield_now();
            }
            step(true);
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                until_dropped(&|gone| {
                    let sent = sender.send(payload.clone());
                    assert!(!gone || matches!(sent, Err(SendError::Closed(_))));
                })
            });
            scope.spawn(|| {
                until_dropped(&|gone| {
                    let injected = injector.inject(Input::key(Key::A, true));
                    assert!(!gone || injected == Err(InjectError::Closed));
                })
            });
            scope.spawn(|| until_dropped(&|_| timer.start(Rate::hz(10_000).unwrap())));
            for _ in 0..taken {
                allegretto::block_on(events.next());
            }
            drop(events);
            dropped.store(true, SeqCst);
        });
        assert!(!timer.is_running(), "a thread that waits for its end would wait for ever");
        drop(sender);
        assert_eq!(Arc::strong_count(&payload), 1, "an unread event leaked");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn they_may_outlive_the_window() {
    let mut player = Player::start(&mut tally());
    player.tell("quit now");
    let outlived = player.wait("outlived");
    for handle in ["sent", "injected"] {
        assert_eq!(outlived[handle], "the event queue has been dropped");
    }
    assert!(player.session.program.wait_exit().success());
}
