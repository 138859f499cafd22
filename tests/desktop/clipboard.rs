//! The clipboard, with `xclip` as the other program.

use crate::game::{self, Game};
use crate::neighbour::Neighbour;
use crate::support::{Driver, Program, Session, on_time, sleep_ms, wait_until};
use serde_json::Value;

/// A program that holds the clipboard.
fn xclip(game: &Session, bytes: impl AsRef<[u8]>, kind: &str) -> Program {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let watcher = Neighbour::on(&game.desktop);
    let before = watcher.owner("CLIPBOARD");
    let mut command = game.desktop.command("xclip");
    command.args(["-quiet", "-selection", "clipboard", "-target", kind]).arg(file.path());
    let owner = Program::start(&mut command).quiet();
    wait_until("xclip to own it", || ![0, before].contains(&watcher.owner("CLIPBOARD")));
    owner
}

fn paste_elsewhere(game: &Session, kind: &str) -> String {
    game.desktop
        .run("timeout", &["30", "xclip", "-out", "-selection", "clipboard", "-target", kind])
}

/// On a busy machine an owner may miss the half second. Any other text is wrong at once.
#[track_caller]
fn assert_pastes(game: &mut Session, command: &str, expected: impl Into<Value>) {
    let expected = expected.into();
    on_time(|| {
        let answer = game.answer(command);
        if answer["value"].is_null() && answer["ms"].as_u64() >= Some(400) {
            sleep_ms(3000);
            return Err(format!("no answer in {} ms", answer["ms"]));
        }
        assert_eq!(answer["value"], expected);
        Ok(())
    });
}

#[track_caller]
fn wait_edited(game: &Session, text: &str) {
    game.log().take_through(text, |line| line["edited"] == text);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn cut_and_paste_by_hand_keep_the_text() {
    for options in [&["--field"][..], &["--field", "--portable"]] {
        let mut game = game::start(options);
        game.by_hand("H I +LeftControl A X V -LeftControl");
        let mut texts = game.settle().of("field").field("text");
        texts.dedup();
        assert_eq!(texts, ["h", "hi", "", "hi"], "{options:?}");
        assert_eq!(paste_elsewhere(&game, "UTF8_STRING"), "hi", "{options:?}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn ctrl_c_with_nothing_selected_leaves_the_clipboard_to_its_owner() {
    let mut game = game::start(&[]);
    let mut owner = xclip(&game, "a picture", "image/png");
    game.by_hand("+LeftControl C X -LeftControl");
    game.settle();
    assert_eq!(paste_elsewhere(&game, "image/png"), "a picture");
    assert!(owner.is_running());
    assert_eq!(game.ask("paste"), Value::Null, "a picture is no text");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn macroquads_edit_box_copies_and_pastes() {
    let mut game = game::start(&["--editbox"]);
    game.move_to(50, 50);
    game.click("Left");
    for (key, text) in [("H", "h"), ("I", "hi")] {
        game.by_hand(key);
        wait_edited(&game, text);
    }
    // The UI goes by what is held in a frame, so each key is held until it has had its effect.
    game.by_hand("+LeftControl +A +C");
    let watcher = Neighbour::on(&game.desktop);
    wait_until("the copy", || watcher.owner("CLIPBOARD") != 0);
    game.by_hand("-A -C");
    assert_eq!(paste_elsewhere(&game, "UTF8_STRING"), "hi");
    game.by_hand("+V");
    game.by_hand("-V -LeftControl");
    game.settle();
    let _owner = xclip(&game, "there", "UTF8_STRING");
    game.by_hand("+LeftControl +V");
    game.log()
        .wait("the paste", |line| line["edited"].as_str().is_some_and(|it| it.ends_with("there")));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_edit_boxs_selection_does_not_undo_the_games_own_copy() {
    let mut game = game::start(&["--editbox", "--cut"]);
    game.move_to(50, 50);
    game.click("Left");
    game.by_hand("H");
    wait_edited(&game, "h");
    game.by_hand("+LeftControl A X -LeftControl");
    game.settle();
    assert_pastes(&mut game, "paste", "the game's");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_copy_through_miniquad_outlasts_the_held_keys_in_a_plain_loop() {
    let mut game = Session::example("desktop_detach", &[], &[]);
    game.log().wait_type("attached");
    game.by_hand("+LeftControl +C");
    let watcher = Neighbour::on(&game.desktop);
    wait_until("the copy", || watcher.owner("CLIPBOARD") != 0);
    game.by_hand("-C -LeftControl");
    assert_eq!(paste_elsewhere(&game, "UTF8_STRING"), "drawn");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn miniquads_calls_and_ours_share_one_clipboard() {
    let mut game = game::start(&[]);
    game.call("miniquad_copy first");
    assert_pastes(&mut game, "paste", "first");
    assert_eq!(paste_elsewhere(&game, "UTF8_STRING"), "first");
    game.call("copy second");
    assert_pastes(&mut game, "miniquad_paste", "second");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_stopped_owner_holds_the_game_up_once_and_briefly() {
    let mut game = game::start(&[]);
    let threads = |game: &Session| {
        std::fs::read_dir(format!("/proc/{}/task", game.program.id())).unwrap().count()
    };
    let before = threads(&game);
    on_time(|| {
        let mut owner = xclip(&game, "late", "UTF8_STRING");
        owner.signal(libc::SIGSTOP);
        game.tap("A");
        let answers = ["paste", "miniquad_paste"].repeat(10).into_iter().map(|it| game.answer(it));
        let answers = Vec::from_iter(answers);
        assert!(answers.iter().all(|answer| answer["value"].is_null()), "{answers:?}");
        assert_eq!(game.settle().presses(), "+A -A");
        let waited: u64 = answers.iter().map(|answer| answer["ms"].as_u64().unwrap()).sum();
        if waited <= 500 { Ok(()) } else { Err(format!("it waited {waited} ms")) }
    });
    assert!(threads(&game) <= before + 1, "threads pile up");
    let _owner = xclip(&game, "prompt", "UTF8_STRING");
    wait_until("the next owner's text", || game.ask("paste") == "prompt");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn it_lists_its_formats_and_serves_each() {
    let mut game = game::start(&[]);
    game.call("copy Gęś");
    let formats = paste_elsewhere(&game, "TARGETS");
    let expected = ["TARGETS", "UTF8_STRING", "text/plain;charset=utf-8", "TEXT", "STRING"];
    assert_eq!(Vec::from_iter(formats.lines()), expected);
    for (format, text) in expected[1..].iter().zip(["Gęś", "Gęś", "Gęś", "G??"]) {
        assert_eq!(paste_elsewhere(&game, format), text, "{format}");
    }
    let _owner = xclip(&game, b"caf\xe9", "STRING");
    assert_pastes(&mut game, "paste", "café");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn seventeen_megabytes_go_both_ways() {
    let mut game = game::start(&[]);
    let text = "é0123456é".repeat(1_600_000);
    game.call("copy_long 1600000");
    assert!(paste_elsewhere(&game, "UTF8_STRING") == text);
    let _owner = xclip(&game, text.clone() + "!", "UTF8_STRING");
    assert_pastes(&mut game, "paste_length", text.len() + 1);
}
