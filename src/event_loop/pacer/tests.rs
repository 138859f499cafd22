//! The backends that the simulated display cannot stand for.

use super::*;
use crate::event::Tick;

const PERIOD: Duration = Duration::from_nanos(16_683_350);
const TICK: Duration = Duration::from_nanos(16_666_667);

fn tell(pacer: &mut Pacer, refresh: u32) -> Time {
    let vblank = Time::ZERO + PERIOD * refresh;
    pacer.tell(Refresh { period: Some(PERIOD), vblank: Some(vblank) });
    vblank
}

#[test]
fn a_browsers_frames_take_ticks_evenly_however_late_they_start() {
    let (mut pacer, mut random) = (Pacer::new(), fastrand::Rng::with_seed(1));
    (pacer.driven, pacer.continuous) = (true, true);
    let (mut time, mut uneven) = (Time::ZERO + TICK, 0);
    for refresh in 1..3600 {
        let now = tell(&mut pacer, refresh) + Duration::from_micros(random.u64(..6000));
        let mut ticks = 0;
        let next = |time| Some(NextTick { time, period: TICK, due: time <= now });
        while let Pace::NotBefore(_) = pacer.decide(now, false, || next(time)) {
            assert!(time <= now, "a browser cannot wait");
            pacer.took(time, &Event::Tick(Tick { count: 0, skipped: 0 }));
            (time, ticks) = (time + TICK, ticks + 1);
        }
        uneven += u32::from(ticks != 1 && refresh > 20);
    }
    assert_eq!(uneven, 3, "the rates force three a minute");
}

#[test]
fn frames_that_nobody_sees_keep_to_the_displays_rate() {
    let mut pacer = Pacer::new();
    pacer.continuous = true;
    let now = (1..100).map(|refresh| tell(&mut pacer, refresh)).last().unwrap() + PERIOD / 2;
    assert!(matches!(pacer.decide(now, false, || None), Pace::Draw(_)));
    pacer.swapped_blank();
    assert!(matches!(pacer.decide(now, false, || None), Pace::NotBefore(time) if time > now));
}

/// A page that is being left runs several frames at once, so that the game can save.
#[test]
fn a_tick_is_held_back_for_one_of_a_browsers_frames_at_most() {
    let mut pacer = Pacer::new();
    (pacer.driven, pacer.continuous) = (true, true);
    let refresh = (1..100).map(|refresh| tell(&mut pacer, refresh)).last().unwrap();
    assert!(matches!(pacer.decide(refresh, false, || None), Pace::Draw(_)));
    let tick = NextTick { time: refresh + PERIOD / 5, period: TICK, due: true };
    assert!(matches!(pacer.decide(refresh + PERIOD / 2, false, || Some(tick)), Pace::NotBefore(_)));
}

#[test]
fn only_a_frame_that_is_surely_late_holds_later_ticks_back() {
    let backs_off = |late_by: Duration| {
        let mut pacer = Pacer::new();
        for refresh in 1..=100 {
            let next = tell(&mut pacer, refresh) + PERIOD;
            let now = next - Duration::from_millis(3);
            pacer.took(now, &Event::Tick(Tick::new(0, 0)));
            pacer.decide(now, false, || None);
            pacer.swapped(now, if refresh < 100 { now + SLACK } else { next + late_by });
        }
        pacer.costs.safe > 2 * SLACK
    };
    assert_eq!([SLACK / 5, 2 * SLACK].map(backs_off), [false, true]);
}
