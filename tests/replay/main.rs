//! Recording and replaying. The tests in a real window are ignored; `tests/run` runs them.

#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod event_log;
mod exact;
mod format;
mod journal;
mod junk;
mod playing;
mod seeking;
mod version_2;
mod writing;

use std::time::Duration;

use allegretto::prelude::*;
use allegretto::replay::{Recorder, Recording};
use allegretto::{
    Dropped, FingerPhase, InputState, KeyInput, Point, Preedit, Size, Time, VirtualClock, block_on,
};
use fastrand::Rng;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A queue on a virtual clock that ticks every 10 ms.
fn ticking() -> (Events, VirtualClock) {
    let (mut events, clock) = Events::simulated();
    events.clock().start(Rate::hz(100).unwrap());
    (events, clock)
}

fn inject<U>(events: &Events<U>, inputs: impl IntoIterator<Item = Input>) {
    inputs.into_iter().for_each(|input| events.inject(input).unwrap());
}

fn tap(key: Key) -> [Input; 2] {
    [Input::key(key, true), Input::key(key, false)]
}

/// All that a handler can learn.
type Seen = (Time, Event, InputState, Option<Dropped>);

fn seen(events: &Events, event: Event) -> Seen {
    (
        events.time(),
        event,
        events.input().clone(),
        matches!(event, Event::Drop(_)).then(|| events.dropped().clone()),
    )
}

/// What a game sees until the replay ends.
fn watch(events: &mut Events) -> Vec<Seen> {
    let next = || match block_on(events.next()) {
        Event::ReplayEnd => None,
        event => Some(seen(events, event)),
    };
    std::iter::from_fn(next).collect()
}

/// The events up to `time` from now, in short: `+A` and `-A` for keys, `!A` for a forced release,
/// `t3` for ticks.
fn brief(events: &mut Events, time: Duration) -> String {
    let end = events.now() + time;
    let word = |event: Event| match event {
        Event::KeyDown(down) => format!("+{}", down.key),
        Event::KeyUp(up) => format!("{}{}", if up.forced { '!' } else { '-' }, up.key),
        Event::KeyChar(typed) => format!("'{}", typed.key),
        Event::Tick(tick) => format!("t{}", tick.count),
        other => format!("{other:?}").split('(').next().unwrap().to_owned(),
    };
    let all = std::iter::from_fn(|| block_on(events.next_until(end)));
    all.map(word).collect::<Vec<_>>().join(" ")
}

/// What `play` does to a ticking queue.
fn record(play: impl FnOnce(&mut Events)) -> Recording {
    let (mut events, _) = ticking();
    let recorder = Recorder::in_memory(&mut events, 7);
    play(&mut events);
    recorder.finish()
}

/// Any input of any device, from few enough keys and fingers that they meet again.
fn random_input(random: &mut Rng) -> Input {
    fn any<N: Named>(random: &mut Rng) -> N {
        N::ALL[random.usize(..N::ALL.len())]
    }
    let at = Point { x: random.f32() * 700.0 - 30.0, y: random.f32() * 500.0 };
    let (down, device) = (random.bool(), random.u32(..3));
    let phases = [FingerPhase::Begin, FingerPhase::Move, FingerPhase::End, FingerPhase::Cancel];
    match random.u8(..24) {
        0..3 => Input::key([Key::A, Key::Space, Key::LeftShift][device as usize], down),
        3 => Input::Key(KeyInput {
            text: Some(random.char(..)),
            mods: Mods::from_bits_truncate(random.u8(..)),
            ..KeyInput::new(any(random), down)
        }),
        4 => Input::Text(random.char(..)),
        5 => Input::PointerMoved(at),
        6 => Input::PointerWarped(at),
        7 if down => Input::PointerEntered(at),
        7 => Input::PointerLeft,
        8 => Input::Wheel(at),
        9 | 10 => Input::Button(any(random), down),
        11..14 => Input::Touch(device.into(), phases[random.usize(..4)], at),
        14 => Input::Pad(device, down),
        15 => Input::PadButton(device, any(random), down),
        16 => Input::PadAxis(device, any(random), random.f32() * 2.0 - 1.0),
        17 => Input::Resize(Size { width: at.x.abs(), height: at.y }),
        18 => Input::Focus(random.u8(..4) > 0),
        19 => Input::Pen(down.then(|| random.f32())),
        20 if down => Input::DragOver(at),
        20 => Input::DragLeft,
        21 if down => Input::Scale(1.0 + random.f32()),
        21 => Input::Visible(random.bool()),
        22 => Input::Mods(Mods::from_bits_truncate(random.u8(..))),
        _ => Input::PointerLock(down),
    }
}
