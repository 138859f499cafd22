//! Bindings as TOML that a player can edit.

mod disk;
mod error;
mod names;
mod read;

use std::path::Path;

use toml_writer::{ToTomlKey, ToTomlValue};

pub(crate) use disk::{load, or_default, save};
pub use error::BindingsError;
pub(crate) use read::read;

use super::{Action, Bindings};

/// Whose bindings a file holds.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Single,
    Players,
}

impl Layout {
    /// The version that is written, and the newest that is read.
    fn version(self) -> i64 {
        match self {
            Layout::Single => 1,
            Layout::Players => 2,
        }
    }

    fn heading(self, player: usize) -> String {
        match self {
            Layout::Single => "actions".into(),
            Layout::Players => format!("player{}", player + 1),
        }
    }
}

const MAX_BYTES: usize = 256 * 1024;

const HEADER: &str = "\
# Each action has a list of inputs, such as \"Space\", \"Ctrl+S\", \"MouseLeft\", \"WheelUp\",
# \"PadSouth\" or \"LeftStickUp\". A key is named for what a US keyboard has in its place.
# Delete an action's line to get its default back.
";

impl<A: Action> Bindings<A> {
    /// Reads the text of a bindings file. Actions that it leaves out keep their defaults.
    ///
    /// ```
    /// use allegretto::{actions::Bindings, prelude::*};
    /// allegretto::actions! { enum Act { Jump = [Key::Space] } }
    ///
    /// let error = Bindings::<Act>::from_toml("[actions]\njump = ['Entr']").unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 2: unknown input "Entr"; the nearest is "Enter""#);
    /// ```
    pub fn from_toml(text: &str) -> Result<Bindings<A>, BindingsError> {
        Ok(read(text, Layout::Single, &[Bindings::default()])?.remove(0))
    }

    /// The text of a bindings file that has every action.
    pub fn to_toml(&self) -> String {
        write(Layout::Single, std::slice::from_ref(self))
    }

    /// Reads a bindings file, as [`from_toml`](Self::from_toml) does its text.
    pub fn load(path: impl AsRef<Path>) -> Result<Bindings<A>, BindingsError> {
        load(path.as_ref(), Bindings::from_toml)
    }

    /// As [`load`](Self::load), but gives the defaults where there is no such file, as on a first
    /// run or in a browser. A file with a mistake in it is still an error.
    pub fn load_or_default(path: impl AsRef<Path>) -> Result<Bindings<A>, BindingsError> {
        or_default(Bindings::load(path), Bindings::default)
    }

    /// Writes a bindings file, and its folder if that is missing. Whatever fails, the file is
    /// either as it was or wholly new.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), BindingsError> {
        save(path.as_ref(), &self.to_toml())
    }
}

pub(crate) fn write<A: Action>(layout: Layout, players: &[Bindings<A>]) -> String {
    let mut text = format!("{HEADER}version = {}\n", layout.version());
    for (player, bindings) in players.iter().enumerate() {
        text += &format!("\n[{}]\n", layout.heading(player));
        for &action in A::ALL {
            let names: Vec<_> = bindings.get(action).iter().map(ToString::to_string).collect();
            text += &format!("{} = {}\n", action.name().to_toml_key(), names.to_toml_value());
        }
    }
    text
}
