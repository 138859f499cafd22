//! Ten million events of every kind, in rounds that are each checked in full.

use crate::neighbours::{copy_and_paste, go_full_screen_and_back, holding_a_key, tap_a_hotkey};
use crate::player::{LAYOUTS, Player, status, tally};
use crate::scaled;
use crate::support::{Driver, Program, sleep_ms, wait_until};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// In each round: numbers from each of four threads, and steps in each of two bursts.
const NUMBERS: u32 = 4000;
const STEPS: usize = 8000;
/// How many kinds of disturbance there are.
const KINDS: usize = 9;

/// Upsets the game between two bursts, and says how.
fn disturb(player: &mut Player, round: usize) -> &'static str {
    match round % KINDS {
        0 => {
            player.look_away(|_| {});
            "focus changes"
        }
        1 => {
            let (width, height) = (400 + round as u32 % 199, player.random.u32(360..480));
            player.session.resize(width, height);
            player.expect(format_args!("{width}x{height}"));
            "resizes"
        }
        2 => {
            player.set_layout((round / KINDS + 1) % LAYOUTS.len());
            "layout switches"
        }
        3 => {
            player.tell("stall now");
            player.session.log().wait_type("stalled");
            player.burst(STEPS, 2);
            sleep_ms(300);
            player.tell("go");
            "stalls"
        }
        4 => {
            player.session.suspend(Duration::from_millis(300));
            "suspensions"
        }
        5 => {
            copy_and_paste(player, round);
            "copies and pastes"
        }
        6 => {
            holding_a_key(player, go_full_screen_and_back);
            "full screens"
        }
        7 => {
            holding_a_key(player, tap_a_hotkey);
            "hotkeys"
        }
        _ => {
            player.look_away(|session| {
                session.window_command("windowunmap", &[]);
                sleep_ms(50);
                session.window_command("windowmap", &[]);
            });
            "hidings"
        }
    }
}

/// Resident kB, threads and open files.
pub fn footprint(program: &Program) -> [u64; 3] {
    let files = std::fs::read_dir(format!("/proc/{}/fd", program.id())).unwrap().count();
    [status(program, "VmRSS"), status(program, "Threads"), files as u64]
}

fn taken(report: &Value) -> u64 {
    report["counts"].as_object().unwrap().values().filter_map(Value::as_u64).sum()
}

#[test]
#[ignore = "takes minutes: run tests/soak/run"]
fn ten_million_mixed_events() {
    // Or else glibc keeps the memory of freed frame buffers, which would look like a leak.
    let mut player = Player::start(tally().env("MALLOC_MMAP_THRESHOLD_", "131072"));
    let (start, mut disturbances) = (Instant::now(), BTreeMap::<_, u32>::new());
    let mut footprints = Vec::new();
    let report = loop {
        let round = footprints.len();
        player.tell(["loop waiting", "loop continuous", "loop polled"][round / KINDS % 3]);
        player.tell(&format!("work {NUMBERS}"));
        player.burst(STEPS, 2);
        *disturbances.entry(disturb(&mut player, round)).or_default() += 1;
        player.burst(STEPS, 2);
        // A disturbance may have taken the line already.
        wait_until("the workers", || player.session.log().count("worked") > round);
        let report = player.check();
        assert_eq!(report["numbers"], json!(vec![NUMBERS; 4]));
        assert_eq!(report["live_timers"], 0, "a timer ticked after its end");
        footprints.push(footprint(&player.session.program));
        // Every disturbance meets every kind of loop, however short the run.
        if round + 1 >= 3 * KINDS && taken(&report) >= scaled(10_000_000) {
            break report;
        }
    };
    player.tell("quit now");
    assert!(player.session.program.wait_exit().success());

    println!(
        "mixed: {} events in {:.0?}: {}\n  {} inputs sent to the server; {disturbances:?}",
        taken(&report),
        start.elapsed(),
        report["counts"],
        player.steps,
    );
    assert_flat(&footprints);
}

/// The first third warms up buffers; the last is compared with the second.
pub fn assert_flat(footprints: &[[u64; 3]]) {
    let third = footprints.len() / 3;
    let [early, late] = [&footprints[third..2 * third], &footprints[2 * third..]]
        .map(|part| [0, 1, 2].map(|i| part.iter().map(|sample| sample[i]).min().unwrap()));
    println!("  kB, threads and files: {early:?} in the second third, {late:?} in the last");
    let tenths = footprints.chunks(footprints.len().div_ceil(10));
    println!("  kB along the run: {:?}", tenths.map(|part| part[0][0]).collect::<Vec<_>>());
    assert!(late[0] < early[0] + 8000, "memory grew: {footprints:?}");
    assert_eq!(early[1..], late[1..], "threads or files piled up");
}
