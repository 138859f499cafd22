//! One bindings file for all the players.

use std::path::Path;

use super::PlayerBindings;
use crate::actions::file::{self, Layout};
use crate::actions::{Action, BindingsError};

impl<A: Action> PlayerBindings<A> {
    /// Reads the text of a bindings file. What it leaves out is as in `defaults`, less the keys that
    /// it gives to another player. A file for one player, of version 1, is the first player's.
    pub fn from_toml(text: &str, defaults: impl Into<Self>) -> Result<Self, BindingsError> {
        file::read(text, Layout::Players, &defaults.into()).map(Self::from)
    }

    /// The text of a bindings file that has every action of every player.
    pub fn to_toml(&self) -> String {
        file::write(Layout::Players, self)
    }

    /// Reads a bindings file, as [`from_toml`](Self::from_toml) does its text.
    pub fn load(path: impl AsRef<Path>, defaults: impl Into<Self>) -> Result<Self, BindingsError> {
        file::load(path.as_ref(), |text| Self::from_toml(text, defaults))
    }

    /// As [`load`](Self::load), but gives `defaults` where there is no such file, as on a first run
    /// or in a browser. A file with a mistake in it is still an error.
    pub fn load_or_default(
        path: impl AsRef<Path>,
        defaults: impl Into<Self>,
    ) -> Result<Self, BindingsError> {
        let defaults = defaults.into();
        file::or_default(Self::load(path, defaults.clone()), || defaults)
    }

    /// Writes a bindings file, as [`Bindings::save`](crate::actions::Bindings::save) does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), BindingsError> {
        file::save(path.as_ref(), &self.to_toml())
    }
}
