//! Loading and streaming.

use std::f32::consts::TAU;

use allegretto::audio::{Play, Sound};
use allegretto::block_on;

use crate::{RATE, assert_near, ms, offline, played, wav};

/// A fifth of a second, 440 Hz on the left and 880 Hz on the right, at half of full scale:
/// `sox -n -r 8000 -c 2 tones.ogg synth 0.2 sine 440 sine 880 vol 0.5`
const OGG: &[u8] = include_bytes!("files/tones.ogg");
const FLAC: &[u8] = include_bytes!("files/tones.flac");
const MP3: &[u8] = include_bytes!("files/tones.mp3");
/// The same with `pad 0 135.8`, which makes them long enough to be streamed.
const LONG_OGG: &[u8] = include_bytes!("files/long.ogg");
const LONG_FLAC: &[u8] = include_bytes!("files/long.flac");
/// Their length in milliseconds.
const LONG: u64 = 136_000;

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
fn a_wav_written_to_a_pipe_has_no_true_length_and_loads() {
    // `sox -n -r 8000 -c 1 -b 16 -t wav - synth 0.01 sine 440 | cat > piped.wav`
    assert_eq!(Sound::from_bytes(include_bytes!("files/piped.wav")).unwrap().duration(), ms(10));
    for stated in [0, 0x7fff_ffff, 0x8000_0000, u32::MAX] {
        let mut file = wav(1, 1, RATE, 16, &[0; 16_000]);
        for size in [4, 40] {
            file[size..size + 4].copy_from_slice(&stated.to_le_bytes());
        }
        assert_eq!(Sound::from_bytes(&file).unwrap().duration(), ms(1000), "{stated:x}");
    }
}

fn tones(at: usize) -> [f32; 2] {
    [440.0, 880.0].map(|hz| (at as f32 / RATE as f32 * hz * TAU).sin() / 2.0)
}

#[test]
fn a_file_has_its_exact_length_and_its_sides_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Töne 1.WAV");
    for (file, length) in [(OGG, 200), (FLAC, 200), (MP3, 200), (LONG_OGG, LONG), (LONG_FLAC, LONG)]
    {
        std::fs::write(&path, file).unwrap();
        let sound = block_on(Sound::load(&path)).unwrap();
        assert_eq!(sound.duration(), ms(length));
        assert_near(&played(&sound, Play::ONCE, 1500)[20..], |at| tones(at + 20), 0.1);
    }
}

#[test]
fn a_stream_loops_with_no_gap_and_ends_when_it_is_not_looped() {
    let ramp: Vec<u8> = (0..LONG * 8).map(|at| (at / 64 % 251) as u8).collect();
    for file in [LONG_OGG, LONG_FLAC, &wav(1, 1, RATE, 8, &ramp)] {
        let (sound, round) = (Sound::from_bytes(file).unwrap(), LONG as usize * 8 / 64);
        let heard = played(&sound, Play { speed: 64.0, ..Play::LOOP }, round + 100);
        assert!(heard[..25].iter().any(|frame| frame[0].abs() > 0.3));
        assert_near(&heard[round..], |at| heard[at], 1e-6);
    }
    let (audio, mut mixdown) = offline();
    let sound = Sound::from_bytes(&wav(1, 1, RATE, 8, &ramp)).unwrap();
    let voice = audio.play_with(&sound, Play { speed: 64.0, ..Play::ONCE });
    mixdown.next_frames(LONG as usize * 8 / 64 - 1);
    assert!(voice.is_playing());
    mixdown.next_frames(2);
    assert!(!voice.is_playing());
}

#[test]
fn two_voices_stream_one_file_and_outlive_its_being_emptied() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.wav");
    let ramp: Vec<u8> = (0..LONG * 8).map(|at| 128 + (at % 50) as u8).collect();
    std::fs::write(&path, wav(1, 1, RATE, 8, &ramp)).unwrap();
    let (sound, (audio, mut mixdown)) = (block_on(Sound::load(&path)).unwrap(), offline());
    let first = audio.play_loop(&sound);
    mixdown.next_frames(10_010);
    audio.play_loop(&sound);
    let both = |at| [((at + 10) % 50 + at % 50) as f32 / 128.0; 2];
    assert_near(&mixdown.next_frames(100_000), both, 1e-6);

    std::fs::write(&path, "").unwrap();
    first.set_speed(64.0);
    mixdown.next_frames(2000);
    // It goes round what is left in memory, or ends, and never hangs.
    assert!(mixdown.next_frames(2000).as_flattened().iter().all(|sample| sample.abs() < 1.0));
}

#[test]
fn a_bad_file_is_an_error_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(Option<&[u8]>, &str); 10] = [
        (None, "os error 2"),
        (Some(b""), "empty"),
        (Some(b"<html>404</html>"), "WAV, Ogg Vorbis, MP3 or FLAC"),
        (Some(&OGG[..OGG.len() - 50]), "cut short"),
        (Some(&wav(1, 1, RATE, 16, &[0; 8000])[..3000]), "cut short"),
        (Some(&LONG_OGG[..LONG_OGG.len() - 50]), "cut short"),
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
    let short = wav(1, 2, RATE, 16, &[1; 400]);
    for (whole, reach) in [(&short[..], 44), (OGG, OGG.len()), (MP3, MP3.len()), (FLAC, 200)] {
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
