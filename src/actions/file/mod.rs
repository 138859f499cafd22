//! Bindings as TOML that a player can edit.

mod disk;
mod error;
mod names;
mod read;

use toml_writer::{ToTomlKey, ToTomlValue};

pub use error::BindingsError;

use super::{Action, Bindings};

/// The version that is written, and the newest that is read.
const VERSION: i64 = 1;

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
        read::read(text)
    }

    /// The text of a bindings file that has every action.
    pub fn to_toml(&self) -> String {
        let mut text = format!("{HEADER}version = {VERSION}\n\n[actions]\n");
        for &action in A::ALL {
            let names: Vec<_> = self.get(action).iter().map(ToString::to_string).collect();
            text += &format!("{} = {}\n", action.name().to_toml_key(), names.to_toml_value());
        }
        text
    }
}
