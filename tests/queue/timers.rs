//! Deadlines, catch-up and the controls of a timer.

use allegretto::{Tick, Time, block_on};

use super::*;

const MONTH: u64 = 31 * 24 * 3600;

#[test]
fn no_drift_after_a_month() {
    for (rate, ticks_in_1000_s) in
        [(60.0, 60_000), (59.94, 59_940), (7.0, 7000), (99_999.999, 99_999_999)]
    {
        let (mut events, clock) = simulated();
        events.clock().start(hz(rate));
        let mut random = fastrand::Rng::with_seed(1);
        let end = Time::ZERO + Duration::from_secs(MONTH / 1000 * 1000);
        let (mut periods, mut last) = (0, Tick::new(0, 0));
        events.set_max_lateness(Duration::ZERO);
        while clock.now() < end {
            clock.advance(Duration::from_micros(random.u64(..600_000_000)).min(end - clock.now()));
            while let Some(Event::Tick(tick)) = events.poll() {
                (periods, last) = (periods + tick.skipped + 1, tick);
            }
        }
        assert_eq!((events.time(), last.count), (end, MONTH / 1000 * ticks_in_1000_s), "{rate} Hz");
        assert_eq!(periods, last.count);
    }
}

#[test]
fn every_tick_of_an_hour_is_on_the_grid() {
    let (mut events, _) = simulated();
    events.clock().start(hz(60.0));
    for n in 1..=216_000u64 {
        assert_eq!(until_tick(&mut events), Tick::new(n, 0));
        assert_eq!(events.time().as_nanos(), (n * 1_000_000_000).div_ceil(60));
    }
}

#[test]
fn a_stall_is_made_up_for_250_ms_and_the_rest_is_counted() {
    let (mut events, clock) = simulated();
    events.clock().start(hz(100.0));
    clock.advance(ms(2005));
    let ticks = drain(&mut events);
    assert_eq!(ticks.len(), 25);
    assert_eq!(ticks[0], Event::Tick(Tick::new(176, 175)));
    assert_eq!(ticks[24], Event::Tick(Tick::new(200, 0)));
}

#[test]
fn the_newest_tick_and_a_one_shot_come_however_late() {
    let (mut events, clock) = simulated();
    let (slow, once) = (events.timer(1), events.timer(2));
    slow.start(hz(1.0));
    once.start_once(ms(10));
    clock.advance(ms(3900));
    assert_eq!(brief(&mut events), "2:1 1:3");
    once.resume();
    assert!(!once.is_running() && slow.is_running());
}

#[test]
fn nothing_of_a_stopped_or_dropped_timer_comes_out() {
    let (mut events, clock) = simulated();
    let (stopped, dropped) = (events.timer(1), events.timer(2));
    stopped.start(hz(100.0));
    dropped.start(hz(100.0));
    clock.advance(ms(50));
    assert!(events.peek().is_some());
    stopped.stop();
    drop(dropped);
    // It takes the dropped timer's place in the schedule, and none of its ticks.
    let _heir = events.timer(3);
    assert_eq!(brief(&mut events), "");
}

#[test]
fn resuming_keeps_phase_and_count_and_starting_does_not() {
    let (mut events, clock) = simulated();
    events.clock().start(hz(10.0));
    until_tick(&mut events);
    clock.advance(ms(30));
    events.clock().stop();
    clock.advance(ms(1000));
    events.clock().resume();
    assert_eq!((until_tick(&mut events).count, events.time() - Time::ZERO), (2, ms(1200)));
    events.clock().set_count(40);
    assert_eq!((until_tick(&mut events).count, events.clock().count()), (41, 41));
    clock.advance(ms(30));
    events.clock().start(hz(10.0));
    assert_eq!((until_tick(&mut events).count, events.time() - Time::ZERO), (1, ms(1430)));
}

#[test]
fn a_new_rate_counts_from_the_last_tick_and_gives_no_burst() {
    let (mut events, clock) = simulated();
    events.clock().start(hz(1.0));
    until_tick(&mut events);
    clock.advance(ms(3));
    events.clock().set_rate(hz(2.0));
    assert_eq!((until_tick(&mut events).count, events.time() - Time::ZERO), (2, ms(1500)));
    clock.advance(ms(400));
    events.clock().set_rate(hz(100.0));
    assert_eq!(brief(&mut events), "t3");
    assert_eq!(events.clock().rate(), Some(hz(100.0)));
}

#[test]
fn absurd_rates_are_errors_that_name_them() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e9, 1e-12] {
        assert!(Rate::hz(bad).unwrap_err().to_string().starts_with(&format!("{bad} Hz")));
    }
    assert!(Rate::every(Duration::ZERO).is_err() && Rate::every(Duration::MAX).is_err());
    assert_eq!(Rate::every(ms(20)), Rate::hz(50));
    let (mut events, _) = simulated();
    let timer = events.timer(1);
    timer.start_once(Duration::MAX);
    assert_eq!(block_on(events.next()), Event::Close, "it never comes");
    timer.start_once(Duration::ZERO);
    assert_eq!(brief(&mut events), "1:1");
}

#[test]
fn many_timers_come_out_in_order_and_complete() {
    let (mut events, clock) = simulated();
    let mut random = fastrand::Rng::with_seed(2);
    let rates: Vec<u32> = (0..1000).map(|_| random.u32(1..=60)).collect();
    let timers: Vec<_> = (0..1000).map(|id| events.timer(id)).collect();
    timers.iter().zip(&rates).for_each(|(timer, &rate)| timer.start(hz(rate.into())));
    let (mut counts, mut last) = (vec![0; 1000], Time::ZERO);
    for _ in 0..10 {
        clock.advance(ms(100));
        while let Some(Event::Timer(timer)) = events.poll() {
            counts[timer.id as usize] += 1;
            let due = (timer.count * 1_000_000_000).div_ceil(rates[timer.id as usize].into());
            assert!(events.time() >= last && events.time().as_nanos() == due);
            last = events.time();
        }
    }
    assert_eq!(counts, rates);
}

#[test]
fn slow_handlers_silence_no_timer() {
    for seed in 0..60 {
        let (random, (mut events, clock)) = (&mut fastrand::Rng::with_seed(seed), simulated());
        let handler = ms(if seed == 0 { 50 } else { random.u64(17..60) });
        let rates = [5.0, 60.0, f64::from(random.u8(1..=100))].map(hz);
        events.clock().start(hz(60.0));
        let timers: Vec<_> = (0..3).map(|id| events.timer(id)).collect();
        for (timer, rate) in timers.iter().zip(rates) {
            clock.advance(Duration::from_micros(random.u64(1..3000)));
            timer.start(rate);
        }
        let mut last = [events.now(); 4];
        while events.now() < Time::ZERO + ms(30_000) {
            match block_on(events.next()) {
                Event::Timer(timer) => {
                    last[timer.id as usize] = events.now();
                    // In half of the games, a timer's handler is slow too.
                    clock.advance(handler * u32::from(timer.id == 1 && seed % 2 == 1));
                }
                _ => {
                    last[3] = events.now();
                    clock.advance(handler);
                }
            }
            for (last, rate) in last.iter().zip(rates.iter().chain([&hz(60.0)])) {
                let silence = events.now() - *last;
                assert!(
                    silence <= rate.period() + ms(250) + 2 * handler,
                    "seed {seed}: {silence:?}"
                );
            }
            assert!(events.now() - events.time() < ms(1300), "seed {seed} falls behind");
        }
    }
}

#[test]
fn a_change_of_rate_in_every_tick_loses_no_time() {
    for frame in [5, 25, 100] {
        let (mut events, clock) = simulated();
        events.clock().start(hz(60.0));
        let mut count = 0;
        while events.now() < Time::ZERO + ms(10_000) {
            clock.advance(ms(frame));
            while let Some(Event::Tick(tick)) = events.poll() {
                count = tick.count;
                events.clock().set_rate(hz(if count % 2 == 0 { 60.01 } else { 59.99 }));
            }
        }
        assert!((599..=601).contains(&count), "{count} ticks with {frame} ms frames");
    }
}

#[test]
fn a_one_shot_outlasts_a_flush_and_waits_for_the_end_of_a_pause() {
    let (mut events, clock) = simulated();
    let (once, stopped, periodic) = (events.timer(1), events.timer(2), events.timer(3));
    periodic.start(hz(100.0));
    once.start_once(ms(5));
    clock.advance(ms(15));
    events.flush();
    assert_eq!(brief(&mut events), "1:1");
    periodic.stop();
    let pauses: [fn(&mut Events, bool); 2] =
        [Events::set_paused, |events, off| events.set_source(allegretto::Source::TIMER, !off)];
    for pause in pauses {
        once.start_once(ms(5));
        stopped.start_once(ms(5));
        pause(&mut events, true);
        clock.advance(ms(15));
        assert_eq!(brief(&mut events), "");
        stopped.stop();
        pause(&mut events, false);
        assert_eq!(brief(&mut events), "1:1");
    }
}

#[test]
fn a_single_tick_of_the_clock_forgets_earlier_taps() {
    let (mut events, clock) = simulated();
    inject(&events, tap(Key::Enter));
    drain(&mut events);
    inject(&events, tap(Key::Space));
    clock.advance(ms(1));
    events.clock().start_once(ms(10));
    until_tick(&mut events);
    assert!(events.keyboard().is_idle());
}
