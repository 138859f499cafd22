//! Seeking in a recording.

use std::rc::Rc;

use allegretto::replay::Timeline;

use super::*;

fn random_game(seed: u64, ticks: usize) -> Recording {
    let random = &mut Rng::with_seed(seed);
    record(|events| {
        for _ in 0..ticks {
            inject(events, (0..random.u8(..3)).map(|_| random_input(random)));
            brief(events, ms(10));
        }
    })
}

#[test]
fn any_order_of_seeks_finds_what_playing_through_does() {
    type World = (u64, Option<Seen>);
    let update = |world: &mut World, event, events: &Events| {
        let held = events.keyboard().ticks_held(Key::A) + events.keyboard().presses(Key::Space);
        *world = (world.0.wrapping_mul(31) ^ u64::from(held), Some(seen(events, event)));
    };
    for seed in 0..4 {
        let (recording, mut world) = (random_game(seed, 300), World::default());
        let (mut events, mut worlds) = (recording.events(), vec![world.clone()]);
        while let Some(event) = events.poll().filter(|&event| event != Event::ReplayEnd) {
            update(&mut world, event, &events);
            worlds.extend(matches!(event, Event::Tick(_)).then(|| world.clone()));
        }
        let (random, mut timeline) =
            (&mut Rng::with_seed(seed), Timeline::new(&recording, World::default()));
        for _ in 0..200 {
            let (before, by) = (timeline.tick() as i64, random.i64(-17..=17));
            let (found, tick) = match random
                .choice([0, 16, 300, 999, random.clone().u64(..300)])
                .filter(|_| by % 2 == 0)
            {
                Some(tick) => (timeline.seek(tick, update).clone(), tick.min(300)),
                None => (timeline.seek_by(by, update).clone(), (before + by).clamp(0, 300) as u64),
            };
            assert_eq!((timeline.tick(), &found), (tick, &worlds[tick as usize]), "seed {seed}");
        }
    }
}

#[test]
fn an_hour_takes_few_snapshots_and_a_seek_replays_few_ticks() {
    let recording = record(|events| (0..216_000).for_each(|_| _ = block_on(events.next())));
    let clones = Rc::new(());
    let mut timeline = Timeline::new(&recording, (0, clones.clone()));
    timeline.seek(u64::MAX, |world, _, _| world.0 += 1);
    assert!(Rc::strong_count(&clones) <= 512 + 2);
    for tick in [1, 215_999, 512, 100_000, 513, 131_072, 0] {
        let mut played = 0;
        let world =
            timeline.seek(tick, |world, _, _| (world.0, played) = (world.0 + 1, played + 1));
        assert!(world.0 == tick && played <= 512, "{played} ticks to reach {tick}");
    }
}

/// Counts the ends of ticks.
#[derive(Default)]
struct Ends(u8);

impl allegretto::Layer for Ends {
    fn name(&self) -> String {
        "ends".into()
    }

    fn step(&mut self, step: &allegretto::Step) {
        self.0 += u8::from(*step == allegretto::Step::TickEnd);
    }

    fn save(&self) -> Vec<u8> {
        vec![self.0]
    }

    fn load(&mut self, bytes: &[u8]) {
        self.0 = bytes[0];
    }
}

#[test]
fn a_layer_goes_back_with_the_world_and_misses_no_end_of_a_tick() {
    let (mut events, _) = ticking();
    block_on(events.next());
    // Inside a tick's handler, so that the recording holds that tick's end alone.
    let recorder = Recorder::in_memory(&mut events, 0);
    brief(&mut events, ms(600));
    let mut timeline = Timeline::new(&recorder.finish(), ());
    let ends = Rc::new(std::cell::RefCell::new(Ends::default()));
    timeline.events().add_layer(&ends);
    for tick in [40, 60, 40, 0, 17] {
        timeline.seek(tick, |_, _, _| {});
        assert_eq!(u64::from(ends.borrow().0), tick);
    }
}
