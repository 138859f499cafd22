//! Keys: each is read in the keymap, offered to the input method, and then to the dead keys.

use std::ffi::{c_int, c_uint};
use std::sync::Arc;
use std::time::Instant;

use x11_dl::xlib;

use super::compose::Compose;
use super::context::Context;
use super::event::KeyEvent;
use super::keymap::{GROUP, Keymap, Stroke};
use super::xim::{InputMethod, Outcome};
use crate::event::{Input, KeyInput, Mods, TextInput};
use crate::platform::x11::connection::Connection;

/// The bits of an event's state that no held key accounts for.
const LOCKS: c_uint = xlib::LockMask | xlib::Mod2Mask | GROUP;

pub(super) struct Keyboard {
    pub keymap: Keymap,
    compose: Option<Compose>,
    /// Made when the game first wants text.
    method: Option<InputMethod>,
    text_input: Option<TextInput>,
    held: Vec<Stroke>,
    /// Of the last key event.
    state: c_uint,
}

impl Keyboard {
    pub fn new(x: Arc<Connection>) -> Option<Keyboard> {
        let keymap = Keymap::new(x)?;
        let (compose, held) = (Compose::new(keymap.xkb), Vec::with_capacity(16));
        Some(Keyboard { keymap, compose, method: None, text_input: None, held, state: 0 })
    }

    pub fn key(&mut self, cx: &Context, event: KeyEvent) {
        let stroke = self.keymap.read(event);
        self.state = event.state;
        self.held.retain(|held| held.event.code != event.code);
        self.held.extend(event.down.then_some(stroke));
        match self.method.as_mut().filter(|method| method.is_wanted()) {
            Some(method) => {
                method.offer(stroke);
                self.run_method(cx);
            }
            None => self.type_key(cx, stroke, Input::Key),
        }
    }

    fn type_key(&mut self, cx: &Context, stroke: Stroke, kind: fn(KeyInput) -> Input) {
        let key = stroke.input;
        let types = key.down && key.modifier.is_none() && !key.mods.contains(Mods::CTRL);
        let Some(compose) = self.compose.as_mut().filter(|_| types) else {
            return cx.push(kind(key));
        };
        let typed = compose.feed(stroke.symbol, key.text);
        typed.abandoned.chars().for_each(|char| cx.push(Input::Text(char)));
        let mut text = typed.text.chars();
        cx.push(kind(KeyInput { text: text.next(), ..key }));
        text.for_each(|char| cx.push(Input::Text(char)));
    }

    /// Whether a key is down that holds one of these.
    pub fn holds(&self, mods: Mods) -> bool {
        self.held.iter().any(|held| held.input.modifier.is_some_and(|own| own.intersects(mods)))
    }

    /// Lets go of the keys whose release went to another program. `down` has a bit for each code.
    pub fn release_all_but(&mut self, cx: &Context, down: &[u8; 32]) {
        let is_up = |key: &KeyEvent| down[usize::from(key.code / 8)] >> (key.code % 8) & 1 == 0;
        while let Some(key) = self.held.iter().map(|held| held.event).find(is_up) {
            self.key(cx, KeyEvent { down: false, state: self.state & LOCKS, ..key });
        }
    }

    /// Call it before the change is pushed, so that the last text still counts.
    pub fn focus_changed(&mut self, cx: &Context) {
        if !cx.focused {
            self.method.iter_mut().for_each(InputMethod::commit_preedit);
        }
        self.place_caret(cx);
        if !cx.focused {
            self.held.clear();
            self.compose.iter_mut().for_each(Compose::reset);
        }
    }

    /// Returns the socket of a new connection, on which [`Keyboard::wake`] has work.
    pub fn set_text_input(&mut self, cx: &Context, input: Option<TextInput>) -> Option<c_int> {
        self.text_input = input.filter(|input| !input.secret);
        let mut socket = None;
        if self.text_input.is_some() && self.method.is_none() {
            self.method = InputMethod::open(cx.x.clone());
            socket = self.method.as_ref().and_then(InputMethod::socket);
        }
        self.place_caret(cx);
        socket
    }

    fn place_caret(&mut self, cx: &Context) {
        let pixel = |at: f32| (at * cx.area.scale).round() as i16;
        let caret = self.text_input.filter(|_| cx.focused).map(|input| input.caret);
        if let Some(method) = &mut self.method {
            method.set_spot(caret.map(|caret| (pixel(caret.left()), pixel(caret.bottom()))));
            self.run_method(cx);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.method.as_ref()?.deadline()
    }

    /// Takes what the input method has sent.
    pub fn wake(&mut self, cx: &mut Context) {
        while let Some(outcome) = self.method.as_mut().and_then(InputMethod::poll) {
            cx.time = cx.now();
            self.deliver(cx, outcome);
        }
    }

    fn run_method(&mut self, cx: &Context) {
        while let Some(outcome) = self.method.as_mut().and_then(InputMethod::poll) {
            self.deliver(cx, outcome);
        }
    }

    fn deliver(&mut self, cx: &Context, outcome: Outcome) {
        match outcome {
            Outcome::Passed(stroke) => self.type_key(cx, stroke, Input::Key),
            Outcome::Taken(stroke) => {
                cx.push(Input::Key(KeyInput { composing: true, ..stroke.input }))
            }
            Outcome::Late(stroke) => self.type_key(cx, stroke, Input::KeyChar),
            Outcome::Extra(event) => self.type_key(cx, self.keymap.read(event), Input::KeyChar),
            Outcome::Commit(text) => text.chars().for_each(|char| cx.push(Input::Text(char))),
            Outcome::Preedit(preedit) => cx.push(preedit),
        }
    }
}
