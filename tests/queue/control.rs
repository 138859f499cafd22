//! Flushing, pausing, sources and timeouts.

use allegretto::{SendError, Source, block_on};

use super::*;

#[test]
fn a_flush_keeps_the_release_of_a_key_that_the_game_saw_go_down() {
    let (mut events, _) = simulated();
    inject(&events, [Input::key(Key::A, true)]);
    drain(&mut events);
    inject(&events, tap(Key::B));
    inject(&events, [Input::key(Key::A, false), Input::key(Key::C, true), Input::Close]);
    events.flush();
    assert_eq!(brief(&mut events), "-A Close");
    inject(&events, tap(Key::C));
    assert!(events.is_empty(), "a key whose down was flushed neither repeats nor goes up");
    inject(&events, tap(Key::C));
    assert_eq!(brief(&mut events), "+C -C");
}

#[test]
fn a_pause_loses_arrivals_and_keeps_the_backlog() {
    let (mut events, clock) = simulated();
    let sender = events.sender();
    events.clock().start(hz(100.0));
    inject(&events, [Input::key(Key::A, true)]);
    clock.advance(ms(20));
    events.set_paused(true);
    inject(&events, tap(Key::B));
    inject(&events, [Input::key(Key::A, false)]);
    assert_eq!(sender.send(()), Err(SendError::Paused(())));
    clock.advance(ms(30));
    events.set_paused(false);
    assert_eq!(brief(&mut events), "+A t1 -A t2");
    assert_eq!(until_tick(&mut events), allegretto::Tick::new(6, 3));
}

#[test]
fn a_paused_queue_that_is_read_gives_no_ticks() {
    let (mut events, _) = simulated();
    events.clock().start(hz(100.0));
    events.set_paused(true);
    assert_eq!(block_on(events.next_timeout(ms(500))), None);
    events.set_paused(false);
    assert_eq!(until_tick(&mut events).count, 51);
}

#[test]
fn switching_a_source_off_drops_its_backlog_and_no_other() {
    let (mut events, _) = simulated();
    let click = [Input::Button(Button::Left, true), Input::Button(Button::Left, false)];
    inject(&events, tap(Key::A).into_iter().chain(click));
    events.set_source(Source::KEYBOARD, false);
    inject(&events, tap(Key::B));
    assert_eq!(events.sources(), Source::all() - Source::KEYBOARD);
    events.set_source(Source::KEYBOARD, true);
    inject(&events, tap(Key::C));
    assert_eq!(brief(&mut events), "+Left -Left +C -C");
}

#[test]
fn user_events_stand_in_time_order_and_can_be_peeked() {
    let (mut events, clock) = Events::<String>::simulated();
    let sender = events.sender();
    events.clock().start(hz(100.0));
    clock.advance(ms(5));
    sender.send("early".into()).unwrap();
    clock.advance(ms(10));
    sender.send("late".into()).unwrap();
    assert_eq!(events.peek(), Some(Event::User(&"early".to_owned())));
    let all = drain(&mut events);
    assert!(
        matches!(&all[..], [Event::User(a), Event::Tick(_), Event::User(b)] if a == "early" && b == "late")
    );
}

#[test]
fn every_user_event_is_delivered_dropped_or_handed_back() {
    let token = std::sync::Arc::new(());
    let (mut events, _) = Events::simulated();
    let sender = events.sender();
    let sent = (0..).take_while(|_| sender.send(token.clone()).is_ok()).count();
    assert_eq!(sent, 65_536);
    assert!(matches!(sender.send(token.clone()), Err(SendError::Full(_))));
    events.flush();
    assert_eq!(std::sync::Arc::strong_count(&token), 1);
    sender.send(token.clone()).unwrap();
    let injector = events.injector();
    drop(events);
    assert!(matches!(sender.send(token.clone()), Err(SendError::Closed(_))));
    assert_eq!(std::sync::Arc::strong_count(&token), 1);
    assert_eq!(injector.inject(Input::Close), Err(allegretto::InjectError::Closed));
}

#[test]
fn a_timeout_ends_on_time_and_yields_to_an_event() {
    let (mut events, clock) = simulated();
    events.clock().start(hz(10.0));
    assert_eq!(block_on(events.next_timeout(ms(40))), None);
    assert_eq!(clock.now().as_nanos(), 40_000_000);
    assert!(matches!(block_on(events.next_timeout(Duration::MAX)), Some(Event::Tick(_))));
    assert_eq!(block_on(events.next_until(allegretto::Time::ZERO)), None);
}
