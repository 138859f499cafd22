//! Sounds that start at a time of the queue.

use std::time::Duration;

use allegretto::Time;
use allegretto::audio::{Audio, Play, Sound};
use allegretto::prelude::*;

use crate::{RATE, ms, offline};

/// Ten ticks of 60 Hz, in milliseconds.
const BEAT: f64 = 1000.0 / 6.0;

fn click() -> Sound {
    Sound::from_samples(RATE, [1.0]).unwrap()
}

/// A sound card on the virtual clock.
#[derive(Clone, Copy, Debug)]
struct Card {
    /// How much faster than the system's clock its crystal is.
    error: f64,
    buffer: usize,
    /// It plays nothing for 300 ms from this second on.
    stalls_at: f64,
}

const CARD: Card = Card { error: 0.0, buffer: 80, stalls_at: f64::MAX };

/// Runs a game with frames of 50 ms, which plays on every tenth tick. Gives the millisecond of the
/// system's clock at which each click leaves the card.
fn clicks(card: Card, seconds: f64, play: fn(&Audio, &Events)) -> Vec<f64> {
    let ((audio, mut mixdown), (mut events, clock)) = (offline(), Events::simulated());
    let mut random = fastrand::Rng::with_seed(7);
    let frame_seconds = 1.0 / (f64::from(RATE) * (1.0 + card.error));
    let (mut due, mut heard, mut stalls_at) = (0.003, Vec::new(), card.stalls_at);
    events.clock().start(Rate::hz(60).unwrap());
    clock.advance(ms(7));
    while due < seconds {
        clock.advance(Duration::from_micros(random.u64(49_000..51_000)));
        loop {
            // Most requests reach the mixer soon, and some several milliseconds late.
            let asked = due + 0.006 * random.f64().powi(3);
            let asked = Time::ZERO + Duration::from_secs_f64(asked);
            if asked > clock.now() {
                break;
            }
            let frames = mixdown.next_frames_at(card.buffer, asked);
            let loud = frames.iter().enumerate().filter(|(_, frame)| frame[0] > 0.5);
            heard.extend(loud.map(|(at, _)| 1000.0 * (due + at as f64 * frame_seconds)));
            due += card.buffer as f64 * frame_seconds;
            if due > stalls_at {
                (due, stalls_at) = (due + 0.3, f64::MAX);
            }
        }
        while let Some(event) = events.poll() {
            if matches!(event, Event::Tick(tick) if tick.count % 10 == 0) {
                play(&audio, &events);
            }
        }
    }
    heard
}

fn on_the_tick(audio: &Audio, events: &Events) {
    audio.play_at(&click(), Play::ONCE, events.time(), events);
}

/// How far the worst gap between two clicks is from a beat.
fn unevenness(clicks: &[f64]) -> f64 {
    clicks.windows(2).map(|pair| (pair[1] - pair[0] - BEAT).abs()).fold(0.0, f64::max)
}

/// The least and the greatest time from a tick to its click.
fn delays(clicks: &[f64]) -> (f64, f64) {
    let delays = clicks.iter().map(|click| click % BEAT);
    (delays.clone().fold(f64::MAX, f64::min), delays.fold(0.0, f64::max))
}

#[test]
fn a_click_on_every_tenth_tick_is_even_under_frames_of_50_ms() {
    for buffer in [20, 80, 341] {
        let card = Card { buffer, ..CARD };
        let (timed, plain) = (
            clicks(card, 10.0, on_the_tick),
            clicks(card, 10.0, |audio, _| _ = audio.play(&click())),
        );
        println!("{card:?}: {:.2} ms, and {:.2} ms", unevenness(&timed), unevenness(&plain));
        assert_eq!(timed.len(), 59);
        assert!(unevenness(&timed) < 0.5 && unevenness(&plain) > 15.0);
    }
}

#[test]
fn clicks_do_not_drift_on_a_card_whose_clock_is_off() {
    // Without following the card, two minutes would put them 24 ms off.
    for error in [-200e-6, 200e-6] {
        let heard = clicks(Card { error, ..CARD }, 120.0, on_the_tick);
        let (least, most) = delays(&heard);
        println!("{error}: {:.2} ms, delays {least:.2} to {most:.2} ms", unevenness(&heard));
        assert_eq!(heard.len(), 719);
        assert!(unevenness(&heard) < 0.5 && most - least < 1.0 && (79.0..81.0).contains(&most));
    }
}

#[test]
fn the_delay_is_as_before_two_seconds_after_the_card_has_stalled() {
    let heard = clicks(Card { stalls_at: 2.0, ..CARD }, 8.0, on_the_tick);
    let (least, most) = delays(&heard[heard.partition_point(|&click| click < 4800.0)..]);
    assert!(least > 79.0 && most < 81.0, "{least} {most}");
}

#[test]
fn a_sound_starts_at_its_very_frame_or_at_once_if_that_has_passed() {
    let ((audio, mut mixdown), (events, _)) = (offline(), Events::<()>::simulated());
    audio.set_delay(ms(10));
    let at = |time| audio.play_at(&click(), Play::ONCE, Time::ZERO + ms(time), &events);
    let mut loud = || -> Vec<usize> {
        let frames = mixdown.next_frames(8000);
        (0..8000).filter(|&index| frames[index] == [1.0; 2]).collect()
    };
    let (_, stopped, ahead) = (at(1), at(500), at(1503));
    stopped.stop();
    assert_eq!(loud(), [88]);
    assert!(ahead.is_playing());
    at(0);
    assert_eq!(loud(), [0, 4104]);
}

#[test]
fn a_pause_holds_sounds_that_wait_for_their_time() {
    let ((audio, mut mixdown), (events, _)) = (offline(), Events::<()>::simulated());
    let _notes =
        [250, 500].map(|at| audio.play_at(&click(), Play::ONCE, Time::ZERO + ms(at), &events));
    audio.set_paused(true);
    mixdown.next_frames(16_000);
    audio.set_paused(false);
    let frames = mixdown.next_frames(8000);
    let loud: Vec<_> = (0..8000).filter(|&index| frames[index] == [1.0; 2]).collect();
    assert!(matches!(loud[..], [first, second] if second - first == 2000), "{loud:?}");
}
