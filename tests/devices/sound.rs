//! Sound, by its samples.

use std::f32::consts::TAU;

use allegretto::audio::{Audio, MAX_VOICES, Mixdown, Play, Sound};
use allegretto::block_on;

use crate::ms;

const RATE: u32 = 8000;
/// A fifth of a second, 440 Hz on the left and 880 Hz on the right, at half of full scale:
/// `sox -n -r 8000 -c 2 tones.ogg synth 0.2 sine 440 sine 880 vol 0.5`
const OGG: &[u8] = include_bytes!("tones.ogg");

fn offline() -> (Audio, Mixdown) {
    Audio::offline(RATE).unwrap()
}

fn steady(level: f32) -> Sound {
    Sound::from_samples(RATE, [level; 100]).unwrap()
}

fn played(sound: &Sound, how: Play, count: usize) -> Vec<[f32; 2]> {
    let (audio, mut mixdown) = offline();
    audio.play_with(sound, how);
    mixdown.next_frames(count)
}

#[track_caller]
fn assert_near(heard: &[[f32; 2]], expected: impl Fn(usize) -> [f32; 2], margin: f32) {
    for (index, frame) in heard.iter().enumerate() {
        let wanted = expected(index);
        let near = (0..2).all(|side| (frame[side] - wanted[side]).abs() <= margin);
        assert!(near, "frame {index} is {frame:?}, not {wanted:?}");
    }
}

/// Checks the level once a change has had its time.
#[track_caller]
fn assert_settles(mixdown: &mut Mixdown, level: [f32; 2]) {
    assert_near(&mixdown.next_frames(600)[400..], |_| level, 1e-4);
}

fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (block, size) = (channels * bits / 8, data.len() as u32);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        data,
    ];
    parts.concat()
}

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

#[test]
fn every_depth_of_wav_gives_the_same_samples() {
    let halves: [(u16, u16, &[u8]); 4] =
        [(1, 8, &[192]), (1, 16, &[0, 64]), (1, 24, &[0, 0, 64]), (3, 32, &0.5_f32.to_le_bytes())];
    for (format, bits, half) in halves {
        for channels in [1, 2] {
            let file = wav(format, channels, RATE, bits, &half.repeat(80 * channels as usize));
            let sound = Sound::from_bytes(&file).unwrap();
            assert_eq!(sound.duration(), ms(10));
            assert_near(&played(&sound, Play::ONCE, 80), |_| [0.5; 2], 1e-6);
        }
    }
}

#[test]
fn a_wav_written_to_a_pipe_has_no_sizes_and_loads() {
    let mut file = wav(1, 1, RATE, 16, &[0; 1600]);
    for size in [4, 40] {
        file[size..size + 4].fill(0xff);
    }
    assert_eq!(Sound::from_bytes(&file).unwrap().duration(), ms(100));
}

#[test]
fn an_ogg_has_its_exact_length_and_its_sides_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Töne 1.WAV");
    std::fs::write(&path, OGG).unwrap();
    let sound = block_on(Sound::load(path)).unwrap();
    assert_eq!(sound.duration(), ms(200));
    let tones = |at| [440.0, 880.0].map(|hz| (at as f32 / RATE as f32 * hz * TAU).sin() / 2.0);
    assert_near(&played(&sound, Play::ONCE, 1500), tones, 0.1);
}

#[test]
fn a_bad_file_is_an_error_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(Option<&[u8]>, &str); 9] = [
        (None, "os error 2"),
        (Some(b""), "empty"),
        (Some(b"<html>404</html>"), "WAV or Ogg"),
        (Some(&OGG[..OGG.len() - 50]), "cut short"),
        (Some(&wav(1, 1, RATE, 16, &[0; 8000])[..3000]), "cut short"),
        (Some(&wav(1, 6, RATE, 16, &[0; 120])), "6 channels"),
        (Some(&wav(1, 1, 5, 16, &[0; 120])), "5 Hz"),
        (Some(&wav(1, 1, 0, 16, &[0; 120])), ""),
        (Some(&wav(3, 1, RATE, 32, &f32::NAN.to_le_bytes())), "finite"),
    ];
    for (index, (bytes, cause)) in cases.into_iter().enumerate() {
        let path = folder.path().join(format!("{index}.wav"));
        bytes.inspect(|bytes| std::fs::write(&path, bytes).unwrap());
        let error = block_on(Sound::load(&path)).unwrap_err().to_string();
        assert!(error.contains(path.to_str().unwrap()) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_file_never_panics() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut refused = 0;
    for (whole, reach) in [(&wav(1, 2, RATE, 16, &[1; 400])[..], 44), (OGG, OGG.len())] {
        for _ in 0..if reach == 44 { 3000 } else { 100 } {
            let mut file = whole.to_vec();
            for _ in 0..random.u8(1..4) {
                file[random.usize(..reach)] =
                    random.choice([0, 1, 255, random.clone().u8(..)]).unwrap();
            }
            refused += usize::from(Sound::from_bytes(&file).is_err());
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn an_endless_sound_is_refused_at_once() {
    assert!(Sound::from_samples(RATE, std::iter::repeat(0.0)).is_err());
    let error = Sound::from_fn(f32::INFINITY, |_| unreachable!()).unwrap_err();
    assert!(error.to_string().contains("30 minutes"), "{error}");
}
