//! The single things that a player can press, turn or push.

use std::fmt;

use crate::named;
use crate::{Button, Events, Key, Mods, Named, PadButton};

named! {
    /// A modifier, on either side of the keyboard.
    Modifier {
        Ctrl Shift
        /// Not AltGr.
        Alt
        /// The Windows, Command or Super key.
        Logo
    }
}

named! {
    /// A way to turn the mouse wheel. Each notch is a tap.
    Wheel { Left Right Up Down }
}

named! {
    /// A way to push a gamepad's left stick. It is down from about half way.
    LeftStick { Left Right Up Down }
}

named! {
    /// As [`LeftStick`], for the right one.
    RightStick { Left Right Up Down }
}

impl Modifier {
    pub(super) fn flag(self) -> Mods {
        [Mods::CTRL, Mods::SHIFT, Mods::ALT, Mods::LOGO][self.index()]
    }
}

/// Declares [`Control`] from its kinds, each with what its names start with.
macro_rules! controls {
    ($($(#[$doc:meta])* $kind:ident($type:ident) $prefix:literal,)*) => {
        /// One part of a [`Binding`](super::Binding). It prints as in a bindings file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Control {
            $($(#[$doc])* $kind($type),)*
        }

        impl Control {
            /// Every control that can be bound.
            pub fn all() -> impl Iterator<Item = Control> {
                std::iter::empty()
                    $(.chain($type::ALL.iter().copied().map(Control::$kind)))*
            }

            fn name(self) -> (&'static str, &'static str) {
                match self {
                    $(Control::$kind(control) => ($prefix, control.name()),)*
                }
            }
        }

        $(
            impl From<$type> for Control {
                fn from(control: $type) -> Control {
                    Control::$kind(control)
                }
            }

            impl<C: Into<Control>> std::ops::Add<C> for $type {
                type Output = super::Binding;
                fn add(self, other: C) -> super::Binding {
                    super::Binding::from(self) + other
                }
            }
        )*
    };
}

// Recordings store the kinds by their order, so a new one goes last.
controls! {
    /// Either Ctrl, either Shift, and so on.
    Modifier(Modifier) "",
    /// A place on the keyboard.
    Key(Key) "",
    /// A mouse button.
    Mouse(Button) "Mouse",
    /// A notch of the wheel.
    Wheel(Wheel) "Wheel",
    /// A gamepad button. The triggers also have a value.
    Pad(PadButton) "Pad",
    /// Half an axis of the left stick.
    LeftStick(LeftStick) "LeftStick",
    /// Half an axis of the right stick.
    RightStick(RightStick) "RightStick",
}

impl Control {
    /// Whether it is on a gamepad, rather than the keyboard or mouse.
    pub fn is_pad(self) -> bool {
        matches!(self, Control::Pad(_) | Control::LeftStick(_) | Control::RightStick(_))
    }

    /// What to call it on screen. A key goes by the player's layout, as in [`Events::key_label`].
    pub fn label<U>(self, events: &Events<U>) -> String {
        let name = match self {
            Control::Key(key) => events.key_label(key),
            _ => self.to_string(),
        };
        let mut label = String::new();
        for char in name.replace("PadDPad", "D-pad ").chars() {
            if char.is_ascii_uppercase() && label.ends_with(|last: char| last.is_ascii_lowercase())
            {
                label.push(' ');
            }
            label.push(char);
        }
        label
    }

    /// The modifiers that it stands for: none, unless it is a modifier or the key of one.
    pub(super) fn mods(self) -> Mods {
        match self {
            Control::Modifier(modifier) => modifier.flag(),
            Control::Key(key) => key.modifier().unwrap_or_default(),
            _ => Mods::empty(),
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, name) = self.name();
        write!(f, "{kind}{name}")
    }
}
