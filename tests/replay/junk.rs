//! Files that are cut short, damaged or made up.

use allegretto::replay::RecordingError;

use super::format::{SAMPLE, file};
use super::*;

fn error(bytes: &[u8]) -> String {
    Recording::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn each_fault_is_named() {
    for junk in [&b""[..], b"{\"type\":\"ready\",\"now_us\":1}", &[0; 100], &SAMPLE[..11]] {
        assert_eq!(error(junk), "this is not an allegretto recording");
    }
    let patched =
        |at: usize, with: &[u8]| error(&[&SAMPLE[..at], with, &SAMPLE[at + with.len()..]].concat());
    assert!(patched(8, &[3]).contains("version 3, and this program reads up to 2"));
    assert!(patched(12, &[0xff; 4]).contains("byte 12 has an absurd length"));
    assert!(patched(30, &[0xaa]).contains("byte 12 fails its checksum"));
    assert!(error(&SAMPLE[..15]).contains("cut short"));

    let seed: &[u8] = &[0, 7];
    let nan = [&[30, 0][..], &f32::NAN.to_le_bytes(), &[0; 4]].concat();
    let endless_list = [&[2][..], &[0; 9], &[0xff; 9], &[1]].concat();
    for record in [&[99, 0][..], &[23, 0, 8], b"\x19\x00\x00\x03Zed", &nan, &endless_list] {
        assert!(error(&file(&[seed, record])).contains("byte 22 holds a bad record"), "{record:?}");
    }
    for blocks in [&[&[3u8][..]][..], &[seed, seed], &[seed, &[5, 3]]] {
        assert!(error(&file(blocks)).contains("out of place"), "{blocks:?}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = Recording::open(folder.path().join("last.rec")).unwrap_err();
    assert!(matches!(error, RecordingError::Io { .. }) && error.to_string().contains("last.rec"));
}

#[test]
fn a_huge_file_of_junk_is_refused_where_it_starts() {
    let junk = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&junk, [&SAMPLE[..12], &[0xff; 8]].concat()).unwrap();
    junk.as_file().set_len(if cfg!(unix) { 1 << 36 } else { 1 << 20 }).unwrap();
    assert!(matches!(Recording::open(&junk), Err(RecordingError::Damaged { offset: 12, .. })));
}

#[test]
fn a_file_cut_anywhere_plays_its_whole_blocks() {
    let whole = file(&[&[0, 7], &[6, 2], &[6, 0, 6, 0], &[5]]);
    for (ends, ticks) in [(22..32, 0), (32..44, 1), (44..whole.len(), 3)] {
        let zeroed = [&whole[..ends.start], &[0; 64]].concat();
        for bytes in ends.map(|end| &whole[..end]).chain([&zeroed[..]]) {
            let cut = Recording::from_bytes(bytes).unwrap();
            assert_eq!((cut.ticks(), cut.is_complete()), (ticks, false));
            assert_eq!(watch(&mut cut.events()).len() as u64, ticks);
        }
    }
}

#[test]
fn no_flipped_bit_passes_for_a_whole_recording() {
    for bit in 0..SAMPLE.len() * 8 {
        let mut bytes = SAMPLE.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(!Recording::from_bytes(&bytes).is_ok_and(|read| read.is_complete()), "bit {bit}");
    }
}

/// The checksum is put right after each change, so that the records themselves are tried.
#[test]
fn fuzzed_records_are_refused_or_play_to_their_end() {
    let mut played = 0;
    for seed in 0..6000 {
        let (random, mut records) = (&mut Rng::with_seed(seed), SAMPLE[20..].to_vec());
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..records.len());
            match random.u8(..5) {
                0 => _ = records.remove(at),
                1 => records.insert(at, random.u8(..34)),
                2 => _ = records.splice(at..at, [0xff; 8].into_iter().take(random.usize(1..=8))),
                _ => records[at] = random.u8(..),
            }
        }
        if let Ok(recording) = Recording::from_bytes(&file(&[&records])) {
            let (mut events, _) = Events::<()>::simulated();
            recording.replay().speed([1.0, 1e-9, 1e30][seed as usize % 3]).start(&mut events);
            // `Close` also ends a wait that is longer than time itself.
            while !matches!(block_on(events.next()), Event::ReplayEnd | Event::Close) {
                assert!((0.0..=1.0).contains(&events.tick_fraction()), "seed {seed}");
            }
            played += 1;
        }
    }
    assert!((300..5000).contains(&played), "{played} were readable");
}

#[test]
fn a_file_that_ends_in_zeros_plays_up_to_them() {
    let new = record(|events| {
        for _ in 0..30 {
            inject(events, tap(Key::A));
            brief(events, ms(20));
        }
    });
    for whole in [SAMPLE, new.as_bytes()] {
        let all = watch(&mut Recording::from_bytes(whole).unwrap().events());
        let mut longest = all.len();
        for (lost, padding) in (1..150).zip([0, 4096].into_iter().cycle()) {
            let bytes = [&whole[..whole.len() - lost], &vec![0; lost + padding]].concat();
            let rest = Recording::from_bytes(&bytes).unwrap();
            let played = watch(&mut Recording::from_bytes(rest.as_bytes()).unwrap().events());
            assert!(!rest.is_complete() && all.starts_with(&played), "{lost} bytes lost");
            assert!((all.len().saturating_sub(lost)..=longest).contains(&played.len()));
            longest = played.len();
        }
    }
}
