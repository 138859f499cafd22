//! Any interleaving of presses, releases, focus changes, flushes and ticks, against a plain model.

use std::collections::VecDeque;

use allegretto::{Source, Time};

use super::*;

const KEYS: [Key; 3] = [Key::A, Key::Space, Key::LeftShift];
/// The keys, then the left mouse button.
const THINGS: usize = KEYS.len() + 1;

fn input(thing: usize, down: bool) -> Input {
    KEYS.get(thing).map_or(Input::Button(Button::Left, down), |&key| Input::key(key, down))
}

fn thing_of(event: &Event) -> Option<(usize, bool)> {
    let key = |key| KEYS.iter().position(|&known| known == key).unwrap();
    Some(match *event {
        Event::KeyDown(down) => (key(down.key), true),
        Event::KeyUp(up) => (key(up.key), false),
        Event::MouseDown(_) => (KEYS.len(), true),
        Event::MouseUp(_) => (KEYS.len(), false),
        _ => return None,
    })
}

/// What the game has seen, and what it is still owed.
#[derive(Default)]
struct Model {
    /// The presses that must come out, in order, with their times.
    owed: VecDeque<(Time, usize)>,
    held: [bool; THINGS],
    presses: [u32; THINGS],
    released: [bool; THINGS],
    last: Time,
    ticks: u64,
}

impl Model {
    fn take(&mut self, events: &mut Events) -> bool {
        let Some(event) = events.poll() else { return false };
        assert!(self.last <= events.time() && events.time() <= events.now());
        self.last = events.time();
        if let Some((thing, down)) = thing_of(&event) {
            assert_ne!(std::mem::replace(&mut self.held[thing], down), down, "downs and ups pair");
            if down {
                assert_eq!(self.owed.pop_front(), Some((events.time(), thing)));
            }
            self.presses[thing] += u32::from(down);
            self.released[thing] |= !down;
        }
        if let Event::Tick(tick) = event {
            self.ticks += 1 + tick.skipped;
            assert_eq!(tick.count, self.ticks);
            assert!(
                self.owed.front().is_none_or(|&(time, _)| time >= events.time()),
                "a press missed its tick"
            );
            self.check(events);
            (self.presses, self.released) = Default::default();
        }
        true
    }

    fn check(&self, events: &Events) {
        let (keys, mouse) = (events.keyboard(), events.mouse());
        let left = Button::Left;
        for thing in 0..THINGS {
            let state = match KEYS.get(thing) {
                Some(&key) => {
                    (keys.down(key), keys.pressed(key), keys.presses(key), keys.released(key))
                }
                None => (
                    mouse.down(left),
                    mouse.pressed(left),
                    mouse.presses(left),
                    mouse.released(left),
                ),
            };
            let presses = self.presses[thing];
            assert_eq!(
                state,
                (self.held[thing] || presses > 0, presses > 0, presses, self.released[thing])
            );
        }
    }
}

fn play(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut events, clock) = simulated();
    events.clock().start(hz(60.0));
    let (mut model, mut hand, mut focused) = (Model::default(), [false; THINGS], true);
    for _ in 0..300 {
        match random.u8(..100) {
            0..45 => {
                let thing = random.usize(..THINGS);
                hand[thing] ^= true;
                let source = if thing < KEYS.len() { Source::KEYBOARD } else { Source::MOUSE };
                let heard = !events.is_paused() && events.sources().contains(source);
                if hand[thing] && heard && (focused || source == Source::MOUSE) {
                    model.owed.push_back((clock.now(), thing));
                }
                inject(&events, [input(thing, hand[thing])]);
            }
            45..70 => clock.advance(Duration::from_micros(random.u64(..20_000))),
            70 => clock.advance(ms(400)),
            // A frame, with several ticks or none; or only part of one.
            71..80 => while model.take(&mut events) {},
            80..88 => drop(model.take(&mut events)),
            88..90 => assert_eq!(events.peek().is_none(), events.is_empty()),
            90..94 => {
                focused ^= true;
                inject(&events, [Input::Focus(focused)]);
            }
            94..96 => {
                events.flush();
                model.owed.clear();
            }
            96..98 => events.set_paused(!events.is_paused()),
            _ => {
                let on = random.u8(..3) > 0;
                events.set_source(Source::KEYBOARD, on);
                model.owed.retain(|&(_, thing)| on || thing == KEYS.len());
            }
        }
    }
    inject(&events, (0..THINGS).map(|thing| input(thing, false)));
    while model.take(&mut events) {}
    assert!(model.owed.is_empty(), "a press was lost");
    assert_eq!(model.held, [false; THINGS], "something stuck");
}

#[test]
fn no_tap_is_lost_or_doubled_nothing_sticks_and_order_is_kept() {
    for seed in 0..1000 {
        assert!(std::panic::catch_unwind(|| play(seed)).is_ok(), "with seed {seed}");
    }
}
