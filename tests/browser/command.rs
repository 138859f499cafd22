//! The command `allegretto-web`.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::harness::{Headless, Page, Site, pack};
use crate::support::{Driver, Program, cargo, wait_for};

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
    user.tap("W");
    user.log().wait_type("W");
    assert_eq!(user.tab.eval("[canvas.width, canvas.height]"), json!([640, 480]));
}

#[test]
#[ignore = "needs the wasm target: run tests/browser/run"]
fn the_command_names_what_is_wrong() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, inner) = (scratch.path().to_str().unwrap(), scratch.path().join("out"));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken_port = taken.local_addr().unwrap().port().to_string();
    let game = ["--example", "momentum_box"];
    for (arguments, cause) in [
        (&[][..], "choose one with --example"),
        (&["--example", "no_such"], "no_such"),
        (&["--out"], "--out needs a path"),
        (&["--zip", "--serve"], "--zip needs a path"),
        (&["--port", "70000"], "--port needs a number"),
        (&["--port", &taken_port], "choose another with --port"),
        (
            &[game[0], game[1], "--out", folder, "--zip", "absent/game.zip"],
            "cannot write absent/game.zip",
        ),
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

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_game_that_needs_wasm_bindgen_runs() {
    let mut user = Headless::open(Site::example("browser_bindgen", "bindgen"));
    let ready = user.log().wait_type("ready");
    assert_eq!(ready["title"], "BOUND");
    assert!(ready["random"][0].is_u64() && ready["random"][0] != ready["random"][1], "{ready}");
    user.tap("W");
    user.log().wait_type("W");
    assert_eq!(user.log().history().of("ready").len(), 1);
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn it_serves_the_game_and_zips_this_build_alone() {
    // So that the server is not waited for through a whole build.
    Site::probe();
    let scratch = tempfile::tempdir().unwrap();
    let [out, zip, unzipped, extra] =
        ["out", "game.zip", "unzipped", "é #1.txt"].map(|name| scratch.path().join(name));
    fs::create_dir(&out).unwrap();
    fs::write(out.join("stale.txt"), "").unwrap();
    fs::write(&extra, "extra").unwrap();
    let mut command = pack();
    command.args(cargo::selection("browser_probe")).args(["--port", "0"]);
    command.arg("--out").arg(&out).arg("--zip").arg(&zip).arg("--with").arg(&extra);
    let server = Program::start(&mut command);
    let address = wait_for("the address", || {
        server.stdout().split_whitespace().find(|word| word.starts_with("http")).map(String::from)
    });
    assert!(address.starts_with("http://127.0.0.1:"), "{address}");
    let user = Headless::at(&address).ready();
    let fetched =
        user.tab.eval("fetch(encodeURIComponent('é #1.txt')).then(reply => reply.text())");
    assert_eq!(fetched, "extra");
    assert_eq!(user.tab.eval("fetch('..%2Fgame.zip').then(reply => reply.status)"), 404);

    let mut unzip = Command::new("unzip");
    assert!(
        unzip
            .env("LC_ALL", "C.UTF-8")
            .arg("-q")
            .arg(&zip)
            .arg("-d")
            .arg(&unzipped)
            .status()
            .unwrap()
            .success()
    );
    assert!(unzipped.join("é #1.txt").exists() && !unzipped.join("stale.txt").exists());
    user.tab.go(&Site::of(&unzipped).serve());
    user.log().wait_type("ready");
}
