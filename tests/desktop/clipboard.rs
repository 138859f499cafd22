//! The clipboard, with `xclip` as the other program.

use crate::game::{self, Game};
use crate::neighbour::Neighbour;
use crate::support::cases::require;
use crate::support::{Driver, Program, Session, on_time, wait_for, wait_until};
use serde_json::Value;
use std::time::Instant;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt as _, PropMode};
use x11rb::wrapper::ConnectionExt as _;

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
    let watcher = Neighbour::on(&game.desktop);
    wait_until("an owner", || watcher.owner("CLIPBOARD") != 0);
    game.desktop
        .run("timeout", &["30", "xclip", "-out", "-selection", "clipboard", "-target", kind])
}

/// On a busy machine an owner may miss the half second, and then a later try gets its text.
#[track_caller]
fn assert_pastes(game: &mut Session, command: &str, expected: impl Into<Value>) {
    let mut answer = game.answer(command);
    if answer["value"].is_null() && answer["ms"].as_u64() >= Some(400) {
        answer = wait_for("the late text", || {
            Some(game.answer(command)).filter(|it| !it["value"].is_null())
        });
    }
    assert_eq!(answer["value"], expected.into());
}

#[track_caller]
fn wait_edited(game: &Session, text: &str) {
    game.log().take_through(text, |line| line["edited"] == text);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn cut_and_paste_by_hand_keep_the_text() {
    for options in [&["--field"][..], &["--field", "--portable"]] {
        on_time(|| {
            let mut game = game::start(options);
            game.by_hand("H I +LeftControl A X");
            game.log().wait("the cut", |line| line["type"] == "field" && line["text"] == "");
            let start = Instant::now();
            game.by_hand("V -LeftControl");
            let mut texts = game.settle().of("field").field("text");
            texts.dedup();
            let timed_out = texts == ["h", "hi", ""] && start.elapsed().as_millis() >= 450;
            require(!timed_out, "the paste took half a second".into())?;
            assert_eq!(texts, ["h", "hi", "", "hi"], "{options:?}");
            assert_eq!(paste_elsewhere(&game, "UTF8_STRING"), "hi", "{options:?}");
            Ok(())
        });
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
    let expected =
        ["TARGETS", "MULTIPLE", "UTF8_STRING", "text/plain;charset=utf-8", "TEXT", "STRING"];
    assert_eq!(Vec::from_iter(formats.lines()), expected);
    for (format, text) in expected[2..].iter().zip(["Gęś", "Gęś", "Gęś", "G??"]) {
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

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_slow_owners_text_comes_at_the_next_try() {
    let mut game = game::start(&[]);
    let mut owner = xclip(&game, "late", "UTF8_STRING");
    owner.signal(libc::SIGSTOP);
    assert_eq!(game.ask("paste"), Value::Null);
    owner.signal(libc::SIGCONT);
    // It is awake only between tries, so no try can be answered in time.
    wait_until("the late text", || {
        owner.signal(libc::SIGSTOP);
        owner.wait_all_threads("stopped");
        let text = game.ask("paste");
        owner.signal(libc::SIGCONT);
        crate::support::sleep_ms(100);
        text == "late"
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_clipboard_manager_gets_the_text_when_the_game_ends() {
    on_time(|| {
        let mut game = game::start(&[]);
        let manager = Neighbour::on(&game.desktop);
        let (conn, window) = (&manager.conn, manager.window);
        let [clipboard, multiple, text, picture] =
            ["CLIPBOARD", "MULTIPLE", "UTF8_STRING", "image/png"].map(|name| manager.atom(name));
        manager.own("CLIPBOARD_MANAGER");
        game.call("copy kept");
        wait_until("the copy", || manager.owner("CLIPBOARD") != 0);
        let start = Instant::now();
        game.program.signal(libc::SIGTERM);
        manager
            .wait("the offer", |event| matches!(event, Event::SelectionRequest(_)).then_some(()));
        let pairs = [picture, picture, text, text];
        conn.change_property32(PropMode::REPLACE, window, multiple, multiple, &pairs).unwrap();
        conn.convert_selection(window, clipboard, multiple, multiple, 0u32)
            .unwrap()
            .check()
            .unwrap();
        game.program.wait_exit();
        let read =
            |name| conn.get_property(false, window, name, 0u32, 0, 99).unwrap().reply().unwrap();
        require(read(text).format != 0, format!("nothing after {:?}", start.elapsed()))?;
        assert_eq!(read(text).value, b"kept");
        assert_eq!(Vec::from_iter(read(multiple).value32().unwrap()), [picture, 0, text, text]);
        Ok(())
    });
}
