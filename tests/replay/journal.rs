//! `observe` and `play`, on which recording stands.

use std::cell::RefCell;
use std::rc::Rc;

use allegretto::{Fed, Feed, KeyEvent, Step};

use super::*;

struct Steps(std::vec::IntoIter<Step>);

impl Feed for Steps {
    fn next(&mut self, _: Time) -> Fed {
        self.0.next().map_or(Fed::End, Fed::Step)
    }
}

fn feed<const N: usize>(steps: [Step; N]) -> Steps {
    Steps(Vec::from(steps).into_iter())
}

fn down(key: Key) -> Step {
    Step::Event(Time::ZERO, Event::KeyDown(KeyEvent::new(key, Mods::empty())))
}

#[test]
fn an_observer_can_follow_the_state_until_it_declines() {
    let (mut events, _) = ticking();
    inject(&events, [Input::key(Key::LeftShift, true)]);
    while !matches!(block_on(events.next()), Event::Tick(_)) {}
    let steps = Rc::new(RefCell::new(Vec::new()));
    let kept = steps.clone();
    let state = events.input().clone();
    events.observe(move |step| {
        kept.borrow_mut().push(step.clone());
        *step != Step::Age
    });
    assert!(events.poll().is_none());
    events.age_input();
    brief(&mut events, ms(20));
    assert_eq!(steps.take(), [Step::Restore(state.into()), Step::TickEnd, Step::Age]);
}

#[test]
fn what_is_held_is_let_go_on_both_sides_of_a_feed() {
    let (mut events, _) = Events::simulated();
    inject(&events, [Input::key(Key::LeftShift, true)]);
    brief(&mut events, ms(0));
    events.play(feed([down(Key::A)]));
    assert_eq!(brief(&mut events, ms(0)), "!LeftShift +A ReplayEnd !A");
    inject(&events, [Input::key(Key::LeftShift, false)]);
    assert_eq!(brief(&mut events, ms(0)), "");
    assert_eq!(*events.input(), InputState::default());
}

#[test]
fn the_real_window_and_pointer_come_back_after_a_feed() {
    let (mut events, _) = Events::simulated();
    let size = Size { width: 300.0, height: 200.0 };
    inject(&events, [Input::Resize(size), Input::PointerMoved(Point { x: 5.0, y: 6.0 })]);
    inject(&events, [Input::Pad(0, true)]);
    brief(&mut events, ms(0));
    events.play(feed([Step::Restore(Box::default()), Step::Event(Time::ZERO, Event::SwitchOut)]));
    assert_eq!(events.size(), Size::default());
    let told = "SwitchOut ReplayEnd PadConnected Resize SwitchIn MouseWarped";
    assert_eq!(brief(&mut events, ms(0)), told);
    assert_eq!((events.size(), events.mouse().position()), (size, (5.0, 6.0)));
}

#[test]
fn the_state_ages_only_where_the_feed_says() {
    let (mut events, _) = Events::<()>::simulated();
    events.play(feed([down(Key::A), Step::Age, down(Key::B), down(Key::C)]));
    events.drop_next();
    assert!(events.peek().is_some() && events.keyboard().pressed(Key::A));
    events.age_input();
    assert!(!events.keyboard().pressed(Key::A));
    events.drop_next();
    events.age_input();
    assert!(events.keyboard().pressed(Key::B));
}

#[test]
fn a_long_run_of_quiet_steps_is_not_held_in_memory() {
    let (mut events, _) = Events::<()>::simulated();
    let steps = [vec![down(Key::A)], vec![Step::Age; 10_000], vec![down(Key::B)]].concat();
    events.play(Steps(steps.into_iter()));
    events.drop_next();
    assert!(events.peek().is_some() && events.keyboard().ticks_held(Key::A) > 9000);
    events.drop_next();
    assert_eq!(events.keyboard().ticks_held(Key::A), 10_001);
}

#[test]
fn peeking_sees_past_the_end_of_a_feed() {
    let (mut events, _) = Events::<()>::simulated();
    events.play(feed([down(Key::A)]));
    events.stop_playing();
    assert!(events.is_playing());
    assert_eq!(events.poll(), Some(Event::ReplayEnd));
    inject(&events, [Input::Close]);
    assert!(!events.is_playing());
    assert_eq!(events.peek(), Some(Event::Close));
}
