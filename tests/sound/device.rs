//! A real output, on an ALSA whose only device writes to a pipe.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Receiver, sync_channel};

use allegretto::audio::{Audio, Sound};
use allegretto::block_on;

use crate::support::wait_until;
use crate::{RATE, steady, wav};

/// Runs `test` in a process of its own, since ALSA reads its configuration from the environment.
/// The device is there while `card/samples` is, in the folder that `test` is given.
fn alone(test: fn(&Path)) {
    if let Some(config) = std::env::var_os("SOUND_TEST_FOLDER") {
        return test(config.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let (config, pipe) = (folder.path().join("alsa.conf"), folder.path().join("card/samples"));
    let alsa = format!("pcm.default {{ type file file {pipe:?} slave.pcm {{ type null }} }}");
    std::fs::write(&config, alsa).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "--nocapture", std::thread::current().name().unwrap()])
        .env("ALSA_CONFIG_PATH", config)
        .env("SOUND_TEST_FOLDER", folder.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}

/// Gives the left side's samples, in blocks. The device fails once this is dropped.
fn plug_in(folder: &Path) -> Receiver<Vec<f32>> {
    let (spare, card) = (folder.join("spare"), folder.join("card"));
    std::fs::create_dir(&spare).unwrap();
    assert!(Command::new("mkfifo").arg(spare.join("samples")).status().unwrap().success());
    std::fs::rename(spare, &card).unwrap();
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || {
        let (mut pipe, mut block) = (File::open(card.join("samples")).unwrap(), [0; 8 * 1024]);
        let left = |frame: &[u8]| f32::from_ne_bytes(*frame.first_chunk().unwrap());
        while pipe.read_exact(&mut block).is_ok()
            && sender.send(block.chunks(8).map(left).collect()).is_ok()
        {}
        std::fs::remove_dir_all(card).unwrap();
    });
    receiver
}

#[track_caller]
fn wait_for_level(card: &Receiver<Vec<f32>>, level: f32) {
    let steady = |block: Vec<f32>| block.iter().all(|sample| (sample - level).abs() < 1e-4);
    wait_until("the sound", || card.try_recv().is_ok_and(steady));
}

#[test]
fn sound_returns_with_the_device_and_the_cause_is_told_meanwhile() {
    alone(|folder| {
        let audio = Audio::new();
        audio.play_loop(&steady(0.25));
        for _ in 0..2 {
            wait_until("a cause", || audio.why_silent().is_some_and(|why| why.contains("device")));
            let shot = audio.play(&steady(0.5));
            wait_until("the shot to pass in silence", || !shot.is_playing());
            let card = plug_in(folder);
            wait_for_level(&card, 0.25);
            wait_until("no cause", || audio.why_silent().is_none());
        }
    });
}

fn status(name: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn ten_minutes_of_music_stream_in_a_few_megabytes() {
    alone(|folder| {
        let (path, size) = (folder.join("music.wav"), 600 * 48_000 * 4_u32);
        let mut start = wav(1, 2, 48_000, 16, &[0, 32].repeat(10 * RATE as usize));
        start[4..8].copy_from_slice(&(size + 36).to_le_bytes());
        start[40..44].copy_from_slice(&size.to_le_bytes());
        std::fs::write(&path, start).unwrap();
        File::options().write(true).open(&path).unwrap().set_len(u64::from(size) + 44).unwrap();

        let (card, audio) = (plug_in(folder), Audio::new());
        let before = status("VmHWM:");
        let music = block_on(Sound::load(path)).unwrap();
        assert_eq!(music.duration().as_secs(), 600);
        let voice = audio.play(&music);
        wait_for_level(&card, 0.25);
        wait_for_level(&card, 0.0);
        let kilobytes = status("VmHWM:") - before;
        assert!(voice.is_playing() && kilobytes < 5000, "{kilobytes} kB");
    });
}
