//! Groups and fades.

use allegretto::audio::{Play, Sound};

use crate::{RATE, assert_near, assert_settles, ms, offline, steady};

#[test]
fn each_group_has_its_own_volume_under_that_of_all() {
    let (audio, mut mixdown) = offline();
    let (music, effects) = (audio.group(), audio.group());
    music.set_volume(0.5);
    music.play_loop(&steady(0.4));
    effects.play_loop(&steady(0.1));
    audio.play_loop(&steady(0.02));
    assert_near(&mixdown.next_frames(10), |_| [0.32; 2], 1e-6);
    effects.clone().set_volume(2.0);
    audio.set_volume(0.5);
    assert_settles(&mut mixdown, [0.21; 2]);
    music.stop_all();
    drop(effects);
    assert_settles(&mut mixdown, [0.11; 2]);
    audio.stop_all();
    assert_settles(&mut mixdown, [0.0; 2]);
}

#[test]
fn a_paused_group_holds_its_sounds_and_no_others() {
    let (audio, mut mixdown) = offline();
    let effects = audio.group();
    audio.play_loop(&steady(0.1));
    effects.play_loop(&steady(0.3)).set_paused(true);
    effects.set_paused(true);
    effects.play(&Sound::from_samples(RATE, [0.2; 700]).unwrap());
    assert_near(&mixdown.next_frames(2000), |_| [0.1; 2], 1e-6);
    effects.set_paused(false);
    assert_settles(&mut mixdown, [0.3; 2]);
    audio.set_paused(true);
    assert_settles(&mut mixdown, [0.0; 2]);
}

#[test]
fn a_fade_is_a_straight_line_that_other_changes_leave_alone() {
    let (audio, mut mixdown) = offline();
    let voice = audio.play_loop(&steady(0.8));
    voice.set_volume(0.0);
    voice.fade_to(1.0, ms(1000));
    let line = |at: usize| [0.8 * (at as f32 / 8000.0).min(1.0); 2];
    assert_near(&mixdown.next_frames(2048), line, 2e-3);
    voice.set_speed(2.0);
    audio.set_volume(1.0);
    assert_near(&mixdown.next_frames(8000), |at| line(at + 2048), 4e-3);
}

#[test]
fn a_sound_joins_the_fade_of_its_group_where_it_has_got_to() {
    let (audio, mut mixdown) = offline();
    let music = audio.group();
    music.fade_to(0.0, ms(1000));
    mixdown.next_frames(4000);
    let voice = music.play_loop(&steady(0.8));
    assert_near(&mixdown.next_frames(2000), |at| [0.4 - at as f32 / 1e4; 2], 2e-3);
    music.fade_to(1.0, ms(750));
    assert_near(&mixdown.next_frames(4000), |at| [0.2 + at as f32 / 1e4; 2], 2e-3);
    assert!(voice.is_playing());
}

#[test]
fn one_tune_fades_out_and_ends_while_the_next_fades_in() {
    let (audio, mut mixdown) = offline();
    let music = audio.group();
    let old = music.play_loop(&steady(0.5));
    mixdown.next_frames(100);
    music.fade_out(ms(500));
    let new = music.play_with(&steady(0.5), Play { volume: 0.0, ..Play::LOOP });
    new.fade_to(1.0, ms(500));
    assert_near(&mixdown.next_frames(3900), |_| [0.5; 2], 1e-3);
    assert!(old.is_playing());
    assert_near(&mixdown.next_frames(3900), |_| [0.5; 2], 1e-3);
    assert!(!old.is_playing() && new.is_playing());
}

#[test]
fn a_group_that_outlives_its_output_is_silent() {
    let (audio, mut mixdown) = offline();
    let music = audio.group();
    let voice = music.play_loop(&steady(0.5));
    drop(audio);
    assert!(!voice.is_playing() && !music.play_loop(&steady(0.5)).is_playing());
    assert_settles(&mut mixdown, [0.0; 2]);
}
