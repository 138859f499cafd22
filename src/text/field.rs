//! The text, its cursor and its selection.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// One grapheme can take any number of accents, so bytes need a limit too. The longest emoji has 35.
const BYTES_PER_GRAPHEME: usize = 64;

/// Where the cursor goes, or how far a deletion reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Back by one grapheme.
    Left,
    /// On by one grapheme.
    Right,
    /// To the nearest start of a word before the cursor.
    WordLeft,
    /// To the nearest end of a word after the cursor.
    WordRight,
    /// To the start of the text.
    Home,
    /// To the end of the text.
    End,
}

/// A line of text with a cursor and a selection. Feed it with [`handle`](Self::handle).
///
/// It counts in graphemes, which are what a player sees as one character: `é`, a flag, a family
/// emoji. Offsets are in bytes and always fall between two graphemes, so they can slice the
/// [`text`](Self::text).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextField {
    text: String,
    cursor: usize,
    /// The other end of the selection.
    anchor: usize,
    limit: usize,
}

impl TextField {
    /// An empty field that holds at most `limit` graphemes, in at most 64 × `limit` bytes.
    pub fn new(limit: usize) -> TextField {
        TextField { text: String::new(), cursor: 0, anchor: 0, limit }
    }

    /// The whole text. It has no line break or control character.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The most graphemes that it holds.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The cursor's offset, which is one end of the selection.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The offsets of the selection. With nothing selected, both are the cursor's.
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    /// The selected text.
    pub fn selected(&self) -> &str {
        &self.text[self.selection()]
    }

    /// Replaces the whole text, by the rules of [`insert`](Self::insert).
    pub fn set_text(&mut self, text: &str) {
        *self = TextField::new(self.limit);
        self.insert(text);
    }

    /// Selects the whole text, with the cursor at its end.
    pub fn select_all(&mut self) {
        (self.anchor, self.cursor) = (0, self.text.len());
    }

    /// Puts the cursor at the start of the grapheme at `offset`, or at the end of the text. With
    /// `select` the selection stretches there, as in a drag; without, it ends.
    pub fn set_cursor(&mut self, offset: usize, select: bool) {
        self.cursor = self.before(offset.saturating_add(1));
        if !select {
            self.anchor = self.cursor;
        }
    }

    /// The offset nearest to `x`, for a click that far from the text's left edge. `width` measures
    /// a start of the text as the game draws it.
    pub fn offset_at(&self, x: f32, mut width: impl FnMut(&str) -> f32) -> usize {
        let stops: Vec<usize> = self.stops().collect();
        let mut edge = |offset: usize| width(&self.text[..offset]);
        let next = stops.partition_point(|&offset| edge(offset) < x);
        let (left, right) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
        if x - edge(left) < edge(right) - x { left } else { right }
    }

    /// Moves the cursor. With `select` the selection stretches along. Without, it ends, and `Left`
    /// and `Right` stop at its edge.
    pub fn move_cursor(&mut self, motion: Motion, select: bool) {
        let selection = self.selection();
        let collapse = !select && !selection.is_empty();
        let offset = match motion {
            Motion::Left if collapse => selection.start,
            Motion::Right if collapse => selection.end,
            _ => self.reach(motion),
        };
        self.set_cursor(offset, select);
    }

    /// Deletes the selection, or with none, as far as `motion` goes.
    pub fn delete(&mut self, motion: Motion) {
        if self.selection().is_empty() {
            self.move_cursor(motion, true);
        }
        let selection = self.selection();
        self.text.replace_range(selection.clone(), "");
        self.set_cursor(selection.start, false);
    }

    /// Puts as many of the graphemes of `text` as fit in place of the selection; if none does,
    /// nothing changes. Line breaks and tabs become a space, except at either end of `text`. Other
    /// control characters and byte-order marks are left out.
    pub fn insert(&mut self, text: &str) {
        let Range { start, end } = self.selection();
        let (head, tail) = (&self.text[..start], &self.text[end..]);
        let bytes = self.limit.saturating_mul(BYTES_PER_GRAPHEME) - head.len() - tail.len();
        let line = one_line(text, bytes);
        // An accent joins its neighbour, so the ends may need no room of their own.
        let room = self.limit.saturating_sub(graphemes(head) + graphemes(tail)).saturating_add(2);
        let ends = line.grapheme_indices(true).map(|(at, grapheme)| at + grapheme.len());
        let ends: Vec<usize> = ends.take_while(|&end| end <= bytes).take(room).collect();
        let mut tries = ends.iter().rev().map(|&end| (end, [head, &line[..end], tail].concat()));
        if let Some((length, text)) = tries.find(|(_, text)| graphemes(text) <= self.limit) {
            self.text = text;
            self.set_cursor(self.after(start + length - 1), false);
        }
    }

    fn reach(&self, motion: Motion) -> usize {
        let words = self.text.unicode_word_indices();
        match motion {
            Motion::Left => self.before(self.cursor),
            Motion::Right => self.after(self.cursor),
            Motion::WordLeft => words.map(|(at, _)| at).rfind(|&at| at < self.cursor).unwrap_or(0),
            Motion::WordRight => {
                let end = words.map(|(at, word)| at + word.len()).find(|&end| end > self.cursor);
                // In some scripts a word ends inside a grapheme.
                end.map_or(self.text.len(), |end| self.after(end - 1))
            }
            Motion::Home => 0,
            Motion::End => self.text.len(),
        }
    }

    /// Every offset at which the cursor can stand.
    fn stops(&self) -> impl Iterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(at, _)| at).chain([self.text.len()])
    }

    /// The last stop before `offset`, which may be any number.
    fn before(&self, offset: usize) -> usize {
        let (text, end) = (&self.text, self.text.len());
        let Some(from) = (offset..=end).find(|&at| text.is_char_boundary(at)) else {
            return end;
        };
        GraphemeCursor::new(from, end, true).prev_boundary(text, 0).ok().flatten().unwrap_or(0)
    }

    /// The first stop after `offset`.
    fn after(&self, offset: usize) -> usize {
        let (text, end) = (&self.text, self.text.len());
        let from = (0..=offset.min(end)).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        GraphemeCursor::new(from, end, true).next_boundary(text, 0).ok().flatten().unwrap_or(end)
    }
}

fn graphemes(text: &str) -> usize {
    text.graphemes(true).count()
}

/// `text` as one printable line. It stops just past `bytes`, which shows whether the last grapheme
/// before that is whole.
fn one_line(text: &str, bytes: usize) -> String {
    let (mut line, mut gap) = (String::new(), false);
    for char in text.chars() {
        match char {
            _ if line.len() > bytes => break,
            '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => gap = !line.is_empty(),
            _ if char.is_control() || char == '\u{feff}' => {}
            _ => line.extend(std::mem::take(&mut gap).then_some(' ').into_iter().chain([char])),
        }
    }
    line
}
