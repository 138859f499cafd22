//! Whole games, packed as the manual says.

use std::fs;
use std::path::Path;

use crate::harness::{Headless, Site, Windowed, pack};
use crate::support::{Driver, Log, Session, cases::take_ticks, wait_until};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn momentum_box_moves_and_ends() {
    let mut user = Windowed::open(Site::example("momentum_box", ""), &[]);
    let start = user.session.wait_picture("the box", |picture| picture.find(RED));
    assert_eq!((start.x, start.y, start.width), (100, 100, 10));
    user.move_to(320, 240);
    user.click("Left");
    user.tab.wait("document.pointerLockElement");
    let start = user.session.wait_picture("the box", |picture| picture.find(RED));
    user.move_by(150, 0);
    user.session.wait_picture("the box to move", |picture| {
        picture.find(RED).filter(|now| now.x.abs_diff(start.x) > 50)
    });
    user.tap("Tab");
    user.tab.wait("!document.pointerLockElement");
    user.tap("Escape");
    user.tab.wait("document.body.innerText.includes('has ended')");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn every_example_draws_and_takes_input() {
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let names = examples.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("web"));
    let names = names.filter(|path| path.is_file() || path.join("main.rs").exists());
    for name in names.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()) {
        println!("{name}");
        let mut user = Windowed::open(Site::example(&name, "audio"), &[]);
        user.tab.wait("document.title != 'blank' && document.querySelector('textarea')");
        user.move_to(320, 240);
        user.click("Left");
        user.keys("Enter Right Space");
        user.tab.eval("new Promise(done => setTimeout(done, 500))");
        assert_eq!(user.tab.eval("document.getElementById('status').textContent"), "", "{name}");
        let picture = user.session.wait_picture(&name, |picture| {
            picture.find_where(|pixel| pixel != picture.at(0, 0)).map(|_| picture.clone())
        });
        picture.save_png(&format!("{}/web-{name}.png", env!("CARGO_TARGET_TMPDIR")));
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_desktop_recording_replays_to_the_same_states() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.rec");
    let mut desktop = Session::event_log(&["--record", file.to_str().unwrap()]);
    for keys in ["+W Space", "+LeftShift A -W", "-LeftShift +Left"] {
        desktop.keys(keys);
        desktop.move_by(13, -7);
        desktop.click("Right");
        desktop.wheel(1, 0);
        desktop.settle();
        take_ticks(&desktop, 5);
    }
    assert_eq!(desktop.close(), Some(0));

    let browser = Headless::open(Site::event_log(&[]).with("recording", fs::read(file).unwrap()));
    browser.log().wait_type("exit");
    let story = |log: &Log| {
        let mut lines = log.history().0;
        lines.retain(|line| !["ready", "redraw", "exit"].iter().any(|kind| line["type"] == *kind));
        lines.iter_mut().for_each(|line| line["now_us"] = 0.into());
        lines
    };
    assert!(story(desktop.log()).len() > 40);
    assert_eq!(story(browser.log()), story(desktop.log()));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_game_of_ones_own_is_packed_with_its_assets() {
    let game = Path::new(env!("CARGO_TARGET_TMPDIR")).join("my game");
    let _ = fs::remove_dir_all(&game);
    let manifest = format!(
        "[package]\nname = 'my-game'\nedition = '2024'\n[workspace]\n[dependencies]\n\
        macroquad = '0.4'\nallegretto = {{ path = {:?} }}",
        env!("CARGO_MANIFEST_DIR")
    );
    // With a frame loop of its own, it does not go through `allegretto::run`.
    let source = r#"#[macroquad::main("mine")]
        async fn main() {
            let mut events: allegretto::Events = allegretto::Events::attach().unwrap();
            let text = macroquad::file::load_string("assets/text/ready.json").await.unwrap();
            macroquad::logging::info!("{}", text);
            loop {
                while let Some(event) = events.poll() {
                    if let allegretto::Event::KeyDown(down) = event {
                        macroquad::logging::info!("{{\"type\":\"{}\"}}", down.key);
                    }
                }
                macroquad::window::next_frame().await;
            }
        }"#;
    let lock = include_str!("../../Cargo.lock");
    let ready = r#"{"type":"ready"}"#;
    for (name, text) in [
        ("Cargo.toml", &*manifest),
        ("Cargo.lock", lock),
        ("src/main.rs", source),
        ("assets/text/ready.json", ready),
    ] {
        fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
        fs::write(game.join(name), text).unwrap();
    }
    let output = pack().current_dir(&game).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut user = Headless::open(Site::of(&game.join("../../web/my-game")));
    user.log().wait_type("ready");
    wait_until("the key", || {
        user.tap("W");
        !user.log().take().of("W").is_empty()
    });
}

#[test]
#[ignore = "needs the wasm target: run tests/browser/run"]
fn the_command_names_what_is_wrong() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, inner) = (scratch.path().to_str().unwrap(), scratch.path().join("out"));
    let game = ["--example", "momentum_box"];
    for (arguments, cause) in [
        (&[][..], "choose one with --example"),
        (&["--example", "no_such"], "no_such"),
        (&["--out"], "--out needs a path"),
        (&[game[0], game[1], "--out", folder, "--with", "absent.png"], "cannot copy absent.png"),
        (
            &[game[0], game[1], "--out", inner.to_str().unwrap(), "--with", folder],
            "inside the other",
        ),
    ] {
        let output = pack().args(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && errors.contains(cause),
            "{arguments:?}: {errors}"
        );
    }
}
