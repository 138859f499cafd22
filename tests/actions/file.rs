//! The bindings file.

use std::fs;
use std::io::ErrorKind;

use allegretto::actions::{Binding, Bindings, Control};

use super::*;

/// Every later release must read this file, and these names, as this one does.
const VERSION_1: &str = include_str!("version-1.toml");
const VERSION_1_NAMES: &str = "
    Ctrl Shift Alt Logo Space Apostrophe Comma Minus Period Slash Key0 Key1 Key2 Key3 Key4 Key5 Key6
    Key7 Key8 Key9 Semicolon Equal A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftBracket
    Backslash RightBracket GraveAccent World1 World2 Yen Escape Enter Tab Backspace Insert Delete
    Right Left Down Up PageUp PageDown Home End CapsLock ScrollLock NumLock PrintScreen Pause F1 F2
    F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 Kp0 Kp1 Kp2
    Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual
    LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper Menu Back
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelLeft WheelRight WheelUp WheelDown
    PadSouth PadEast PadWest PadNorth PadLeftShoulder PadRightShoulder PadLeftTrigger
    PadRightTrigger PadSelect PadStart PadMode PadLeftStick PadRightStick PadDPadUp PadDPadDown
    PadDPadLeft PadDPadRight LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStickLeft
    RightStickRight RightStickUp RightStickDown";

fn sample() -> Bindings<Act> {
    let mut bindings = Bindings::empty();
    for (action, binding) in [
        (Act::Left, Key::H.into()),
        (Act::Left, PadButton::DPadLeft.into()),
        (Act::Right, Key::L.into()),
        (Act::Right, RightStick::Right.into()),
        (Act::Up, Key::Kp8.into()),
        (Act::Jump, Wheel::Down.into()),
        (Act::Jump, PadButton::East.into()),
        (Act::Fire, Modifier::Alt + Button::Right),
        (Act::Fire, PadButton::LeftTrigger.into()),
        (Act::Zoom, Key::Key1.into()),
        (Act::Sprint, Key::RightShift.into()),
        (Act::Save, Modifier::Shift + Modifier::Ctrl + Key::F5),
        (Act::Special, PadButton::LeftShoulder + LeftStick::Up),
    ] {
        bindings.add(action, binding);
    }
    bindings
}

fn read(text: &str) -> Bindings<Act> {
    Bindings::from_toml(text).unwrap()
}

fn error(text: &str) -> String {
    Bindings::<Act>::from_toml(text).unwrap_err().to_string()
}

fn binding(name: &str) -> Binding {
    read(&format!("[actions]\nJump = {name:?}")).get(Act::Jump)[0]
}

#[test]
fn version_1_reads_and_is_what_is_written() {
    assert_eq!(read(VERSION_1), sample());
    assert_eq!(sample().to_toml(), VERSION_1.replace('\r', ""));
    for name in VERSION_1_NAMES.split_whitespace() {
        assert_eq!(binding(name).to_string(), name);
    }
}

#[test]
fn whatever_can_be_bound_comes_back() {
    for control in Control::all() {
        let mut bindings = Bindings::default();
        bindings.set(Act::Jump, [control.into(), Modifier::Logo + control + Key::Minus]);
        assert_eq!(read(&bindings.to_toml()), bindings);
    }
}

#[test]
fn actions_that_are_left_out_keep_their_defaults() {
    let mut expected = Bindings::default();
    assert_eq!(read(""), expected);
    expected.set(Act::Jump, [Key::J]);
    assert_eq!(read("[actions]\nJump = ['J']"), expected);
    assert_eq!(read("version = '1'\njump = 'j'"), expected);
}

#[test]
fn names_are_read_as_players_type_them() {
    assert_eq!(read(&VERSION_1.to_lowercase()), sample());
    assert_eq!(read(&VERSION_1.to_uppercase()), sample());
    for (typed, name) in [
        (" s + control ", "Ctrl+S"),
        ("left shift", "LeftShift"),
        ("page_up", "PageUp"),
        ("Esc", "Escape"),
        ("1", "Key1"),
        ("Ctrl+-", "Ctrl+Minus"),
    ] {
        assert_eq!(binding(typed).to_string(), name);
    }
}

#[test]
fn a_mistake_gives_its_line_and_what_to_write() {
    for (text, message) in [
        (
            "[actions]\n\nJupm = []\nAaa = []",
            r#"line 3: unknown action "Jupm"; the nearest is "Jump""#,
        ),
        (
            "Up = [\r\n'W',\r\n'Ctrl+Spcae']",
            r#"line 3: unknown input "Spcae"; the nearest is "Space""#,
        ),
        ("Up = 'MouseLfet'", r#"the nearest is "MouseLeft""#),
        ("[action]\nUp = []", r#"line 1: unknown setting "action"; the nearest is "actions""#),
        ("verison = 1", r#"the nearest is "version""#),
        ("Up = []\nup = []", r#"line 2: "Up" is given twice"#),
        ("Up = []\nUp = []", "line 2: this is not TOML: duplicate key"),
        ("\nUp = [1]", "line 2: write inputs in quotes"),
        ("\nUp = [Space]", "line 2: this is not TOML: string values must be quoted"),
        ("Up = 'Ctrl++'", "\"KpAdd\""),
        ("Up = 'A+B+C+D+E+F+G'", "at most 6"),
        ("new = []\nversion = 2", "line 2: the file has version 2"),
        ("version = 0", "version = 1"),
        ("\nUp =\u{a0}['W']", "line 2: this is not TOML: the line has a no-break space"),
        ("Up = [“W”]", "curly quotes"),
    ] {
        assert!(error(text).contains(message), "{text:?} gave {:?}", error(text));
    }
}

#[test]
fn absurd_text_is_refused_with_a_short_message() {
    assert!(error(&"#".repeat(300_000)).contains("256 KiB"));
    assert!(error(&format!("Up = [{}]", "'A',".repeat(33))).contains("at most 32"));
    assert!(error(&format!("Up = '{}'", "x".repeat(200_000))).len() < 200);
    assert!(error(&format!("Up = {}", "[".repeat(200_000))).len() < 200);
}

#[test]
fn a_damaged_file_is_refused_with_its_line_or_reads_as_valid_bindings() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut text: Vec<char> = VERSION_1.chars().collect();
        let at = random.usize(..text.len());
        text[at] = random.choice("[]\"'+=\n.é1 {".chars().collect::<Vec<_>>()).unwrap();
        match Bindings::<Act>::from_toml(&String::from_iter(text)) {
            Ok(bindings) => assert_eq!(read(&bindings.to_toml()), bindings),
            Err(error) => assert!(matches!(error.line(), Some(1..=18)), "{error}"),
        }
    }
}

#[test]
fn a_file_from_a_windows_editor_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: &[u8]| {
        let path = folder.path().join("keys.toml");
        fs::write(&path, bytes).unwrap();
        Bindings::<Act>::load(path)
    };
    let text = VERSION_1.replace('\r', "").replace('\n', "\r\n");
    assert_eq!(load(format!("\u{feff}{text}").as_bytes()).unwrap(), sample());
    assert_eq!(load(&[b"# d\xe9j\xe0\r\n", text.as_bytes()].concat()).unwrap(), sample());
    let wide: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let message = load(&wide).unwrap_err().to_string();
    assert!(message.contains("keys.toml") && message.contains("save it as UTF-8"), "{message}");
}

#[test]
fn a_missing_file_is_a_first_run_and_a_broken_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.toml");
    assert_eq!(Bindings::<Act>::load(&path).unwrap_err().io_kind(), Some(ErrorKind::NotFound));
    assert_eq!(Bindings::<Act>::load_or_default(&path).unwrap(), Bindings::default());
    fs::write(&path, "Up = 'Nope'").unwrap();
    assert_eq!(Bindings::<Act>::load_or_default(&path).unwrap_err().line(), Some(1));
}

#[test]
fn a_reader_never_sees_half_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/keys.toml");
    let versions = [sample(), Bindings::empty()];
    versions[0].save(&path).unwrap();
    std::thread::scope(|scope| {
        let savers = versions
            .each_ref()
            .map(|bindings| scope.spawn(|| (0..20).for_each(|_| bindings.save(&path).unwrap())));
        while !savers.iter().all(|saver| saver.is_finished()) {
            assert!(versions.contains(&Bindings::load(&path).unwrap()));
        }
    });
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
}

#[test]
fn a_save_that_fails_names_the_file_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(sample().save(folder.path()).unwrap_err().to_string().contains("not a file"));
    let path = folder.path().join("keys.toml");
    fs::write(&path, "# mine").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let message = sample().save(&path).unwrap_err().to_string();
    assert!(message.contains("keys.toml") && message.contains("read-only"), "{message}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "# mine");
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.toml"), folder.path().join("link.toml"));
    fs::write(&real, "").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    sample().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Bindings::load(&real).unwrap(), sample());
}
