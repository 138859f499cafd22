//! Dragging files and text onto the game.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Headless, Page, Site};
use crate::support::Driver;

/// Drags over these places, and lets go at the last.
fn drag(user: &Headless, path: &[(i32, i32)], mut data: Value) {
    data["dragOperationsMask"] = 1.into();
    let steps = path.iter().map(|at| ("dragOver", at));
    let steps =
        [("dragEnter", &path[0])].into_iter().chain(steps).chain([("drop", path.last().unwrap())]);
    for (kind, (x, y)) in steps {
        user.tab
            .call("Input.dispatchDragEvent", json!({ "type": kind, "x": x, "y": y, "data": data }));
    }
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn text_is_dragged_over_and_dropped() {
    let user = Headless::event_log(&[]);
    drag(
        &user,
        &[(10, 20), (30, 40)],
        json!({ "items": [{ "mimeType": "text/plain", "data": "é\n" }] }),
    );
    let lines = user.log().take_through("the drop", |line| line["type"] == "drop").of("dr");
    assert_eq!(lines.field("type"), ["drag_enter", "drag_move", "drop"]);
    assert_eq!(lines.numbers("x"), [10.0, 30.0, 30.0]);
    assert_eq!(lines[2]["text"], "é\n");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn files_come_with_their_bytes_unless_they_are_too_large_or_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let [small, empty, large] = ["żółw.bin", "empty", "large"].map(|name| folder.path().join(name));
    fs::write(&small, [0, 255, 7]).unwrap();
    fs::write(&empty, []).unwrap();
    fs::File::create(&large).unwrap().set_len((64 << 20) + 1).unwrap();
    let user = Headless::open(Site::probe()).ready();
    for (file, refusal) in [(&*large, "64 MiB"), (folder.path(), "Is it a folder?")] {
        drag(&user, &[(320, 240)], json!({ "items": [], "files": [file] }));
        user.tab.wait_status(refusal);
    }
    // On the margin it neither reaches the game nor replaces the page.
    drag(&user, &[(5, 5)], json!({ "items": [], "files": [empty] }));
    drag(&user, &[(320, 240)], json!({ "items": [], "files": [small, empty] }));
    assert_eq!(
        user.log().wait_type("drop")["files"],
        json!([["żółw.bin", [0, 255, 7]], ["empty", []]])
    );
}
