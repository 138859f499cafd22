//! X's numbers for keys and buttons, written apart from the library's table so as to check it.

/// Runs of neighbouring key codes under the `evdev` rules, by their first code.
const KEY_ROWS: &[(u32, &str)] = &[
    (9, "Escape Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 Key0"),
    (20, "Minus Equal Backspace"),
    (23, "Tab Q W E R T Y U I O P LeftBracket RightBracket Enter"),
    (37, "LeftControl A S D F G H J K L Semicolon Apostrophe"),
    (49, "GraveAccent LeftShift Backslash Z X C V B N M"),
    (59, "Comma Period Slash RightShift KpMultiply LeftAlt Space"),
    (66, "CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10"),
    (77, "NumLock ScrollLock Kp7 Kp8 Kp9 KpSubtract Kp4 Kp5 Kp6"),
    (86, "KpAdd Kp1 Kp2 Kp3 Kp0 KpDecimal"),
    (95, "F11 F12"),
    (104, "KpEnter RightControl KpDivide PrintScreen RightAlt"),
    (110, "Home Up PageUp Left Right End Down PageDown"),
    (118, "Insert Delete"),
    (127, "Pause"),
    (133, "LeftSuper RightSuper Menu"),
];

/// The name and key code of every key on a full US keyboard.
pub fn all_keys() -> impl Iterator<Item = (&'static str, u32)> {
    KEY_ROWS.iter().flat_map(|&(first, names)| names.split(' ').zip(first..))
}

pub fn key_code(name: &str) -> u32 {
    let (_, code) = all_keys()
        .find(|&(key, _)| key == name)
        .unwrap_or_else(|| panic!("no key is called {name}"));
    code
}

pub fn button_number(name: &str) -> u32 {
    match name {
        "Left" => 1,
        "Middle" => 2,
        "Right" => 3,
        "Back" => 8,
        "Forward" => 9,
        _ => panic!("no button is called {name}"),
    }
}
