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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cell {
    pub held: bool,
    pub released: bool,
    pub presses: u16,
    /// Ticks that ended while it was held.
    pub aged: u32,
    pub order: u32,
}

/// The most places in one table.
const CAPACITY: usize = 256;

/// The state of `N` keys or buttons at the time of the event last taken.
///
/// "Since the last tick" means since the last [`Event::Tick`](crate::Event::Tick) was handled, or
/// since [`age_input`](crate::Events::age_input).
#[derive(Clone, Copy, Eq)]
pub struct Buttons<B, const N: usize> {
    cells: [Cell; N],
    /// A bit for each cell that is not idle, so that a tick visits only those.
    active: [u64; CAPACITY / 64],
    of: PhantomData<B>,
}

/// The state of every key.
pub type Keyboard = Buttons<Key, { Key::ALL.len() }>;

impl<B, const N: usize> Buttons<B, N> {
    /// Nothing held: where a layer starts its own table, of at most 256 places.
    pub const IDLE: Self = {
        assert!(N <= CAPACITY);
        let cell = Cell { held: false, released: false, presses: 0, aged: 0, order: 0 };
        Buttons { cells: [cell; N], active: [0; CAPACITY / 64], of: PhantomData }
    };
}

/// The places of the bits that are set, among the first `count`.
#[inline]
fn bits(words: [u64; CAPACITY / 64], count: usize) -> impl Iterator<Item = usize> {
    let (mut word, mut set) = (0, words[0]);
    std::iter::from_fn(move || {
        while set == 0 {
            word += 1;
            set = *words[..count.div_ceil(64)].get(word)?;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(word * 64 + lowest)
    })
}

/// Idle cells are all alike.
impl<B, const N: usize> PartialEq for Buttons<B, N> {
    fn eq(&self, other: &Self) -> bool {
        self.active == other.active
            && bits(self.active, N).all(|slot| self.cells[slot] == other.cells[slot])
    }
}

impl<B: Slot, const N: usize> Buttons<B, N> {
    #[inline]
    fn cell(&self, button: B) -> Cell {
        self.cells.get(button.slot()).copied().unwrap_or_default()
    }

    /// The byte itself.
    #[inline]
    pub fn byte(&self, button: B) -> KeyByte {
        let mut byte = KeyByte::empty();
        byte.set(KeyByte::SEEN, self.held(button));
        byte.set(KeyByte::RELEASED, self.pressed(button));
        byte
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
        self.cell(button).held
    }

    /// Went down since the last tick.
    #[inline]
    pub fn pressed(&self, button: B) -> bool {
        self.cell(button).presses > 0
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

    /// Of two things that are down on any devices of one [`InputState`](crate::InputState), the one
    /// pressed later has the higher number. It is 0 where that is not known.
    #[inline]
    pub fn order(&self, button: B) -> u32 {
        self.cell(button).order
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
        bits(self.active, N).map(B::at).filter(move |&button| test(self, button))
    }

    /// Puts a stored cell back. `None` if there is no such place.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(&mut self, button: B, cell: Cell) -> Option<()> {
        let (slot, place) = (button.slot(), self.cells.get_mut(button.slot())?);
        if cell.held || cell.released || cell.presses > 0 {
            *place = cell;
            self.active[slot / 64] |= 1 << (slot % 64);
        }
        Some(())
    }

    /// Puts a button down or lets it up. Call it only for a change.
    pub fn set(&mut self, button: B, down: bool) {
        self.set_in_order(button, down, 0);
    }

    /// As [`set`](Self::set), and gives a press its [`order`](Self::order).
    pub fn set_in_order(&mut self, button: B, down: bool, order: u32) {
        let slot = button.slot();
        let Some(cell) = self.cells.get_mut(slot) else {
            return;
        };
        self.active[slot / 64] |= 1 << (slot % 64);
        cell.held = down;
        if down {
            (cell.presses, cell.aged, cell.order) = (cell.presses.saturating_add(1), 0, order);
        } else {
            cell.released = true;
        }
    }

    pub(super) fn forget_order(&mut self) {
        self.cells.iter_mut().for_each(|cell| cell.order = 0);
    }

    /// Whether nothing is down, and nothing went up since the last tick.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.active[..N.div_ceil(64)].iter().all(|&word| word == 0)
    }

    /// Forgets what went down and up, and counts `ticks` more for all that is held.
    #[inline]
    pub fn age(&mut self, ticks: u32) {
        if self.is_idle() {
            return;
        }
        for slot in bits(self.active, N) {
            let cell = &mut self.cells[slot];
            if cell.held {
                (cell.released, cell.presses) = (false, 0);
                cell.aged = cell.aged.saturating_add(ticks);
            } else {
                *cell = Cell::default();
                self.active[slot / 64] &= !(1 << (slot % 64));
            }
        }
    }
}

/// Only the buttons that are in use are stored.
#[cfg(feature = "serde")]
impl<B: Slot + serde::Serialize, const N: usize> serde::Serialize for Buttons<B, N> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let used = bits(self.active, N).map(|slot| (B::at(slot), self.cells[slot]));
        used.collect::<Vec<_>>().serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de, B: Slot + serde::Deserialize<'de>, const N: usize> serde::Deserialize<'de>
    for Buttons<B, N>
{
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut buttons = Self::IDLE;
        for (button, cell) in Vec::<(B, Cell)>::deserialize(from)? {
            let unknown = || serde::de::Error::custom(format_args!("there is no slot {button:?}"));
            buttons.restore(button, cell).ok_or_else(unknown)?;
        }
        Ok(buttons)
    }
}

impl<B: Slot, const N: usize> Debug for Buttons<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let active = bits(self.active, N).map(|slot| (B::at(slot), self.cells[slot]));
        f.debug_map().entries(active).finish()
    }
}
