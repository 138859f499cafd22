//! A field in the window: its focus, what to draw, and the mouse.

use std::ops::Range;

use macroquad::math::{Rect, vec2};

use super::{Outcome, TextField};
use crate::{Button, Event, Events, Mods, TextInput};

/// What to draw of a [`TextField`]. Each place is an x in the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The text with what an input method is composing in its place, or a password's stars.
    pub text: String,
    /// Where the caret is.
    pub caret: f32,
    /// What to highlight. It is empty with no selection.
    pub selection: Range<f32>,
    /// What to underline. It is empty while nothing is being composed.
    pub preedit: Range<f32>,
}

impl TextField {
    /// Starts [text input](Events::set_text_input): an input method gets the keys, and a phone
    /// shows its keyboard. Call [`blur`](Self::blur) when the player leaves the field.
    pub fn focus<U>(&mut self, events: &mut Events<U>) {
        if !std::mem::replace(&mut self.focused, true) {
            self.show_caret(events, Rect::default());
        }
    }

    /// Ends text input, so that the keys are the game's again. Blur one field before the next takes
    /// the focus.
    pub fn blur<U>(&mut self, events: &mut Events<U>) {
        if std::mem::take(&mut self.focused) {
            events.set_text_input(None);
        }
    }

    /// Whether it has the focus.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    fn show_caret<U>(&self, events: &mut Events<U>, caret: Rect) {
        let input = TextInput::at(caret);
        events.set_text_input(Some(if self.is_secret() { input.secret() } else { input }));
    }

    /// What to draw, with the text starting at the left of `area` in the window. `width` measures a
    /// text as the game draws it. A field that has the focus also tells the input method where its
    /// caret is.
    pub fn layout<U>(
        &self,
        events: &mut Events<U>,
        area: Rect,
        mut width: impl FnMut(&str) -> f32,
    ) -> Layout {
        let (Range { start, end }, preedit) = (self.selection(), events.preedit());
        let mut x = |text: &str| area.x + width(text);
        let layout = if self.focused && !self.is_secret() && !preedit.text.is_empty() {
            // It stands in place of the selection, as it will once it is committed.
            let text = [&self.text()[..start], &preedit.text, &self.text()[end..]].concat();
            let [from, caret, to] =
                [0, preedit.cursor, preedit.text.len()].map(|at| x(&text[..start + at]));
            Layout { text, caret, selection: caret..caret, preedit: from..to }
        } else {
            let [from, caret, to] = [start, self.cursor(), end].map(|at| x(&self.shown(..at)));
            let text = self.shown(..self.text().len()).into();
            Layout { text, caret, selection: from..to, preedit: caret..caret }
        };
        if self.focused {
            self.show_caret(events, Rect::new(layout.caret, area.y, 1.0, area.h));
        }
        layout
    }

    /// A click in `area` places the caret, and a drag or Shift+click selects. A double click selects
    /// a word, and a triple click all. `area` and `width` are as for [`layout`](Self::layout).
    pub fn handle_mouse<U>(
        &mut self,
        event: &Event<U>,
        area: Rect,
        width: impl FnMut(&str) -> f32,
    ) -> Outcome {
        match *event {
            Event::MouseDown(click)
                if click.button == Button::Left && area.contains(vec2(click.x, click.y)) =>
            {
                let offset = self.offset_at(click.x - area.x, width);
                match click.clicks {
                    ..=1 => self.set_cursor(offset, click.mods.contains(Mods::SHIFT)),
                    2 => self.select_word(offset),
                    _ => self.select_all(),
                }
                self.dragging = click.clicks <= 1;
            }
            Event::MouseAxes(axes) if self.dragging => {
                self.set_cursor(self.offset_at(axes.x - area.x, width), true);
            }
            Event::MouseUp(click) if click.button == Button::Left && self.dragging => {
                self.dragging = false
            }
            _ => return Outcome::Ignored,
        }
        Outcome::Used
    }
}
