//! Input methods, through XIM.
//!
//! Xlib's own client waits without limit for a method that has stalled, and needs the process's
//! locale changed. So this speaks the protocol on a connection of its own, and never waits.
//!
//! Keys go to the method one at a time, and reach the game once it has dealt with them. That keeps
//! a commit ahead of the Enter that caused it.

mod client;
mod transport;

use std::collections::VecDeque;
use std::ffi::c_int;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::event::KeyEvent;
use super::keymap::Stroke;
use crate::event::Preedit;
use crate::platform::x11::connection::Connection;
use client::{Answer, Client, Spot};

/// A key's going down or up is held back no longer than this. Its text follows when it can.
const LONGEST_DELAY: Duration = Duration::from_millis(200);
/// A method that is silent for this long has stalled, and keys type without it until it answers.
const PATIENCE: Duration = Duration::from_millis(1500);

pub(super) enum Outcome {
    /// The method has no use for this key.
    Passed(Stroke),
    /// The key types nothing for now.
    Taken(Stroke),
    /// A press that was `Taken` types after all.
    Late(Stroke),
    /// The method has made up this press, or given it back after its turn.
    Extra(KeyEvent),
    Commit(String),
    Preedit(Preedit),
}

pub(super) struct InputMethod {
    /// `None` once the X server has gone.
    client: Option<Client>,
    /// Where the caret is, while the game wants text and has the focus.
    spot: Option<Spot>,
    /// Keys that the method has yet to deal with, and when each came.
    keys: VecDeque<(Stroke, Instant)>,
    /// How many of the first of those have been given to the game as `Taken`.
    overdue: usize,
    /// Once the first has been sent: whether it has come back.
    returned: Option<bool>,
    /// When the method last showed life, or was first waited for.
    heard: Instant,
    stalled: bool,
    preedit: Preedit,
    out: VecDeque<Outcome>,
}

impl InputMethod {
    /// `None` unless `XMODIFIERS` names a method. That need not be running yet.
    pub fn open(x: Arc<Connection>) -> Option<InputMethod> {
        let modifiers = std::env::var("XMODIFIERS").ok()?;
        let name = modifiers.split('@').find_map(|part| part.trim().strip_prefix("im="))?;
        Some(InputMethod {
            client: Some(Client::open(x, name).ok()?),
            spot: None,
            keys: VecDeque::new(),
            overdue: 0,
            returned: None,
            heard: Instant::now(),
            stalled: false,
            preedit: Preedit::default(),
            out: VecDeque::new(),
        })
    }

    pub fn socket(&self) -> Option<c_int> {
        self.client.as_ref().map(Client::socket)
    }

    pub fn is_wanted(&self) -> bool {
        self.spot.is_some()
    }

    pub fn set_spot(&mut self, spot: Option<Spot>) {
        self.spot = spot;
    }

    pub fn offer(&mut self, stroke: Stroke) {
        if self.keys.is_empty() {
            self.heard = Instant::now();
        }
        self.keys.push_back((stroke, Instant::now()));
    }

    /// Keeps what has been composed so far, as other programs do when they lose the focus.
    pub fn commit_preedit(&mut self) {
        let text = self.preedit.text.clone();
        self.show(Preedit::default());
        self.out.push_back(Outcome::Commit(text));
    }

    /// When [`InputMethod::poll`] is next due, if the method says nothing.
    pub fn deadline(&self) -> Option<Instant> {
        let delayed = self.keys.get(self.overdue).map(|&(_, came)| came + LONGEST_DELAY);
        self.keys.front().map(|_| self.heard + PATIENCE).into_iter().chain(delayed).min()
    }

    /// Call it until it gives `None`.
    pub fn poll(&mut self) -> Option<Outcome> {
        while self.out.is_empty() {
            let Some(mut client) = self.client.take() else {
                self.pass_all();
                break;
            };
            if let Ok(more) = self.step(&mut client) {
                self.client = Some(client);
                if !more {
                    break;
                }
            }
        }
        self.out.pop_front()
    }

    /// False if there is nothing to do for now.
    fn step(&mut self, client: &mut Client) -> transport::Result<bool> {
        client.set_spot(self.spot)?;
        self.stalled &= !client.is_ready();
        if self.spot.is_none() || self.stalled || client.is_absent() {
            self.pass_all();
        } else if let Some((stroke, _)) = self.keys.front().filter(|_| client.is_idle()) {
            client.forward(stroke.event)?;
            self.returned = Some(false);
        }
        let now = Instant::now();
        if let Some(answer) = client.next()? {
            self.heard = now;
            self.take(answer);
        } else if self.deadline().is_none_or(|deadline| now < deadline) {
            return Ok(false);
        } else if now >= self.heard + PATIENCE {
            // A new session, so that the key which it has is not typed twice when it wakes.
            self.stalled = true;
            client.restart()?;
        } else {
            self.out.push_back(Outcome::Taken(self.keys[self.overdue].0));
            self.overdue += 1;
        }
        Ok(true)
    }

    fn take(&mut self, answer: Answer) {
        let first = self.keys.front().map(|(first, _)| (first.event.code, first.event.down));
        match answer {
            Answer::Key(key)
                if self.returned == Some(false) && first == Some((key.code, key.down)) =>
            {
                self.returned = Some(true);
            }
            Answer::Key(key) => self.out.extend(key.down.then_some(Outcome::Extra(key))),
            Answer::Done => {
                let outcome = self.returned.take().and_then(|returned| self.pass_first(returned));
                self.out.extend(outcome);
            }
            Answer::Commit(text) => self.out.push_back(Outcome::Commit(text)),
            Answer::Preedit(preedit) => self.show(preedit),
            Answer::Restarted => self.pass_all(),
            Answer::Other => {}
        }
    }

    /// Ends the first key's turn.
    fn pass_first(&mut self, types: bool) -> Option<Outcome> {
        let (stroke, _) = self.keys.pop_front()?;
        if self.overdue == 0 {
            return Some(if types { Outcome::Passed(stroke) } else { Outcome::Taken(stroke) });
        }
        self.overdue -= 1;
        (types && stroke.event.down).then_some(Outcome::Late(stroke))
    }

    /// Goes on without the method.
    fn pass_all(&mut self) {
        self.show(Preedit::default());
        self.returned = None;
        while !self.keys.is_empty() {
            let outcome = self.pass_first(true);
            self.out.extend(outcome);
        }
    }

    fn show(&mut self, preedit: Preedit) {
        if preedit != self.preedit {
            self.preedit.clone_from(&preedit);
            self.out.push_back(Outcome::Preedit(preedit));
        }
    }
}
