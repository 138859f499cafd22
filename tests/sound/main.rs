//! Sound, by its samples.
#![cfg(feature = "audio")]

#[cfg(target_os = "linux")]
mod device;
mod files;
mod groups;
mod playing;
#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;
mod timing;

use std::time::Duration;

use allegretto::audio::{Audio, Mixdown, Play, Sound};

const RATE: u32 = 8000;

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

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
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
