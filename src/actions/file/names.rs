//! Names as players type them.

use crate::actions::{Binding, Control, MAX_CHORD, Modifier};
use crate::{Key, Named};

/// How much of a wrong name is compared and shown.
const MAX_SHOWN: usize = 40;

/// What keycaps say, where that is not the name.
const ALIASES: [(&str, Control); 10] = [
    ("Control", Control::Modifier(Modifier::Ctrl)),
    ("Cmd", Control::Modifier(Modifier::Logo)),
    ("Super", Control::Modifier(Modifier::Logo)),
    ("Win", Control::Modifier(Modifier::Logo)),
    ("LeftCtrl", Control::Key(Key::LeftControl)),
    ("RightCtrl", Control::Key(Key::RightControl)),
    ("AltGr", Control::Key(Key::RightAlt)),
    ("Esc", Control::Key(Key::Escape)),
    ("Return", Control::Key(Key::Enter)),
    ("Del", Control::Key(Key::Delete)),
];

/// A name without its letter case, or what parts its words.
fn fold(name: &str) -> String {
    let name = name.trim();
    let parting = |char: char| name.len() > 1 && (char.is_whitespace() || "_-".contains(char));
    name.chars().filter(|&char| !parting(char)).flat_map(char::to_lowercase).collect()
}

/// The names of one kind of thing.
pub(super) struct Names<T> {
    kind: &'static str,
    /// Each as written and as folded.
    known: Vec<(String, String, T)>,
}

impl<T: Copy> Names<T> {
    pub fn new(kind: &'static str, all: impl IntoIterator<Item = (impl ToString, T)>) -> Names<T> {
        let written = all.into_iter().map(|(name, value)| (name.to_string(), value));
        Names {
            kind,
            known: written.map(|(name, value)| (name.clone(), fold(&name), value)).collect(),
        }
    }

    pub fn find(&self, name: &str) -> Result<T, String> {
        let folded = fold(name);
        // Two actions may differ by their case alone.
        let exact = self.known.iter().find(|known| known.0 == name);
        if let Some(known) = exact.or_else(|| self.known.iter().find(|known| known.1 == folded)) {
            return Ok(known.2);
        }
        let shown: String = name.trim().chars().take(MAX_SHOWN).collect();
        let folded = fold(&shown);
        let likeness = |known: &str| {
            strsim::normalized_damerau_levenshtein(&folded, known)
                + strsim::jaro_winkler(&folded, known)
        };
        let nearest =
            self.known.iter().rev().max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)));
        let hint = nearest.map(|known| format!("; the nearest is {:?}", known.0));
        Err(format!("unknown {} {shown:?}{}", self.kind, hint.unwrap_or_default()))
    }
}

impl Names<Control> {
    pub fn controls() -> Names<Control> {
        let names = Control::all().map(|control| (control.to_string(), control));
        let aliases = ALIASES.map(|(name, control)| (name.to_owned(), control));
        let signs = Key::ALL.iter().filter_map(|&key| {
            let sign = key.us_char().filter(|char| !char.is_alphabetic() && *char != ' ')?;
            Some((sign.to_string(), key.into()))
        });
        Names::new("input", names.chain(aliases).chain(signs))
    }

    pub fn binding(&self, text: &str) -> Result<Binding, String> {
        let control = |name: &str| match name.trim() {
            "" => Err("an input has no name: write [] for no input, and \"Equal\" or \"KpAdd\" \
                       for a key with a plus on it"
                .to_owned()),
            name => self.find(name),
        };
        let mut parts = text.split('+').map(control);
        let first = parts.next().unwrap_or_else(|| control(text))?;
        parts.try_fold(Binding::from(first), |chord, part| {
            chord.and(part?).ok_or_else(|| format!("a chord has at most {MAX_CHORD} inputs"))
        })
    }
}
