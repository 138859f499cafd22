//! Keys and modifiers.

use super::named::named;

named! {
    /// A place on the keyboard, named for what a US keyboard has there and spelled as in
    /// macroquad's `KeyCode`. The layout changes a key's text, never its name.
    #[non_exhaustive]
    Key {
        Space Apostrophe Comma Minus Period Slash
        Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
        Semicolon Equal
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        LeftBracket Backslash RightBracket GraveAccent
        /// The extra key beside the left Shift of European keyboards.
        World1
        /// The extra key beside the right Shift of Japanese and Brazilian keyboards.
        World2
        /// The extra key beside the Backspace of Japanese keyboards.
        Yen
        Escape Enter Tab Backspace Insert Delete
        Right Left Down Up PageUp PageDown Home End
        CapsLock ScrollLock NumLock PrintScreen Pause
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13
        F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25
        Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
        KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual
        LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper
        Menu Back Forward
        VolumeUp VolumeDown VolumeMute MediaPlayPause MediaStop MediaNext MediaPrevious
        /// Henkan, on Japanese keyboards.
        Convert
        /// Muhenkan, on Japanese keyboards.
        NonConvert
        /// Katakana/Hiragana, on Japanese keyboards.
        KanaMode
        /// Hangul/English, on Korean keyboards.
        Hangul
        Hanja KpComma
        /// Any other key, and text that comes from no key.
        Unknown
    }
}

bitflags::bitflags! {
    // Recordings store these bits.
    /// The modifiers and locks in force. A modifier key's own event already shows its effect.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Mods: u8 {
        /// Either Shift.
        const SHIFT = 1;
        /// Either Ctrl.
        const CTRL = 1 << 1;
        /// Alt or Option, but not AltGr.
        const ALT = 1 << 2;
        /// The Windows, Command or Super key.
        const LOGO = 1 << 3;
        /// AltGr, which picks a key's third character.
        const ALT_GR = 1 << 4;
        /// Caps Lock is on.
        const CAPS_LOCK = 1 << 5;
        /// Num Lock is on.
        const NUM_LOCK = 1 << 6;
    }
}

impl Mods {
    /// Whether exactly these modifiers are held, whatever Caps Lock and Num Lock are.
    ///
    /// ```
    /// # use allegretto::Mods;
    /// assert!((Mods::CTRL | Mods::NUM_LOCK).is(Mods::CTRL));
    /// assert!(!(Mods::CTRL | Mods::SHIFT).is(Mods::CTRL));
    /// ```
    pub fn is(self, wanted: Mods) -> bool {
        self.without_locks() == wanted.without_locks()
    }

    /// The modifiers that are held, for use in a `match`.
    pub fn without_locks(self) -> Mods {
        self - Mods::CAPS_LOCK - Mods::NUM_LOCK
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Mods {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(self.bits().into())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Mods {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Mods, D::Error> {
        // A later release may know more modifiers.
        u32::deserialize(from).map(|bits| Mods::from_bits_truncate(bits as u8))
    }
}

impl Key {
    /// The modifier that this key holds on a US keyboard: an empty set for a lock, and `None` for
    /// a key that is neither.
    pub fn modifier(self) -> Option<Mods> {
        Some(match self {
            Key::LeftShift | Key::RightShift => Mods::SHIFT,
            Key::LeftControl | Key::RightControl => Mods::CTRL,
            Key::LeftAlt | Key::RightAlt => Mods::ALT,
            Key::LeftSuper | Key::RightSuper => Mods::LOGO,
            Key::CapsLock | Key::NumLock | Key::ScrollLock => Mods::empty(),
            _ => return None,
        })
    }

    /// Whether it leaves or confirms a text field, and so is no part of a password.
    pub(crate) fn leaves_field(self) -> bool {
        matches!(self, Key::Enter | Key::KpEnter | Key::Escape | Key::Tab | Key::Up | Key::Down)
    }

    /// What this key types on a US keyboard with no modifier, leaving out the keypad.
    pub fn us_char(self) -> Option<char> {
        // In the order of the enum, which starts with the keys that type.
        let text = b" ',-./0123456789;=abcdefghijklmnopqrstuvwxyz[\\]`";
        text.get(self as usize).copied().map(char::from)
    }
}
