//! The key byte, for keys, mouse buttons, fingers and gamepad buttons alike.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use crate::event::{Key, Named};

bitflags::bitflags! {
    /// The byte kept for each key. A key is *down* for a tick while its byte is not empty.
    ///
    /// Going down sets both flags, going up keeps only `RELEASED`, and the end of a logic tick keeps
    /// only `SEEN`. So a tap between two ticks is down for exactly one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct KeyByte: u8 {
        /// Held now.
        const SEEN = 1;
        /// Went down since the last tick.
        const RELEASED = 2;
    }
}

/// What [`Buttons`] is indexed by: a key, a button, or a finger's slot.
pub trait Slot: Copy + Debug {
    /// Its place in the table.
    fn slot(self) -> usize;
    /// What has this place in the table.
    fn at(slot: usize) -> Self;
}

impl<B: Named> Slot for B {
    #[inline]
    fn slot(self) -> usize {
        self.index()
    }

    fn at(slot: usize) -> B {
        B::ALL[slot]
    }
}

impl Slot for usize {
    #[inline]
    fn slot(self) -> usize {
        self
    }

    fn at(slot: usize) -> usize {
        slot
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    byte: KeyByte,
    released: bool,
    presses: u16,
    /// Ticks that ended while it was held.
    aged: u32,
}

/// The state of `N` keys or buttons at the time of the event last taken.
///
/// "Since the last tick" means since the last [`Event::Tick`](crate::Event::Tick) was handled, or
/// since [`age_input`](crate::Events::age_input).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Buttons<B, const N: usize> {
    cells: [Cell; N],
    /// A bit for each cell that is not idle, so that a tick visits only those.
    active: u128,
    of: PhantomData<B>,
}

/// The state of every key.
pub type Keyboard = Buttons<Key, { Key::ALL.len() }>;

impl<B, const N: usize> Buttons<B, N> {
    /// Nothing held: where a layer starts its own table, of at most 128 places.
    pub const IDLE: Self = {
        assert!(N <= u128::BITS as usize);
        let cell = Cell { byte: KeyByte::empty(), released: false, presses: 0, aged: 0 };
        Buttons { cells: [cell; N], active: 0, of: PhantomData }
    };
}

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl<B: Slot, const N: usize> Buttons<B, N> {
    #[inline]
    fn cell(&self, button: B) -> Cell {
        self.cells.get(button.slot()).copied().unwrap_or_default()
    }

    /// The byte itself.
    #[inline]
    pub fn byte(&self, button: B) -> KeyByte {
        self.cell(button).byte
    }

    /// Held now, or tapped since the last tick. This is the one to move by.
    #[inline]
    pub fn down(&self, button: B) -> bool {
        !self.byte(button).is_empty()
    }

    /// -1 while only `negative` is [`down`](Self::down), 1 while only `positive` is, and else 0.
    #[inline]
    pub fn direction(&self, negative: B, positive: B) -> f32 {
        f32::from(self.down(positive)) - f32::from(self.down(negative))
    }

    /// Held now. Sampling this at each tick misses short taps.
    #[inline]
    pub fn held(&self, button: B) -> bool {
        self.byte(button).contains(KeyByte::SEEN)
    }

    /// Went down since the last tick.
    #[inline]
    pub fn pressed(&self, button: B) -> bool {
        self.byte(button).contains(KeyByte::RELEASED)
    }

    /// Went up since the last tick.
    #[inline]
    pub fn released(&self, button: B) -> bool {
        self.cell(button).released
    }

    /// How many times it went down since the last tick, up to 65,535.
    #[inline]
    pub fn presses(&self, button: B) -> u32 {
        self.cell(button).presses.into()
    }

    /// For how many ticks the latest press has been down, this one included. It is still there in
    /// the tick that sees the release, and 0 after that.
    #[inline]
    pub fn ticks_held(&self, button: B) -> u32 {
        self.cell(button).aged.saturating_add(self.down(button).into())
    }

    /// All that pass `test`, which may be [`down`](Self::down), [`held`](Self::held),
    /// [`pressed`](Self::pressed) or [`released`](Self::released).
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// # let events: Events = Events::headless();
    /// let any_key = events.keyboard().all(Keyboard::pressed).next();
    /// assert_eq!(any_key, None);
    /// ```
    pub fn all(&self, test: impl Fn(&Self, B) -> bool) -> impl Iterator<Item = B> {
        bits(self.active).map(B::at).filter(move |&button| test(self, button))
    }

    /// Makes an idle button answer so to the methods of these names.
    #[cfg(feature = "replay")]
    pub(crate) fn restore(
        &mut self,
        button: B,
        held: bool,
        released: bool,
        presses: u16,
        ticks_held: u32,
    ) {
        let mut byte = KeyByte::empty();
        byte.set(KeyByte::SEEN, held);
        byte.set(KeyByte::RELEASED, presses > 0);
        if let Some(cell) = self.cells.get_mut(button.slot())
            && (released || !byte.is_empty())
        {
            let aged = ticks_held.saturating_sub((!byte.is_empty()).into());
            *cell = Cell { byte, released, presses, aged };
            self.active |= 1 << button.slot();
        }
    }

    /// Puts a button down or lets it up. Call it only for a change.
    pub fn set(&mut self, button: B, down: bool) {
        let Some(cell) = self.cells.get_mut(button.slot()) else {
            return;
        };
        self.active |= 1 << button.slot();
        if down {
            cell.byte = KeyByte::SEEN | KeyByte::RELEASED;
            cell.presses = cell.presses.saturating_add(1);
            cell.aged = 0;
        } else {
            cell.byte &= KeyByte::RELEASED;
            cell.released = true;
        }
    }

    /// Whether ageing has nothing to do.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.active == 0
    }

    /// Clears the latches, and counts `ticks` more for all that is held.
    #[inline]
    pub fn age(&mut self, ticks: u32) {
        if self.is_idle() {
            return;
        }
        for slot in bits(self.active) {
            let cell = &mut self.cells[slot];
            cell.byte &= KeyByte::SEEN;
            (cell.released, cell.presses) = (false, 0);
            cell.aged = cell.aged.saturating_add(ticks);
            if cell.byte.is_empty() {
                cell.aged = 0;
                self.active &= !(1 << slot);
            }
        }
    }
}

impl<B: Slot, const N: usize> Debug for Buttons<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let active = bits(self.active).map(|slot| (B::at(slot), self.cells[slot]));
        f.debug_map().entries(active).finish()
    }
}
