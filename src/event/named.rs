//! Enums whose values can be listed, named and used as an index.

use std::fmt::Debug;

/// An enum of keys, buttons or axes: its values can be listed, and each has a fixed name.
pub trait Named: Copy + Eq + Debug + 'static {
    /// Every value, in the order of [`index`](Self::index).
    const ALL: &'static [Self];

    /// The value's place in [`ALL`](Self::ALL). It may change between releases; names do not.
    fn index(self) -> usize;

    /// The name, spelled as in the source.
    fn name(self) -> &'static str;

    /// The value with this name, in any letter case.
    fn from_name(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|value| value.name().eq_ignore_ascii_case(name))
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$value_doc:meta])* $value:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $(#[doc = concat!("`", stringify!($value), "`.")] $(#[$value_doc])* $value,)*
        }

        impl $crate::event::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$value,)*];

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($value),)*];
                NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::event::Named::name(*self))
            }
        }
    };
}
pub(crate) use named;
