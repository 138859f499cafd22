//! When redraws come, on a simulated display.

use allegretto::{Redraw, Time, block_on};

use super::*;

fn display(rate: f64) -> (Events, VirtualClock) {
    let (mut events, clock) = Events::simulated_with_display(hz(rate));
    assert!(matches!(block_on(events.next()), Event::Redraw(_)), "the first frame needs no event");
    (events, clock)
}

/// A minute of frames at 60 ticks a second, each with its number of ticks. Showing a frame waits for
/// the display, and wakes with 1 ms (σ) of noise. The queue takes the display's rate to be `told`.
fn frames(real: f64, told: f64, continuous: bool, seed: u64) -> Vec<(u32, Redraw)> {
    let (mut events, clock) = display(told);
    let mut random = fastrand::Rng::with_seed(seed);
    clock.advance(Duration::from_micros(random.u64(..20_000)));
    events.set_continuous(continuous);
    events.clock().start(hz(60.0));
    let (mut frames, mut ticks, mut blank) = (Vec::new(), 0, 0.0_f64);
    while clock.now().as_secs_f64() < 61.0 {
        match block_on(events.next()) {
            Event::Redraw(redraw) => {
                frames.push((std::mem::take(&mut ticks), redraw));
                blank = (blank + 1.0).max((clock.now().as_secs_f64() * real).ceil());
                let noise = (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
                let wake = Time::ZERO + Duration::from_secs_f64(blank / real + noise / 1000.0);
                clock.advance(wake - clock.now());
            }
            _ => ticks += 1,
        }
    }
    frames.retain(|(_, redraw)| redraw.time.as_secs_f64() > 1.0);
    frames
}

#[test]
fn a_tick_on_a_frames_edge_stays_on_one_side() {
    for (seed, told, continuous) in
        [(1, 59.94, false), (2, 59.94, true), (3, 60.0, false), (4, 60.0, true)]
    {
        let frames = frames(59.94, told, continuous, seed);
        let uneven = frames.iter().filter(|(ticks, _)| *ticks != 1).count();
        assert!(uneven <= 5, "{uneven} uneven frames, told {told} Hz, continuous {continuous}");
        assert!(frames.len() >= 3592, "{} frames", frames.len());
    }
}

#[test]
fn ticks_fall_evenly_on_a_faster_display() {
    for rate in [120.0, 144.0] {
        let frames = frames(rate, rate, true, 5);
        let with_tick: Vec<_> = (0..frames.len()).filter(|&at| frames[at].0 > 0).collect();
        let allowed = (rate / 60.0).floor() as usize..=(rate / 60.0).ceil() as usize;
        let odd =
            with_tick.windows(2).filter(|pair| !allowed.contains(&(pair[1] - pair[0]))).count();
        assert!(odd <= 5, "{odd} odd gaps at {rate} Hz");
    }
}

#[test]
fn the_fraction_moves_things_by_equal_steps() {
    let steps = frames(144.0, 144.0, true, 6);
    let steps =
        steps.windows(2).map(|pair| pair[1].0 as f32 + pair[1].1.fraction - pair[0].1.fraction);
    let jerks = steps.filter(|step| (step - 60.0 / 144.0).abs() > 0.01).count();
    assert!(jerks <= 10, "{jerks} uneven steps in a minute");
}

#[test]
fn an_idle_window_draws_nothing_and_a_round_draws_once() {
    let (mut events, clock) = display(60.0);
    assert_eq!(block_on(events.next_timeout(ms(5000))), None);
    inject(&events, tap(Key::A));
    let round: Vec<_> = std::iter::from_fn(|| block_on(events.next_timeout(ms(5000)))).collect();
    assert!(matches!(
        round[..],
        [Event::KeyDown(_), Event::KeyChar(_), Event::KeyUp(_), Event::Redraw(_)]
    ));
    events.request_redraw();
    let asked = clock.now();
    assert!(matches!(block_on(events.next()), Event::Redraw(_)) && clock.now() == asked);
}

fn redraw_times(events: &mut Events, clock: &VirtualClock, tick_cost: Duration) -> Vec<Time> {
    let (mut times, end) = (Vec::new(), clock.now() + ms(10_000));
    while clock.now() < end {
        match block_on(events.next()) {
            Event::Redraw(_) => times.push(clock.now()),
            _ => clock.advance(tick_cost),
        }
    }
    times
}

#[test]
fn redraws_never_outrun_the_display() {
    let (mut events, clock) = display(60.0);
    events.clock().start(hz(1000.0));
    assert!((599..=601).contains(&redraw_times(&mut events, &clock, Duration::ZERO).len()));
}

#[test]
fn logic_slower_than_the_clock_still_draws_every_100_ms() {
    for cost in [17, 25, 45, 60] {
        let (mut events, clock) = display(60.0);
        events.clock().start(hz(60.0));
        let times = redraw_times(&mut events, &clock, ms(cost));
        assert!(
            times.len() >= 100 && times.windows(2).all(|pair| pair[1] - pair[0] <= ms(100)),
            "{cost} ms"
        );
    }
}

#[test]
fn a_minimised_window_ticks_and_does_not_draw() {
    let (mut events, clock) = display(60.0);
    events.set_continuous(true);
    events.clock().start(hz(60.0));
    inject(&events, [Input::Visible(false)]);
    assert_eq!(redraw_times(&mut events, &clock, Duration::ZERO), []);
    assert_eq!(events.clock().count(), 600);
    inject(&events, [Input::Visible(true)]);
    assert_eq!(events.poll(), Some(Event::Shown));
    assert!(matches!(block_on(events.next()), Event::Redraw(_)));
}

#[test]
fn frames_that_a_busy_mouse_asks_for_do_not_make_ticks_late() {
    for stall in 17..34 {
        let (mut events, clock) = display(60.0);
        events.clock().start(hz(60.0));
        // Slow frames move the grid to any phase.
        let mut costs = [3, 3, stall, stall].into_iter();
        while events.clock().count() < 30 {
            match block_on(events.next()) {
                Event::Redraw(_) => {
                    clock.advance(ms(costs.next().unwrap_or(3)));
                    inject(&events, [Input::PointerNudged(allegretto::Point { x: 1.0, y: 0.0 })]);
                }
                Event::Tick(tick) if tick.count > 8 => assert_eq!(events.time(), clock.now()),
                _ => {}
            }
        }
    }
}
