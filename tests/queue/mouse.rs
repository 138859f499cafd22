//! Distance is conserved.

use allegretto::{Point, Size};

use super::*;

fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

fn window() -> (Events, VirtualClock) {
    let (mut events, clock) = simulated();
    inject(
        &events,
        [
            Input::Resize(Size { width: 640.0, height: 480.0 }),
            Input::PointerEntered(at(10.0, 10.0)),
        ],
    );
    drain(&mut events);
    (events, clock)
}

fn motion_after(inputs: impl IntoIterator<Item = Input>) -> (f32, f32) {
    let (mut events, _) = window();
    inject(&events, inputs);
    drain(&mut events);
    events.mouse().motion()
}

#[test]
fn warps_and_coming_back_add_no_distance() {
    use Input::*;
    let warped = [
        PointerMoved(at(15.0, 10.0)),
        PointerWarped(at(320.0, 240.0)),
        PointerMoved(at(322.0, 241.0)),
    ];
    assert_eq!(motion_after(warped), (7.0, 1.0));
    let returned = [PointerLeft, PointerEntered(at(630.0, 400.0)), PointerMoved(at(627.0, 400.0))];
    assert_eq!(motion_after(returned), (-3.0, 0.0));
}

#[test]
fn a_drag_is_followed_outside_and_no_further() {
    use Input::*;
    let (down, up) = (Button(super::Button::Left, true), Button(super::Button::Left, false));
    let out = [down, PointerLeft, PointerMoved(at(-50.0, 10.0))];
    let back = [PointerEntered(at(20.0, 10.0)), PointerMoved(at(20.0, 10.0))];
    assert_eq!(motion_after(out.into_iter().chain(back)), (10.0, 0.0));
    assert_eq!(motion_after(out.into_iter().chain([up]).chain(back)), (-60.0, 0.0));
}

#[test]
fn relative_motion_goes_on_at_the_edge_and_nonsense_is_ignored() {
    let (mut events, _) = window();
    inject(&events, [Input::PointerNudged(at(-50.0, 0.0)); 100]);
    inject(&events, [Input::PointerNudged(at(f32::NAN, 0.0)), Input::Wheel(at(1.0, 3.0))]);
    drain(&mut events);
    let mouse = events.mouse();
    assert_eq!((mouse.motion(), mouse.position()), ((-5000.0, 0.0), (0.0, 10.0)));
    assert_eq!((mouse.wheel(), mouse.wheel_x()), (3.0, 1.0));
}

#[test]
fn a_backlog_merges_motion_but_not_across_a_tick_or_a_click() {
    let (mut events, clock) = window();
    events.set_max_lateness(Duration::MAX);
    events.clock().start(hz(10.0));
    for step in 0..1000 {
        clock.advance(ms(1));
        inject(&events, [Input::PointerNudged(at(1.0, 0.0))]);
        if step == 249 {
            inject(&events, [Input::Button(Button::Left, true)]);
        }
    }
    clock.advance(ms(150));
    let (mut moves, mut per_tick) = (0, Vec::new());
    while let Some(event) = events.poll() {
        match event {
            Event::MouseAxes(_) => moves += 1,
            Event::MouseDown(_) => assert_eq!(events.mouse().motion().0, 50.0),
            _ => per_tick.push(events.mouse().motion().0),
        }
    }
    assert_eq!(per_tick[..10], [100.0; 10]);
    assert_eq!(moves, 11);
}

#[test]
fn a_flood_that_nobody_reads_keeps_its_distance_and_every_key() {
    let (mut events, _) = window();
    for _ in 0..10_000 {
        inject(&events, [Input::PointerNudged(at(1.0, 0.0)); 20]);
        inject(&events, tap(Key::Space));
    }
    let all = drain(&mut events);
    assert_eq!(
        (events.mouse().motion().0, events.keyboard().presses(Key::Space)),
        (200_000.0, 10_000)
    );
    assert!(all.len() < 45_000, "{} events", all.len());
}
