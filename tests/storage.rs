//! Texts that are kept from run to run. `tests/shooter` checks the place that a real game gets.

use allegretto::Storage;
use std::fs;

#[test]
fn nothing_is_made_before_a_write_and_the_text_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let storage = Storage::in_folder(home.path().join("a/game"));
    assert_eq!(storage.read("best.txt").unwrap(), None);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    for text in ["Zoë 12\n", ""] {
        storage.write("best.txt", text).unwrap();
        assert_eq!(storage.read("best.txt").unwrap().as_deref(), Some(text));
    }
    assert_eq!(fs::read_dir(home.path().join("a/game")).unwrap().count(), 1);
}

#[test]
fn a_byte_order_mark_is_left_out_and_other_encodings_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folder(folder.path());
    fs::write(folder.path().join("marked"), "\u{feff}7").unwrap();
    assert_eq!(storage.read("marked").unwrap().unwrap(), "7");
    fs::write(folder.path().join("wide"), b"\xff\xfe7\0").unwrap();
    let error = storage.read("wide").unwrap_err().to_string();
    assert!(error.contains("wide") && error.contains("UTF-8"), "{error}");
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let storage = Storage::in_folder(home.path().join("game"));
    for name in ["", "..", "../best", r"..\best", "C:best"] {
        for result in [storage.write(name, "1"), Storage::new(name).read("best").map(drop)] {
            assert!(result.unwrap_err().to_string().ends_with("is not a plain file name"));
        }
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn a_text_past_the_limit_is_refused_and_the_old_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, most) = (Storage::in_folder(folder.path()), "x".repeat(1 << 20));
    storage.write("big", &most).unwrap();
    assert!(storage.write("big", &format!("{most}x")).is_err());
    assert!(storage.read("big").unwrap().unwrap() == most);
    fs::write(folder.path().join("big"), most + "x").unwrap();
    assert!(storage.read("big").unwrap_err().to_string().ends_with("larger than 1 MiB"));
}
