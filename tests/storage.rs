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

#[test]
fn bytes_come_back_as_they_were_up_to_their_limit() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, bytes) = (Storage::in_folder(folder.path()), b"\xef\xbb\xbf\0\xff\r\n");
    assert_eq!(storage.read_bytes("ghost").unwrap(), None);
    storage.write_bytes("ghost", bytes).unwrap();
    let error = storage.write_bytes("ghost", &vec![0; (16 << 20) + 1]).unwrap_err();
    assert!(error.to_string().ends_with("larger than 16 MiB"));
    assert_eq!(storage.read_bytes("ghost").unwrap().unwrap(), bytes);
}

#[test]
fn updates_from_several_copies_are_all_kept_and_a_failed_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::in_folder(folder.path().join("game"));
    std::thread::scope(|scope| {
        for name in ["a", "b", "c"] {
            scope.spawn(move || {
                for _ in 0..5 {
                    let slowly = |old: Option<String>| {
                        std::thread::sleep(std::time::Duration::from_millis(2));
                        Ok(old.unwrap_or_default() + name)
                    };
                    storage().update("scores", slowly).unwrap();
                }
            });
        }
    });
    storage().update("outer", |_| storage().update("inner", |_| Ok("both".into()))).unwrap();
    let error = storage().update("scores", |_| Err(std::io::Error::other("line 3"))).unwrap_err();
    assert!(error.to_string().ends_with("scores: line 3"), "{error}");
    assert_eq!(storage().read("scores").unwrap().unwrap().len(), 15);
}

#[cfg(unix)]
#[test]
fn a_write_goes_through_links_to_a_file_that_is_not_there_yet() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let (storage, at) = (Storage::in_folder(folder.path()), |name| folder.path().join(name));
    symlink("middle", at("best")).unwrap();
    symlink("synced/best", at("middle")).unwrap();
    storage.write("best", "12").unwrap();
    assert_eq!(fs::read_to_string(at("synced/best")).unwrap(), "12");
    assert!(at("best").is_symlink() && at("middle").is_symlink());
    symlink("circle", at("circle")).unwrap();
    assert!(storage.write("circle", "1").unwrap_err().to_string().ends_with("in a circle"));
}
