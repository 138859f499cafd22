//! Holding the clipboard, and handing its text to other programs from a thread of its own.

use std::sync::{Arc, Mutex};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, EventMask, PropMode, Property, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::x11::link::{Link, Result};
use crate::sync::lock;

/// Longer text goes in pieces of this size, which any server takes in one request.
const PIECE: usize = 250_000;
/// Past this many at once, the oldest is given up.
const MOST_TRANSFERS: usize = 16;

pub(super) struct Owner {
    link: Link,
    text: Mutex<Arc<str>>,
}

/// Text that is on its way in pieces.
struct Transfer {
    to: (Window, Atom),
    kind: Atom,
    bytes: Arc<[u8]>,
    sent: usize,
}

impl Owner {
    pub fn start() -> Result<Arc<Owner>> {
        let owner = Arc::new(Owner { link: Link::open()?, text: Mutex::default() });
        let server = owner.clone();
        std::thread::Builder::new().name("allegretto-copy".into()).spawn(move || server.serve())?;
        Ok(owner)
    }

    pub fn offer(&self, text: String) -> Result<()> {
        let Link { conn, mailbox, atoms, .. } = &self.link;
        *lock(&self.text) = text.into();
        Ok(conn.set_selection_owner(*mailbox, atoms.CLIPBOARD, x11rb::CURRENT_TIME)?.check()?)
    }

    /// `None` once another program has the clipboard.
    pub fn text(&self) -> Option<String> {
        let Link { conn, mailbox, atoms, .. } = &self.link;
        let owner = conn.get_selection_owner(atoms.CLIPBOARD).ok()?.reply().ok()?.owner;
        (owner == *mailbox).then(|| lock(&self.text).to_string())
    }

    fn serve(&self) {
        let mut transfers = Vec::new();
        while let Ok(event) = self.link.conn.wait_for_event() {
            let _ = self.handle(event, &mut transfers);
            let _ = self.link.conn.flush();
        }
    }

    fn handle(&self, event: Event, transfers: &mut Vec<Transfer>) -> Result<()> {
        let conn = &self.link.conn;
        match event {
            Event::SelectionRequest(request) => {
                let SelectionRequestEvent { time, requestor, selection, target, .. } = request;
                // The oldest clients name no property.
                let property = if request.property == 0 { target } else { request.property };
                let converted = match target == self.link.atoms.MULTIPLE {
                    true => self.convert_each((requestor, property), transfers),
                    false => self.convert(target, (requestor, property), transfers),
                };
                let answer = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property: if converted.is_ok() { property } else { x11rb::NONE },
                };
                conn.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
            }
            Event::PropertyNotify(taken) if taken.state == Property::DELETE => {
                let (window, property) = (taken.window, taken.atom);
                let Some(at) = transfers.iter().position(|it| it.to == (window, property)) else {
                    return Ok(());
                };
                let Transfer { kind, bytes, sent, .. } = &mut transfers[at];
                let piece = &bytes[*sent..bytes.len().min(*sent + PIECE)];
                conn.change_property8(PropMode::REPLACE, window, property, *kind, piece)?;
                *sent += piece.len();
                if piece.is_empty() {
                    transfers.remove(at);
                }
            }
            Event::DestroyNotify(gone) => transfers.retain(|it| it.to.0 != gone.window),
            _ => {}
        }
        Ok(())
    }

    /// Serves a list of targets and properties, which is how clipboard managers ask.
    fn convert_each(
        &self,
        (window, list): (Window, Atom),
        transfers: &mut Vec<Transfer>,
    ) -> Result<()> {
        let asked = self.link.property(window, list, false)?;
        let mut pairs = Vec::from_iter(asked.value32().ok_or("not a list")?);
        for pair in pairs.chunks_exact_mut(2) {
            if self.convert(pair[0], (window, pair[1]), transfers).is_err() {
                pair[1] = x11rb::NONE;
            }
        }
        self.link.conn.change_property32(PropMode::REPLACE, window, list, asked.type_, &pairs)?;
        Ok(())
    }

    fn convert(
        &self,
        target: Atom,
        to: (Window, Atom),
        transfers: &mut Vec<Transfer>,
    ) -> Result<()> {
        let (Link { conn, atoms, .. }, (window, property)) = (&self.link, to);
        let latin1 = AtomEnum::STRING.into();
        let targets =
            [atoms.TARGETS, atoms.MULTIPLE, atoms.UTF8_STRING, atoms.UTF8_TEXT, atoms.TEXT, latin1];
        if target == atoms.TARGETS {
            conn.change_property32(PropMode::REPLACE, window, property, AtomEnum::ATOM, &targets)?;
            return Ok(());
        }
        let text = lock(&self.text).clone();
        let bytes: Arc<[u8]> = match target {
            _ if target == latin1 => text.chars().map(|c| c.try_into().unwrap_or(b'?')).collect(),
            _ if targets[2..].contains(&target) => text.into(),
            _ => return Err("not a kind of text".into()),
        };
        let kind = if target == atoms.TEXT { atoms.UTF8_STRING } else { target };
        transfers.retain(|it| it.to != to);
        if bytes.len() <= PIECE {
            conn.change_property8(PropMode::REPLACE, window, property, kind, &bytes)?;
            return Ok(());
        }
        self.link.watch(window, EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY)?;
        let size = u32::try_from(bytes.len())?;
        conn.change_property32(PropMode::REPLACE, window, property, atoms.INCR, &[size])?;
        if transfers.len() == MOST_TRANSFERS {
            transfers.remove(0);
        }
        transfers.push(Transfer { to, kind, bytes, sent: 0 });
        Ok(())
    }
}
