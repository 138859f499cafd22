//! No allocation for an event, and no memory left behind.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use allegretto::actions::Bindings;
use allegretto::buffer::{History, Motion};
use allegretto::players::Players;

use super::*;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });
thread_local!(static BYTES: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it hands every call on to the system's allocator, and its counters never allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get().wrapping_sub(layout.size()));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn any_input(random: &mut fastrand::Rng) -> Input {
    let keys =
        [Key::A, Key::D, Key::S, Key::Q, Key::E, Key::LeftControl, Key::LeftShift, Key::Space];
    let signed = random.f32() * 2.0 - 1.0;
    match random.u8(..8) {
        0 => Input::Button(Button::Left, random.bool()),
        1 => Input::Wheel(Point { x: 0.0, y: signed }),
        2 => Input::PadAxis(0, *random.choice(PadAxis::ALL).unwrap(), signed),
        3 => Input::PadButton(0, PadButton::South, random.bool()),
        _ => Input::key(random.choice(keys).unwrap(), random.bool()),
    }
}

/// All that a game can learn of its actions in a tick.
fn ask(
    actions: &Actions<Act>,
    buffer: &mut Buffer<Act>,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let each: [_; Act::ALL.len()] = std::array::from_fn(|index| {
        let act = Act::ALL[index];
        let edges = (actions.down(act), actions.released(act), actions.presses(act));
        (edges, actions.ticks_held(act), actions.value(act), buffer.take_double(act, 9))
    });
    (each, actions.vector(Act::Left, Act::Right, Act::Up, Act::Down))
}

#[test]
fn events_and_questions_allocate_nothing() {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(1));
    let mut buffer = Buffer::new(&rig.actions);
    let players = Players::new(&mut rig.events, [Bindings::<Act>::default()]);
    let mut history = History::new().with_directions(Act::Left, Act::Right, Act::Up, Act::Down);
    let mut allocations = |rounds| {
        let before = ALLOCATIONS.get();
        for _ in 0..rounds {
            ask(rig.input(any_input(&mut random)).tick(), &mut buffer);
            history.push(players[0].tick_input());
            history.clone().take_motion(Motion::DRAGON_PUNCH, Act::Jump, 9);
        }
        ALLOCATIONS.get() - before
    };
    // The queue's own storage settles first.
    allocations(500);
    assert_eq!(allocations(5000), 0);
}

#[cfg(feature = "replay")]
#[test]
fn a_replay_gives_the_same_answers_at_every_tick() {
    for seed in 0..30 {
        let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(seed));
        // The recording starts in the middle of things.
        (0..20).for_each(|_| _ = rig.input(any_input(&mut random)));
        let recorder = allegretto::replay::Recorder::in_memory(&mut rig.events, seed);
        rig.actions = Actions::new(&mut rig.events);
        let (mut buffer, mut live) = (Buffer::new(&rig.actions), Vec::new());
        rig.events.clock().stop();
        rig.events.clock().resume();
        while live.len() < 100 {
            match random.u8(..20) {
                0 => {
                    rig.events.clock().stop();
                    rig.input(any_input(&mut random)).events.clock().resume();
                }
                1..=5 => live.push(ask(rig.tick(), &mut buffer)),
                _ => _ = rig.input(any_input(&mut random)),
            }
        }

        let mut events: Events = recorder.finish().events();
        let actions = Actions::new(&mut events);
        let (mut buffer, mut replayed) = (Buffer::new(&actions), Vec::new());
        while let Some(event) = events.poll() {
            if let Event::Tick(_) = event {
                replayed.push(ask(&actions, &mut buffer));
            }
        }
        assert_eq!(live, replayed, "seed {seed}");
    }
}

#[test]
fn layers_that_are_dropped_leave_nothing_though_no_event_comes() {
    let mut rig = Rig::new();
    let mut bytes_after = |rounds| {
        for _ in 0..rounds {
            let actions = Actions::<Act>::new(&mut rig.events);
            drop((Buffer::new(&actions), Buffer::new(&rig.actions), Buffer::keys(&mut rig.events)));
        }
        BYTES.get()
    };
    assert_eq!(bytes_after(10), bytes_after(500));
}
