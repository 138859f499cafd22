//! Key places by XKB's names, which hold whatever numbers the server gives its keys.

use crate::event::Key;
use crate::platform::scancode::{key_of_evdev, key_of_scan_code};

/// Runs of names, by the kernel's code for the first of each.
const RUNS: [(usize, &str); 15] = [
    (1, "ESC AE01 AE02 AE03 AE04 AE05 AE06 AE07 AE08 AE09 AE10 AE11 AE12 BKSP"),
    (15, "TAB AD01 AD02 AD03 AD04 AD05 AD06 AD07 AD08 AD09 AD10 AD11 AD12 RTRN"),
    (29, "LCTL AC01 AC02 AC03 AC04 AC05 AC06 AC07 AC08 AC09 AC10 AC11 TLDE"),
    (42, "LFSH BKSL AB01 AB02 AB03 AB04 AB05 AB06 AB07 AB08 AB09 AB10 RTSH KPMU LALT SPCE"),
    (58, "CAPS FK01 FK02 FK03 FK04 FK05 FK06 FK07 FK08 FK09 FK10 NMLK SCLK"),
    (71, "KP7 KP8 KP9 KPSU KP4 KP5 KP6 KPAD KP1 KP2 KP3 KP0 KPDL"),
    (86, "LSGT FK11 FK12 AB11 KATA HIRA HENK HKTG MUHE JPCM KPEN RCTL KPDV PRSC RALT"),
    (102, "HOME UP PGUP LEFT RGHT END DOWN PGDN INS DELE"),
    (113, "MUTE VOL- VOL+ POWR KPEQ"),
    (119, "PAUS"),
    (121, "KPPT HNGL HJCV AE13 LWIN RWIN COMP"),
    (183, "FK13 FK14 FK15 FK16 FK17 FK18 FK19 FK20 FK21 FK22 FK23 FK24"),
    // The older `base` rules have their own names for these.
    (92, "XFER"),
    (94, "NFER"),
    (127, "MENU"),
];

/// X's key codes are the kernel's plus this, under the usual `evdev` rules.
const CODE_OFFSET: usize = 8;

/// The key with this name. One with no name goes by its code.
pub(super) fn key_named(name: &str, code: u8) -> Key {
    let listed = RUNS
        .iter()
        .find_map(|(first, names)| Some(first + names.split(' ').position(|known| known == name)?));
    let by_code = |code: usize| key_of_evdev(code.saturating_sub(CODE_OFFSET));
    // The other keys are numbered: by their evdev code, or under `base` by their scan code after E0.
    let numbered = || match name.strip_prefix('I')? {
        digits if digits.len() == 3 => digits.parse().ok().map(by_code),
        digits => Some(key_of_scan_code(0x100 | u16::from(u8::from_str_radix(digits, 16).ok()?))),
    };
    match name {
        "" => by_code(code.into()),
        _ => listed.map(key_of_evdev).or_else(numbered).unwrap_or(Key::Unknown),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sets_of_rules_give_the_same_keys() {
        for (evdev, base, key) in [
            ("I172", "I22", Key::MediaPlayPause),
            ("VOL+", "I30", Key::VolumeUp),
            ("HENK", "XFER", Key::Convert),
            ("COMP", "MENU", Key::Menu),
        ] {
            assert_eq!([key_named(evdev, 0), key_named(base, 0)], [key; 2]);
        }
        assert_eq!([key_named("", 111), key_named("LVL3", 111)], [Key::Up, Key::Unknown]);
    }
}
