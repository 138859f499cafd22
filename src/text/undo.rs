//! The earlier and later states of a field.

use std::collections::VecDeque;

const MAX_EDITS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edit {
    Type,
    Delete,
    Other,
}

#[derive(Clone, Default)]
pub(super) struct Undo<S> {
    past: VecDeque<S>,
    future: Vec<S>,
    /// The kind of edit that would go on from the last, and where it would start.
    run: Option<(Edit, usize)>,
}

impl<S> Undo<S> {
    /// Notes an edit that put in `text` and moved the cursor so. A run of letters up to a space, or
    /// of deletions, is undone as one.
    pub fn note(&mut self, edit: Edit, (from, to): (usize, usize), before: S, text: &str) {
        if edit == Edit::Other || self.run != Some((edit, from)) {
            if self.past.len() == MAX_EDITS {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        // Typing over a selection starts a run too.
        let next = if text.chars().count() == 1 { Edit::Type } else { edit };
        self.run = (text != " ").then_some((next, to));
        self.future.clear();
    }

    pub fn back(&mut self, now: S) -> Option<S> {
        let earlier = self.past.pop_back()?;
        self.future.push(now);
        self.run = None;
        Some(earlier)
    }

    pub fn forward(&mut self, now: S) -> Option<S> {
        let later = self.future.pop()?;
        self.past.push_back(now);
        Some(later)
    }
}
