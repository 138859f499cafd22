//! The JSON lines that a program prints, each with a `type`.

use super::wait::wait_for;
use serde_json::Value;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A growing list of lines. Queries see only those that have not been taken yet.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    lines: Vec<Value>,
    taken: usize,
    ended: bool,
}

impl Log {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, line: Value) {
        self.state().lines.push(line);
    }

    /// Says that no more lines will come, so that waits fail at once.
    pub fn end(&self) {
        self.state().ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.state().ended
    }

    /// Every line since the start, taken or not.
    pub fn history(&self) -> Lines {
        Lines(self.state().lines.clone())
    }

    /// How many lines of this type have come, taken or not.
    pub fn count(&self, kind: &str) -> usize {
        self.state().lines.iter().filter(|line| line["type"] == kind).count()
    }

    /// Takes the lines that have come so far.
    pub fn take(&self) -> Lines {
        let mut state = self.state();
        let lines = state.lines[state.taken..].to_vec();
        state.taken = state.lines.len();
        Lines(lines)
    }

    /// Waits for a line that `matches`, which sees each line once and in order. Takes nothing.
    #[track_caller]
    pub fn wait(&self, what: &str, matches: impl FnMut(&Value) -> bool) -> Value {
        let index = self.position(what, matches);
        self.state().lines[index].clone()
    }

    /// Waits for a line of this type. Takes nothing.
    #[track_caller]
    pub fn wait_type(&self, kind: &str) -> Value {
        self.wait(&format!("a `{kind}` line"), |line| line["type"] == kind)
    }

    /// Waits for a line that `matches`, and takes all lines up to and including it.
    #[track_caller]
    pub fn take_through(&self, what: &str, matches: impl FnMut(&Value) -> bool) -> Lines {
        let end = self.position(what, matches) + 1;
        let mut state = self.state();
        let start = std::mem::replace(&mut state.taken, end);
        Lines(state.lines[start..end].to_vec())
    }

    #[track_caller]
    fn position(&self, what: &str, mut matches: impl FnMut(&Value) -> bool) -> usize {
        let mut next = self.state().taken;
        let found = wait_for(what, || {
            let state = self.state();
            let found = (next..state.lines.len()).find(|&i| matches(&state.lines[i]));
            next = state.lines.len();
            (found.is_some() || state.ended).then_some(found)
        });
        let Some(index) = found else {
            panic!("the program's output ended before {what}");
        };
        index
    }
}

/// A stretch of a [`Log`], with the summaries that tests compare.
#[derive(Clone, Default)]
pub struct Lines(pub Vec<Value>);

impl std::ops::Deref for Lines {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Lines {
    /// The lines whose type starts with `prefix`: `key_` gives downs, ups and characters.
    pub fn of(&self, prefix: &str) -> Lines {
        self.filter(|line| text(&line["type"]).starts_with(prefix))
    }

    pub fn filter(&self, keep: impl Fn(&Value) -> bool) -> Lines {
        Lines(self.iter().filter(|line| keep(line)).cloned().collect())
    }

    /// One field of every line.
    pub fn field(&self, name: &str) -> Vec<Value> {
        self.iter().map(|line| line[name].clone()).collect()
    }

    /// One numeric field of every line.
    pub fn numbers(&self, name: &str) -> Vec<f64> {
        let number = |line: &Value| line[name].as_f64();
        self.iter()
            .map(|line| number(line).unwrap_or_else(|| panic!("no number `{name}` in {line}")))
            .collect()
    }

    /// The sum of `dx`, `dy`, `dz` or `dw`.
    pub fn moved(&self, axis: &str) -> f64 {
        self.of("mouse_axes").numbers(axis).iter().sum()
    }

    /// The characters typed.
    pub fn text(&self) -> String {
        let characters = self.of("key_char");
        characters.iter().map(|line| text(&line["char"])).collect()
    }

    /// Downs and ups of keys and buttons in order, as in `+W -W +Left -Left`.
    pub fn presses(&self) -> String {
        let presses: Vec<_> = self
            .iter()
            .filter_map(|line| match text(&line["type"]) {
                "key_down" => Some(format!("+{}", text(&line["key"]))),
                "key_up" => Some(format!("-{}", text(&line["key"]))),
                "mouse_button_down" => Some(format!("+{}", text(&line["button"]))),
                "mouse_button_up" => Some(format!("-{}", text(&line["button"]))),
                _ => None,
            })
            .collect();
        presses.join(" ")
    }

    /// Whether each line's list `field` holds `item`.
    pub fn listing(&self, field: &str, item: &str) -> Vec<bool> {
        self.iter().map(|line| lists(line, field, item)).collect()
    }
}

/// Whether the list `field` of a line holds `item`.
pub fn lists(line: &Value, field: &str, item: &str) -> bool {
    line[field].as_array().is_some_and(|list| list.iter().any(|entry| entry == item))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The last lines, with runs of ticks and redraws cut to their first.
impl fmt::Debug for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let routine = |line: &Value| line["type"] == "tick" || line["type"] == "redraw";
        let mut shown: Vec<_> = self.iter().collect();
        shown.dedup_by(|a, b| routine(a) && routine(b));
        writeln!(f, "{} lines, ending in:", self.len())?;
        shown[shown.len().saturating_sub(60)..].iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
