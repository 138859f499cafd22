//! The date jumps, for the game alone, by libfaketime.

use crate::player::{Player, tally};
use crate::support::wait_until;
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

fn libfaketime() -> PathBuf {
    let by_machine = std::fs::read_dir("/usr/lib").unwrap().map(|entry| entry.unwrap().path());
    (by_machine.chain(["/usr/lib".into(), "/usr/lib64".into()]))
        .map(|folder| folder.join("faketime/libfaketimeMT.so.1"))
        .find(|library| library.exists())
        .expect("libfaketime; tests/run installs it")
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_jump_of_the_date_moves_no_tick() {
    let folder = tempfile::tempdir().unwrap();
    let (offset, staged) = (folder.path().join("offset"), folder.path().join("staged"));
    let jump = |days: f64| {
        std::fs::write(&staged, format!("{days:+}d\n")).unwrap();
        std::fs::rename(&staged, &offset).unwrap();
    };
    jump(0.0);
    let mut game = tally();
    game.env("LD_PRELOAD", libfaketime()).env("FAKETIME_TIMESTAMP_FILE", &offset);
    // Setting the date leaves the monotonic clock alone.
    game.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    let start = Instant::now();
    let mut player = Player::start(&mut game);

    // macroquad's scene makes up 60 empty steps for each second gained, so one day is enough.
    for days in [1.0, -4000.0, 0.0] {
        jump(days);
        player.tell("work 100");
        player.burst(100, 2);
        player.wait("worked");
        let report = player.check();
        let number = |name: &str| report[name].as_f64().unwrap();
        let today = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
        assert_eq!(((number("wall_clock") - today) / 86_400.0).round(), days, "no jump");
        // The game itself checks each tick's time against its count.
        assert!(number("seconds") < start.elapsed().as_secs_f64());
        wait_until("more ticks", || player.check()["ticks"].as_f64() > Some(number("ticks") + 5.0));
    }
}
