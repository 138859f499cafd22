//! Asking another program for a selection.

use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Property, Timestamp};

use crate::platform::linux::wait::poll;
use crate::platform::x11::link::{Link, Result};

/// An owner that is silent for this long is given up.
const SILENCE: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 256 << 20;

/// What an owner has sent.
pub(in crate::platform::x11) struct Data {
    pub kind: Atom,
    pub bytes: Vec<u8>,
}

/// `None` if there is no owner, or it refuses. It fails as soon as the owner changes. Nothing else
/// may read `link`'s events.
pub(in crate::platform::x11) fn fetch(
    link: &Link,
    selection: Atom,
    target: Atom,
    time: Timestamp,
) -> Result<Option<Data>> {
    let (conn, mailbox, property) = (&link.conn, link.mailbox, link.atoms.XSEL_DATA);
    if conn.xfixes_query_version(1, 0).is_ok() {
        let changes = SelectionEventMask::SET_SELECTION_OWNER
            | SelectionEventMask::SELECTION_WINDOW_DESTROY
            | SelectionEventMask::SELECTION_CLIENT_CLOSE;
        conn.xfixes_select_selection_input(mailbox, selection, changes)?;
    }
    conn.convert_selection(mailbox, selection, target, property, time)?;
    let answer = wait_for(link, |event| match event {
        Event::SelectionNotify(answer) => Some(answer.property),
        _ => None,
    })?;
    if answer == x11rb::NONE {
        return Ok(None);
    }
    let whole = link.property(mailbox, property, true)?;
    if whole.type_ != link.atoms.INCR {
        return Ok(Some(Data { kind: whole.type_, bytes: whole.value }));
    }
    // It comes in pieces: deleting one asks for the next, and an empty one is the last.
    let mut bytes = Vec::new();
    while bytes.len() <= MOST_BYTES {
        wait_for(link, |event| match event {
            Event::PropertyNotify(change) if change.state == Property::NEW_VALUE => Some(()),
            _ => None,
        })?;
        let piece = link.property(mailbox, property, true)?;
        if piece.value.is_empty() {
            return Ok(Some(Data { kind: piece.type_, bytes }));
        }
        bytes.extend(piece.value);
    }
    Err("too large".into())
}

fn wait_for<T>(link: &Link, wanted: impl Fn(&Event) -> Option<T>) -> Result<T> {
    let start = Instant::now();
    link.conn.flush()?;
    loop {
        while let Some(event) = link.conn.poll_for_event()? {
            match wanted(&event) {
                Some(found) => return Ok(found),
                None if matches!(event, Event::XfixesSelectionNotify(_)) => Err("a new owner")?,
                None => {}
            }
        }
        let left = SILENCE.checked_sub(start.elapsed()).ok_or("no answer")?;
        poll([link.conn.stream().as_raw_fd()], Some(left));
    }
}

/// `None` if it is not text. Some owners send a picture, whatever they are asked for.
pub(in crate::platform::x11) fn decode(link: &Link, data: Data) -> Option<String> {
    let atoms = &link.atoms;
    let is_latin1 = data.kind == AtomEnum::STRING.into();
    let kinds = [atoms.UTF8_STRING, atoms.UTF8_TEXT, atoms.PLAIN_TEXT, atoms.TEXT, atoms.URI_LIST];
    let text =
        match String::from_utf8((is_latin1 || kinds.contains(&data.kind)).then_some(data.bytes)?) {
            // Many owners call UTF-8 a `STRING`, and Latin-1 is hardly ever valid UTF-8.
            Ok(text) => text,
            Err(bad) if is_latin1 => bad.as_bytes().iter().copied().map(char::from).collect(),
            Err(bad) => String::from_utf8_lossy(bad.as_bytes()).into_owned(),
        };
    Some(if text.contains('\0') { text.replace('\0', "") } else { text })
}
