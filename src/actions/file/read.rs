//! From the text of a file to bindings.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::names::Names;
use super::{BindingsError, Layout, MAX_BYTES};
use crate::actions::{Action, Binding, Bindings, Control};

const MAX_PER_ACTION: usize = 32;

/// What is wrong, and at which byte.
struct Fault(usize, String);

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Version,
    /// The actions of this player.
    Actions(usize),
}

fn fault(span: Range<usize>) -> impl FnOnce(String) -> Fault {
    move |message| Fault(span.start, message)
}

/// Gives the bindings of as many players as there are `defaults`.
pub(crate) fn read<A: Action>(
    text: &str,
    layout: Layout,
    defaults: &[Bindings<A>],
) -> Result<Vec<Bindings<A>>, BindingsError> {
    if text.len() > MAX_BYTES {
        let message = format!("a bindings file has at most {} KiB", MAX_BYTES / 1024);
        return Err(BindingsError::text(None, message));
    }
    if text.contains('\0') {
        return Err(BindingsError::text(None, "this is not UTF-8 text: save it as UTF-8"));
    }
    document(text, layout, defaults).map_err(|Fault(at, message)| {
        let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        BindingsError::text(Some(line), message)
    })
}

/// A table's entries in the order of the file, so that the first fault is the one reported.
fn in_order<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn document<A: Action>(
    text: &str,
    layout: Layout,
    defaults: &[Bindings<A>],
) -> Result<Vec<Bindings<A>>, Fault> {
    let root = DeTable::parse(text).map_err(|error| syntax(text, &error))?;
    let headings = (0..defaults.len()).map(|it| (layout.heading(it), Setting::Actions(it)));
    let of_version_1 =
        [("version".into(), Setting::Version), ("actions".into(), Setting::Actions(0))];
    let settings = Names::new("setting", headings.chain(of_version_1));
    let actions = Names::new("action", A::ALL.iter().map(|&action| (action.name(), action)));
    let entries = in_order(root.get_ref());
    // First, because a newer version explains whatever else is unknown.
    for (key, value) in &entries {
        if settings.find(key.get_ref()) == Ok(Setting::Version) {
            version(value.get_ref(), layout.version()).map_err(fault(key.span()))?;
        }
    }
    let (controls, mut players, mut seen) = (Names::controls(), defaults.to_vec(), Vec::new());
    for (key, value) in entries {
        let (player, listed) = match (settings.find(key.get_ref()), value.get_ref().as_table()) {
            (Ok(Setting::Version), _) => continue,
            (Ok(Setting::Actions(player)), Some(table)) => (player, in_order(table)),
            (Err(unknown), Some(_)) => return Err(fault(key.span())(unknown)),
            (Ok(Setting::Actions(player)), None) => {
                let message = format!("write [{}] on a line of its own", layout.heading(player));
                return Err(fault(key.span())(message));
            }
            (Err(unknown), None)
                if actions.find(key.get_ref()).is_err() && value.get_ref().is_integer() =>
            {
                return Err(fault(key.span())(unknown));
            }
            // A player who writes a file from nothing may leave the heading out.
            (Err(_), None) => (0, vec![(key, value)]),
        };
        for (key, value) in listed {
            let action = actions.find(key.get_ref()).map_err(fault(key.span()))?;
            if seen.contains(&(player, action)) {
                return Err(fault(key.span())(format!("{:?} is given twice", action.name())));
            }
            seen.push((player, action));
            let inputs = inputs(value, &controls)?;
            players.iter_mut().skip(player).take(1).for_each(|it| it.set(action, inputs.clone()));
        }
    }
    yield_keys(&mut players, defaults, &seen);
    Ok(players)
}

/// Takes each key that the file has newly `given` to a player from the defaults of the others, so
/// that it does not move two of them.
fn yield_keys<A: Action>(
    players: &mut [Bindings<A>],
    defaults: &[Bindings<A>],
    given: &[(usize, A)],
) {
    for (player, defaults) in defaults.iter().enumerate() {
        let is_new = |key: &Binding| !key.is_pad() && defaults.done_by(*key).next().is_none();
        let keys: Vec<_> = players[player].iter().map(|(_, key)| key).filter(is_new).collect();
        for (other, theirs) in players.iter_mut().enumerate().filter(|it| it.0 != player) {
            for &action in A::ALL.iter().filter(|&&action| !given.contains(&(other, action))) {
                keys.iter().for_each(|&key| theirs.give_up(action, key, None));
            }
        }
    }
}

/// The parser's own words would not show a player a character that only looks right.
fn syntax(text: &str, error: &toml::de::Error) -> Fault {
    let at = error.span().unwrap_or_default().start;
    let start = text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[start..].split(['\n', '#']).next().unwrap_or_default();
    let cause = if line.contains('\u{a0}') {
        "the line has a no-break space; type a plain one"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "the line has curly quotes; type straight ones"
    } else if line.trim().strip_prefix('[').is_some_and(|heading| heading.contains(' ')) {
        "the heading has a space; leave it out"
    } else {
        error.message()
    };
    Fault(at, format!("this is not TOML: {cause}"))
}

fn version(value: &DeValue, newest: i64) -> Result<(), String> {
    let number = value.as_integer().map(|int| i64::from_str_radix(int.as_str(), int.radix()));
    match number.or_else(|| value.as_str().map(str::parse)) {
        Some(Ok(known)) if (1..=newest).contains(&known) => Ok(()),
        Some(Ok(newer)) if newer > newest => {
            Err(format!("the file has version {newer}, but this game reads only up to {newest}"))
        }
        _ => Err(format!("write the version as a plain number: version = {newest}")),
    }
}

fn inputs(value: &Spanned<DeValue>, controls: &Names<Control>) -> Result<Vec<Binding>, Fault> {
    let list = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
    if list.len() > MAX_PER_ACTION {
        return Err(fault(value.span())(format!("an action has at most {MAX_PER_ACTION} inputs")));
    }
    let binding = |input: &Spanned<DeValue>| {
        let name = input.get_ref().as_str();
        let name =
            name.ok_or_else(|| "write inputs in quotes, as in [\"Space\", \"1\"]".to_owned());
        name.and_then(|name| controls.binding(name)).map_err(fault(input.span()))
    };
    list.iter().map(binding).collect()
}
