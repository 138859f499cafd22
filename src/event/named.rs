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
        find_in_any_case(name)
    }
}

pub(crate) fn find_in_any_case<N: Named>(name: &str) -> Option<N> {
    N::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
}

/// Serialises a [`Named`] value as its name, so that stored data outlives a change of order. Use it
/// as `#[serde(with = "allegretto::by_name")]`.
#[cfg(feature = "serde")]
pub mod by_name {
    use serde::de::{Error, Unexpected, Visitor};

    use super::Named;

    /// Writes the name.
    pub fn serialize<N: Named, S: serde::Serializer>(value: &N, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(value.name())
    }

    /// Reads a name, in any letter case. In a binary format, which no person has typed, a name that
    /// is not known is from a later release, and reads as the value `Unknown` if there is one.
    pub fn deserialize<'de, N: Named, D: serde::Deserializer<'de>>(from: D) -> Result<N, D::Error> {
        struct Name<N>(Option<N>);
        impl<N: Named> Visitor<'_> for Name<N> {
            type Value = N;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "the name of a {}", std::any::type_name::<N>())
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<N, E> {
                N::from_name(name)
                    .or(self.0)
                    .ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
            }
        }
        let unknown = N::ALL.last().copied().filter(|last| last.name() == "Unknown");
        let fallback = unknown.filter(|_| !from.is_human_readable());
        from.deserialize_str(Name(fallback))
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

            fn from_name(name: &str) -> Option<Self> {
                // A replay looks up each key, spelled exactly.
                match name {
                    $(stringify!($value) => Some(Self::$value),)*
                    _ => $crate::event::find_in_any_case(name),
                }
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::event::by_name::serialize(self, to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::event::by_name::deserialize(from)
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
