//! The limits of size and rate.

use std::ops::RangeInclusive;

/// How many sounds play at once. Further ones are left out.
pub const MAX_VOICES: usize = 256;

/// The size of the largest sound file: 512 MiB.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The length of the longest sound that is made in code: 30 minutes at 48 kHz. A frame takes
/// 8 bytes of memory.
pub const MAX_FRAMES: usize = 30 * 60 * 48_000;

/// The sample rates that a sound can have, in hertz.
pub const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;

pub(super) fn check_rate(rate: u32) -> Result<(), String> {
    let (low, high) = SAMPLE_RATES.into_inner();
    if !SAMPLE_RATES.contains(&rate) {
        return Err(format!("its sample rate is {rate} Hz, outside {low} to {high} Hz"));
    }
    Ok(())
}

pub(super) fn check_length(frames: usize) -> Result<(), String> {
    if frames > MAX_FRAMES {
        return Err(format!("it is longer than {MAX_FRAMES} frames (30 minutes at 48 kHz)"));
    }
    Ok(())
}

pub(super) fn check_file_size(bytes: u64) -> Result<(), String> {
    match bytes {
        0 => Err("the file is empty".into()),
        _ if bytes <= MAX_FILE_BYTES as u64 => Ok(()),
        _ => Err(format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)),
    }
}
