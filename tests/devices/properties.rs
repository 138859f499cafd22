//! Rules that hold for any stream of touch and pad input, however the game treats its queue.

use std::collections::BTreeSet;

use allegretto::FingerPhase::*;
use allegretto::prelude::*;
use allegretto::{Buttons, MAX_FINGERS, MAX_PADS, PadRepeat, Point, Source};
use fastrand::Rng;

use crate::{feed, ms};

const FINGERS: u64 = MAX_FINGERS as u64 + 2;
const PADS: u32 = MAX_PADS as u32 + 1;
const EMULATIONS: [TouchEmulation; 3] =
    [TouchEmulation::Off, TouchEmulation::MouseAsFinger, TouchEmulation::FingerAsMouse];

fn place(random: &mut Rng) -> Point {
    Point { x: random.u8(..).into(), y: random.u8(..).into() }
}

fn any_input(random: &mut Rng) -> Input {
    // Mostly the same few, so that they meet.
    let (finger, pad) = match random.u8(..4) {
        0 => (random.u64(..FINGERS), random.u32(..PADS)),
        _ => (random.u64(..2), random.u32(..2)),
    };
    match random.u8(..20) {
        0..6 => {
            let phase = random.choice([Begin, Begin, Move, Move, End, Cancel]).unwrap();
            Input::Touch(finger, phase, place(random))
        }
        6..8 => Input::PointerMoved(place(random)),
        8..10 => Input::Button(Button::Left, random.bool()),
        10..14 => Input::PadButton(pad, *random.choice(PadButton::ALL).unwrap(), random.bool()),
        14..18 => {
            Input::PadAxis(pad, *random.choice(PadAxis::ALL).unwrap(), random.f32() * 2.4 - 1.2)
        }
        18 => Input::Pad(pad, random.bool()),
        _ => Input::Focus(random.u8(..4) > 0),
    }
}

/// What is down or plugged in, by the events alone.
#[derive(Default)]
struct Ledger(BTreeSet<String>);

impl Ledger {
    fn check(&mut self, event: Event, seed: u64) {
        let Ledger(open) = self;
        let plugged = |open: &BTreeSet<String>, pad| open.contains(&format!("pad {pad}"));
        let fits = match event {
            Event::TouchBegin(finger) => open.insert(format!("finger {}", finger.slot)),
            Event::TouchMove(finger) => open.contains(&format!("finger {}", finger.slot)),
            Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                open.remove(&format!("finger {}", finger.slot))
            }
            Event::MouseDown(_) => open.insert("click".into()),
            Event::MouseUp(_) => open.remove("click"),
            Event::PadConnected(pad) => open.insert(format!("pad {pad}")),
            Event::PadDisconnected(pad) => {
                open.remove(&format!("pad {pad}"))
                    && !open.iter().any(|entry| entry.contains(&format!("pad: {pad}")))
            }
            Event::PadDown(click) => plugged(open, click.pad) && open.insert(format!("{click:?}")),
            Event::PadRepeat(click) => open.contains(&format!("{click:?}")),
            Event::PadUp(click) => open.remove(&format!("{click:?}")),
            Event::PadStick(to) => plugged(open, to.pad) && to.x.hypot(to.y) <= 1.000_001,
            Event::PadTrigger(to) => plugged(open, to.pad) && (0.0..=1.0).contains(&to.value),
            _ => true,
        };
        assert!(fits, "seed {seed}: {event:?} cannot follow {open:?}");
    }
}

#[test]
fn everything_pairs_and_nothing_sticks() {
    for seed in 0..300 {
        let (mut random, mut ledger) = (Rng::with_seed(seed), Ledger::default());
        let (mut events, clock) = Events::simulated();
        events.set_pad_repeat(Some(PadRepeat { delay: ms(20), interval: ms(5) }));
        for _ in 0..400 {
            match random.u8(..60) {
                0 => events.flush(),
                1 => events.set_paused(random.u8(..3) == 0),
                2 => {
                    events.set_source(Source::from_bits_truncate(random.u8(..)), random.u8(..3) > 0)
                }
                3 => events.set_touch_emulation(random.choice(EMULATIONS).unwrap()),
                4 => events.set_dead_zone(random.f32()),
                5..9 => clock.advance(ms(random.u64(..150))),
                9..15 => {
                    feed(&mut events, []).into_iter().for_each(|event| ledger.check(event, seed))
                }
                _ => events.inject(any_input(&mut random)).unwrap(),
            }
        }
        let lifts = (0..FINGERS).map(|id| Input::Touch(id, End, Point::default()));
        let unplugs = (0..PADS).map(|id| Input::Pad(id, false));
        let ends = lifts.chain(unplugs).chain([Input::Button(Button::Left, false)]);
        feed(&mut events, ends).into_iter().for_each(|event| ledger.check(event, seed));
        assert_eq!(ledger.0, BTreeSet::new(), "seed {seed}");
        assert_eq!(events.fingers().all(Buttons::held).count(), 0, "seed {seed}");
        for (pad, &axis) in (0..MAX_PADS).flat_map(|pad| PadAxis::ALL.iter().map(move |a| (pad, a)))
        {
            assert_eq!(events.pad(pad).axis(axis), 0.0, "seed {seed}");
        }
    }
}

#[test]
fn a_fingers_motion_adds_up_to_its_way_however_late_it_is_read() {
    for (seed, moves) in [(0, 10), (1, 500), (2, 20_000)] {
        let mut random = Rng::with_seed(seed);
        let (mut events, clock) = Events::simulated();
        let starts = [(); 3].map(|()| place(&mut random));
        let mut ends = starts;
        feed(&mut events, (0..3).map(|id| Input::Touch(id, Begin, starts[id as usize])));
        for _ in 0..moves {
            let id = random.usize(..3);
            ends[id] = place(&mut random);
            events.inject(Input::Touch(id as u64, Move, ends[id])).unwrap();
        }
        clock.advance(ms(1000));
        feed(&mut events, []);
        for (slot, (start, end)) in starts.into_iter().zip(ends).enumerate() {
            assert_eq!(events.fingers().position(slot), Some((end.x, end.y)));
            assert_eq!(events.fingers().motion(slot), (end.x - start.x, end.y - start.y));
        }
    }
}
