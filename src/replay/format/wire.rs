//! Values in postcard's wire format. It is written out by hand because serde's derive, and the
//! `postcard` crate itself, would put a proc-macro into every game's build.

use std::convert::Infallible;

use postcard_core::{de, ser};

use crate::{Button, Key, Mods, Named, PadButton, Side};

pub(super) struct Out<'a>(pub &'a mut Vec<u8>);

impl ser::Flavor for Out<'_> {
    type Output = ();
    type PushError = Infallible;
    type FinalizeError = Infallible;

    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> Result<(), Infallible> {
        Ok(())
    }
}

pub(super) struct In<'a>(pub &'a [u8]);

impl<'a> de::Flavor<'a> for In<'a> {
    type Remainder = ();
    type Source = &'a [u8];
    type PopError = de::UnexpectedEnd;
    type FinalizeError = Infallible;

    fn pop(&mut self) -> Result<u8, de::UnexpectedEnd> {
        self.0.split_off_first().copied().ok_or(de::UnexpectedEnd)
    }

    fn try_take_n(&mut self, count: usize) -> Result<&'a [u8], de::UnexpectedEnd> {
        self.0.split_off(..count).ok_or(de::UnexpectedEnd)
    }

    fn finalize(self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Out<'_> {
    pub fn put(&mut self, value: impl Wire) -> &mut Self {
        value.put(self);
        self
    }

    pub fn put_str(&mut self, text: &str) {
        let Ok(()) = ser::try_push_str(self, text);
    }
}

impl<'a> In<'a> {
    pub fn take_str(&mut self) -> Option<&'a str> {
        de::try_take_str(self).ok()?
    }

    pub fn take<T: Wire>(&mut self) -> Option<T> {
        T::take(self)
    }
}

pub(super) trait Wire: Sized {
    fn put(self, out: &mut Out);
    /// `None` if the bytes are no such value.
    fn take(from: &mut In) -> Option<Self>;
}

macro_rules! primitives {
    ($($type:ty: $put:ident $take:ident,)*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Out) {
                let Ok(()) = ser::$put(out, self);
            }

            fn take(from: &mut In) -> Option<Self> {
                de::$take(from).ok()?
            }
        }
    )*};
}

primitives! {
    bool: try_push_bool try_take_bool,
    u16: try_push_u16 try_take_u16,
    u32: try_push_u32 try_take_u32,
    u64: try_push_u64 try_take_u64,
    i64: try_push_i64 try_take_i64,
    usize: try_push_usize try_take_usize,
    char: try_push_char try_take_char,
}

/// Always finite, so that no file can put a NaN into a game.
impl Wire for f32 {
    fn put(self, out: &mut Out) {
        // Finite input can still add up to infinity.
        let finite = if self.is_nan() { 0.0 } else { self.clamp(f32::MIN, f32::MAX) };
        let Ok(()) = ser::try_push_f32(out, finite);
    }

    fn take(from: &mut In) -> Option<f32> {
        de::try_take_f32(from).ok().filter(|value| value.is_finite())
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(self, out: &mut Out) {
        out.put(self.is_some());
        self.into_iter().for_each(|value| value.put(out));
    }

    fn take(from: &mut In) -> Option<Self> {
        Some(if from.take()? { Some(from.take()?) } else { None })
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(self, out: &mut Out) {
        out.put(self.0).put(self.1);
    }

    fn take(from: &mut In) -> Option<Self> {
        Some((from.take()?, from.take()?))
    }
}

/// By name, because an enum's order may change.
macro_rules! names {
    ($($type:ty)*) => {$(
        impl Wire for $type {
            fn put(self, out: &mut Out) {
                out.put_str(self.name());
            }

            fn take(from: &mut In) -> Option<Self> {
                Self::from_name(from.take_str()?)
            }
        }
    )*};
}

names!(Key Button PadButton Side);

/// From the lowest bit up.
const MODS: [Mods; 7] =
    [Mods::SHIFT, Mods::CTRL, Mods::ALT, Mods::LOGO, Mods::ALT_GR, Mods::CAPS_LOCK, Mods::NUM_LOCK];

impl Wire for Mods {
    fn put(self, out: &mut Out) {
        out.put(MODS.iter().rfold(0, |bits, &flag| bits << 1 | u32::from(self.contains(flag))));
    }

    fn take(from: &mut In) -> Option<Mods> {
        let bits = from.take::<u32>().filter(|bits| bits >> MODS.len() == 0)?;
        Some((0..MODS.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| MODS[bit]).collect())
    }
}
