//! The game's own actions, bound to keys, chords, the mouse and gamepads.
//!
//! ```no_run
//! use allegretto::prelude::*;
//!
//! allegretto::actions! {
//!     enum Act {
//!         Left = [Key::A, Key::Left, LeftStick::Left],
//!         Right = [Key::D, Key::Right, LeftStick::Right],
//!         Fire = [Key::Space, Button::Left, PadButton::South],
//!     }
//! }
//!
//! async fn play(mut events: Events) -> GameResult {
//!     let actions = Actions::new(&mut events);
//!     let (mut x, mut shots) = (0.0, 0);
//!     events.clock().start(Rate::hz(60)?);
//!     loop {
//!         match events.next().await {
//!             Event::Tick(_) => {
//!                 x += actions.axis(Act::Left, Act::Right);
//!                 shots += actions.presses(Act::Fire);
//!             }
//!             Event::Close => return Ok(()),
//!             _ => {}
//!         }
//!     }
//! }
//! ```

mod binding;
mod bindings;
mod bytes;
mod capture;
mod change;
mod control;
mod devices;
#[cfg(feature = "bindings")]
pub(crate) mod file;
mod handle;
mod start;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod table;
mod tick_input;
mod tracker;

pub use binding::{Binding, MAX_CHORD};
pub use bindings::Bindings;
pub(crate) use bytes::{decode, encode, layer_name};
pub use capture::Captured;
pub use change::Change;
pub use control::{Control, LeftStick, Modifier, RightStick, Wheel};
#[cfg(feature = "bindings")]
pub use file::BindingsError;
pub use handle::Actions;
pub use state::ActionState;
pub use tick_input::{MAX_TICK_ACTIONS, TickInput};
pub(crate) use tracker::{Follower, Tracker};

use crate::Named;

/// The most actions that one enum can have. More is an error at compile time.
pub const MAX_ACTIONS: usize = 128;

/// An enum of what a player can do. [`actions!`](crate::actions!) declares one.
pub trait Action: Named {
    /// Its bindings until the player changes them.
    fn defaults(self) -> Vec<Binding>;
}

/// Declares an enum of [actions](mod@crate::actions), each with its default bindings.
///
/// The enum is `Copy`, `Debug`, `Display`, `Eq`, `Ord`, `Hash` and [`Named`]. The names of its
/// values are those in the player's bindings file.
///
/// ```
/// use allegretto::prelude::*;
///
/// allegretto::actions! {
///     pub enum Edit {
///         Zoom = [Wheel::Up, PadButton::RightTrigger],
///         Save = [Modifier::Ctrl + Key::S],
///         /// Only game code does this one.
///         Shake = [],
///     }
/// }
/// assert_eq!(Edit::ALL, [Edit::Zoom, Edit::Save, Edit::Shake]);
/// ```
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $visible:vis enum $type:ident {
        $($(#[$value_meta:meta])* $value:ident = [$($binding:expr),* $(,)?]),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visible enum $type {
            $($(#[$value_meta])* $value,)+
        }

        impl $crate::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($value)),+];
                NAMES[self as usize]
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl $crate::actions::Action for $type {
            fn defaults(self) -> ::std::vec::Vec<$crate::actions::Binding> {
                match self {
                    $(Self::$value => ::std::vec![$($crate::actions::Binding::from($binding)),*],)+
                }
            }
        }
    };
}
