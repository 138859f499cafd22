//! The text, its cursor and its selection.

use std::borrow::Cow;
use std::ops::{Range, RangeTo};

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::undo::{Edit, Undo};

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
#[derive(Clone)]
pub struct TextField {
    text: String,
    cursor: usize,
    /// The other end of the selection.
    anchor: usize,
    limit: usize,
    secret: bool,
    undo: Undo<Saved>,
    pub(super) focused: bool,
    /// The left button went down in the field, and is still held.
    pub(super) dragging: bool,
}

/// The text, the cursor and the anchor.
type Saved = (String, usize, usize);

/// Two fields are equal if they have the same text, selection and limit.
impl PartialEq for TextField {
    fn eq(&self, other: &TextField) -> bool {
        (&self.text, self.cursor, self.anchor, self.limit)
            == (&other.text, other.cursor, other.anchor, other.limit)
    }
}

impl Eq for TextField {}

impl std::fmt::Debug for TextField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TextField")
            .field("text", &self.shown(..self.text.len()))
            .field("selection", &self.selection())
            .finish_non_exhaustive()
    }
}

impl TextField {
    /// An empty field that holds at most `limit` graphemes, in at most 64 × `limit` bytes.
    pub fn new(limit: usize) -> TextField {
        TextField {
            text: String::new(),
            cursor: 0,
            anchor: 0,
            limit,
            secret: false,
            undo: Undo::default(),
            focused: false,
            dragging: false,
        }
    }

    /// Makes it a password's field. It shows as stars, cannot be copied or undone, and while it has
    /// the [`focus`](Self::focus) its keys stay out of recordings.
    pub fn secret(self) -> TextField {
        TextField { secret: true, undo: Undo::default(), ..self }
    }

    /// Whether it is a password's field.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// A start of the text as it is drawn.
    pub(super) fn shown(&self, part: RangeTo<usize>) -> Cow<'_, str> {
        let part = &self.text[part];
        if self.secret { "*".repeat(graphemes(part)).into() } else { part.into() }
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

    /// Replaces the whole text, by the rules of [`insert`](Self::insert). It cannot be undone.
    pub fn set_text(&mut self, text: &str) {
        self.restore(Saved::default());
        self.insert(text);
        self.undo = Undo::default();
    }

    /// Selects the whole text, with the cursor at its end.
    pub fn select_all(&mut self) {
        (self.anchor, self.cursor) = (0, self.text.len());
    }

    /// Selects the word, or the gap between two, that is at `offset`.
    pub fn select_word(&mut self, offset: usize) {
        let mut parts = self.text.split_word_bound_indices().map(|(at, part)| at..at + part.len());
        let last = self.text.len().saturating_sub(1);
        match parts.find(|part| part.end > offset.min(last)).filter(|_| !self.secret) {
            Some(Range { start, end }) => {
                self.set_cursor(start, false);
                self.set_cursor(self.after(end - 1), true);
            }
            None => self.select_all(),
        }
    }

    /// Takes back the last edit, of up to 100. A typed word counts as one. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.undo.back(self.saved()).map(|saved| self.restore(saved)).is_some()
    }

    /// Makes the edit again that [`undo`](Self::undo) took back. False if there is none.
    pub fn redo(&mut self) -> bool {
        self.undo.forward(self.saved()).map(|saved| self.restore(saved)).is_some()
    }

    fn saved(&self) -> Saved {
        (self.text.clone(), self.cursor, self.anchor)
    }

    fn restore(&mut self, saved: Saved) {
        (self.text, self.cursor, self.anchor) = saved;
    }

    /// Puts `text` in place of `range`, with the cursor after it.
    fn replace(&mut self, range: Range<usize>, text: &str, edit: Edit) {
        let before = self.saved();
        self.text.replace_range(range.clone(), text);
        let end = range.start + text.len();
        self.set_cursor(if text.is_empty() { end } else { self.after(end - 1) }, false);
        if !self.secret && self.text != before.0 {
            let edit = if before.1 == before.2 { edit } else { Edit::Other };
            self.undo.note(edit, (before.1, self.cursor), before, text);
        }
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
        let mut edge = |offset: usize| width(&self.shown(..offset));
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
        let range = match self.selection() {
            selection if selection.is_empty() => {
                let reach = self.before(self.reach(motion) + 1);
                reach.min(self.cursor)..reach.max(self.cursor)
            }
            selection => selection,
        };
        self.replace(range, "", Edit::Delete);
    }

    /// Puts as many of the graphemes of `text` as fit in place of the selection; if none does,
    /// nothing changes. Line breaks and tabs become a space, except at either end of `text`. Other
    /// control characters and byte-order marks are left out.
    pub fn insert(&mut self, text: &str) {
        let part = self.fitting(text);
        if !part.is_empty() {
            let edit = if part.chars().count() == 1 { Edit::Type } else { Edit::Other };
            self.replace(self.selection(), &part, edit);
        }
    }

    /// What [`insert`](Self::insert) would keep of `text`.
    pub(super) fn fitting(&self, text: &str) -> String {
        let Range { start, end } = self.selection();
        let (head, tail) = (&self.text[..start], &self.text[end..]);
        let bytes = self.limit.saturating_mul(BYTES_PER_GRAPHEME) - head.len() - tail.len();
        let line = one_line(text, bytes);
        // An accent joins its neighbour, so the ends may need no room of their own.
        let room = self.limit.saturating_sub(graphemes(head) + graphemes(tail)).saturating_add(2);
        let ends = line.grapheme_indices(true).map(|(at, grapheme)| at + grapheme.len());
        let ends: Vec<usize> = ends.take_while(|&end| end <= bytes).take(room).collect();
        let mut parts = ends.iter().rev().map(|&end| &line[..end]);
        let fits = |part: &&str| graphemes(&[head, part, tail].concat()) <= self.limit;
        parts.find(fits).unwrap_or_default().into()
    }

    fn reach(&self, motion: Motion) -> usize {
        let words = self.text.unicode_word_indices();
        match motion {
            Motion::Left => self.before(self.cursor),
            Motion::Right => self.after(self.cursor),
            // The words of a password are no business of an onlooker.
            Motion::WordLeft if self.secret => 0,
            Motion::WordRight if self.secret => self.text.len(),
            // Forwards, because each step back through a run of flags counts them all again.
            Motion::WordLeft => {
                words.map(|(at, _)| at).take_while(|&at| at < self.cursor).last().unwrap_or(0)
            }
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
