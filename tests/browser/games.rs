//! Whole games, packed as the manual says.

use std::fs;

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::{Driver, Log, Session, cases::take_ticks};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn momentum_box_moves_and_ends() {
    let mut user = Windowed::open(Site::example("momentum_box", ""), &[]);
    let start = user.wait_picture("the box", |picture| picture.find(RED));
    assert_eq!((start.x, start.y, start.width), (100, 100, 10));
    user.move_to(320, 240);
    user.click("Left");
    user.tab.wait("document.pointerLockElement");
    let start = user.wait_picture("the box", |picture| picture.find(RED));
    user.move_by(150, 0);
    user.wait_picture("the box to move", |picture| {
        picture.find(RED).filter(|now| now.x.abs_diff(start.x) > 50)
    });
    user.tap("Tab");
    user.tab.wait("!document.pointerLockElement");
    user.tap("Escape");
    user.tab.wait_status("has ended");

    let button = "(({ x, y }) => [x + 9 | 0, y + 9 | 0])(document.querySelector('button').getBoundingClientRect())";
    let [x, y] = serde_json::from_value(user.tab.eval(button)).unwrap();
    user.move_to(x, y);
    user.click("Left");
    user.tab.wait("!document.querySelector('button')");
    user.tab.wait_running();
    user.wait_picture("the box of a new game", |picture| picture.find(RED));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn every_example_draws_and_takes_input() {
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let names = examples.map(|entry| entry.unwrap().path());
    let names = names.filter(|path| path.is_file() || path.join("main.rs").exists());
    let mut user = Windowed::open(Site::blank(), &[]);
    for name in names.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()) {
        println!("{name}");
        user.tab.go(&Site::example(&name, "audio").serve());
        user.tab.wait_running();
        user.move_to(320, 240);
        user.click("Left");
        user.keys("Enter Right Space");
        user.tab.wait_frames(20);
        assert_eq!(user.tab.eval("document.getElementById('status').textContent"), "", "{name}");
        let picture = user.wait_picture(&name, |picture| {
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
