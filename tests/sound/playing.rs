//! One sound at a time.

use std::f32::consts::TAU;

use allegretto::audio::{MAX_VOICES, Play, Sound};

use crate::{RATE, assert_near, assert_settles, offline, played, steady};

#[test]
fn samples_come_out_as_they_went_in_and_then_silence() {
    let wave = |index: usize| [index as f32 / 300.0, -0.25];
    let (audio, mut mixdown) = offline();
    let voice = audio.play(&Sound::from_stereo(RATE, (0..300).map(wave)).unwrap());
    assert!(voice.is_playing());
    assert_near(&mixdown.next_frames(600), |at| if at < 300 { wave(at) } else { [0.0; 2] }, 1e-6);
    assert!(!voice.is_playing());
}

#[test]
fn a_loop_has_no_gap() {
    let sound = Sound::from_samples(RATE, (0..7).map(|index| index as f32 / 8.0)).unwrap();
    assert_near(&played(&sound, Play::LOOP, 1000), |at| [(at % 7) as f32 / 8.0; 2], 1e-6);
}

#[test]
fn pitch_is_kept_across_sample_rates_and_follows_the_speed() {
    let sound = Sound::from_fn(1.0, |t| (t * 100.0 * TAU).sin()).unwrap();
    for speed in [1.0, 2.0] {
        let wave = |at| [(at as f32 / RATE as f32 * speed * 100.0 * TAU).sin(); 2];
        assert_near(&played(&sound, Play { speed, ..Play::ONCE }, 2000), wave, 1e-3);
    }
}

#[test]
fn volumes_multiply_and_sounds_add() {
    let (audio, mut mixdown) = offline();
    let voice = audio.play_with(&steady(0.4), Play { volume: 0.5, ..Play::LOOP });
    assert_near(&mixdown.next_frames(10), |_| [0.2; 2], 1e-6);
    audio.play_loop(&steady(0.1));
    assert_settles(&mut mixdown, [0.3; 2]);
    voice.set_volume(0.25);
    audio.set_volume(0.5);
    assert_settles(&mut mixdown, [0.1; 2]);
    audio.set_volume(0.0);
    assert_settles(&mut mixdown, [0.0; 2]);
}

#[test]
fn a_game_that_starts_muted_makes_no_sound() {
    let (audio, mut mixdown) = offline();
    audio.set_volume(0.0);
    audio.play(&steady(0.5));
    assert_near(&mixdown.next_frames(200), |_| [0.0; 2], 0.0);
}

#[test]
fn panning_keeps_the_power() {
    let (audio, mut mixdown) = offline();
    let voice = audio.play_with(&steady(0.5), Play { pan: -1.0, ..Play::LOOP });
    assert_settles(&mut mixdown, [0.5_f32.sqrt(), 0.0]);
    voice.set_pan(1.0);
    assert_settles(&mut mixdown, [0.0, 0.5_f32.sqrt()]);
}

#[test]
fn pausing_and_stopping_fade_and_a_stop_is_final() {
    let (audio, mut mixdown) = offline();
    let voice = audio.play_loop(&steady(0.5));
    for (paused, level) in [(true, 0.0), (false, 0.5)] {
        voice.set_paused(paused);
        assert_settles(&mut mixdown, [level; 2]);
        assert!(voice.is_playing());
    }
    voice.stop();
    assert!(!voice.is_playing());
    assert!(mixdown.next_frames(1)[0][0] > 0.4, "a stop must not click");
    voice.set_paused(false);
    assert_settles(&mut mixdown, [0.0; 2]);
}

#[test]
fn a_pause_keeps_the_place() {
    let (audio, mut mixdown) = offline();
    let voice =
        audio.play(&Sound::from_samples(RATE, (0..4000).map(|at| at as f32 / 4e3)).unwrap());
    mixdown.next_frames(1000);
    voice.set_paused(true);
    mixdown.next_frames(8000);
    voice.set_paused(false);
    assert_near(&mixdown.next_frames(600)[400..], |at| [(1400 + at) as f32 / 4e3; 2], 0.01);
}

#[test]
fn the_last_word_on_pausing_holds() {
    let (audio, mut mixdown) = offline();
    let voice = audio.play_loop(&steady(0.5));
    [true, false, true].into_iter().for_each(|paused| voice.set_paused(paused));
    assert_settles(&mut mixdown, [0.0; 2]);
}

#[test]
fn voices_past_the_limit_are_left_out_until_there_is_room() {
    let (audio, mut mixdown) = offline();
    for _ in 0..3 {
        let voices = (0..MAX_VOICES + 9).map(|_| audio.play_loop(&steady(1.0 / 512.0)));
        assert_eq!(voices.filter(|voice| voice.is_playing()).count(), MAX_VOICES);
        assert_settles(&mut mixdown, [0.5; 2]);
        audio.stop_all();
        assert_settles(&mut mixdown, [0.0; 2]);
        mixdown.next_frames(1);
    }
}

#[test]
fn wild_settings_and_empty_sounds_are_harmless() {
    for wild in [f32::NAN, f32::INFINITY, -f32::INFINITY, 0.0, 1e30] {
        let how = Play { volume: wild, speed: wild, pan: wild, looped: true };
        assert!(played(&steady(0.5), how, 300).as_flattened().iter().all(|at| at.abs() <= 1.0));
    }
    assert_eq!(played(&Sound::from_samples(RATE, []).unwrap(), Play::LOOP, 2), [[0.0; 2]; 2]);
}
