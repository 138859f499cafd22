//! Files and text that are dragged onto the window, by the XDND protocol.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, EventMask, Timestamp, Window};

use crate::event::{Dropped, Point};
use crate::platform::x11::link::{Link, Result};
use crate::platform::x11::selection::{decode, fetch};

/// A drag that is over the window.
pub(super) struct Drag {
    pub source: Window,
    /// The best of the kinds of data that the source offers, if we can use any.
    kind: Option<Atom>,
    position: Point,
}

impl Drag {
    pub fn enter(link: &Link, [source, flags, offered @ ..]: [u32; 5]) -> Drag {
        let atoms = &link.atoms;
        // A source that dies sends no last message.
        let _ = link.watch(source, EventMask::STRUCTURE_NOTIFY);
        let has_more = flags & 1 != 0;
        let offered =
            if has_more { link.atom_list(source, atoms.XdndTypeList) } else { offered.to_vec() };
        let latin1 = AtomEnum::STRING.into();
        let kinds = [atoms.URI_LIST, atoms.UTF8_STRING, atoms.UTF8_TEXT, atoms.PLAIN_TEXT, latin1];
        let kind = kinds.into_iter().find(|kind| offered.contains(kind));
        Drag { source, kind, position: Point::default() }
    }

    /// Answers a move to this place on the desktop. Gives the place in the window, if the data is
    /// of use.
    pub fn moved(
        &mut self,
        link: &Link,
        window: Window,
        to: u32,
        scale: f32,
    ) -> Result<Option<Point>> {
        let (x, y) = ((to >> 16) as i16, to as i16);
        let inside = link.conn.translate_coordinates(link.root, window, x, y)?.reply()?;
        self.position =
            Point { x: f32::from(inside.dst_x) / scale, y: f32::from(inside.dst_y) / scale };
        let (wanted, every_move) = (u32::from(self.kind.is_some()), 2);
        let status = [window, wanted | every_move, 0, 0, wanted * link.atoms.XdndActionCopy];
        link.tell(self.source, link.atoms.XdndStatus, status)?;
        Ok(self.kind.map(|_| self.position))
    }

    /// Fetches what was dropped, which takes as long as the source does, and says that it is done.
    pub fn finish(self, window: Window, time: Timestamp) -> Option<Dropped> {
        let link = Link::open().ok()?;
        let dropped = self.receive(&link, time);
        let taken = u32::from(dropped.is_some());
        let finished = [window, taken, taken * link.atoms.XdndActionCopy, 0, 0];
        let _ = link.tell(self.source, link.atoms.XdndFinished, finished);
        // The server drops what a client has sent just before it hangs up.
        let _ = x11rb::wrapper::ConnectionExt::sync(&link.conn);
        dropped
    }

    fn receive(&self, link: &Link, time: Timestamp) -> Option<Dropped> {
        let data = fetch(link, link.atoms.XdndSelection, self.kind?, time).ok()??;
        let is_list = self.kind == Some(link.atoms.URI_LIST);
        let paths = if is_list { local_paths(&data.bytes) } else { Vec::new() };
        if !paths.is_empty() {
            return Some(Dropped::files(self.position, paths));
        }
        // A list with no file in it holds the link that was dragged from a browser.
        let text = decode(link, data)?;
        Some(Dropped::text(self.position, if is_list { text.trim_end() } else { &text }))
    }
}

/// The files in a `text/uri-list`.
fn local_paths(list: &[u8]) -> Vec<PathBuf> {
    let path = |line: &[u8]| {
        let mut path = line.strip_prefix(b"file:")?;
        if let Some(host_and_path) = path.strip_prefix(b"//") {
            path = &host_and_path[host_and_path.iter().position(|&byte| byte == b'/')?..];
        }
        Some(OsString::from_vec(unescape(path)).into())
    };
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(path).collect()
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let digit = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
    let mut bytes = Vec::new();
    while let Some(&first) = text.first() {
        let (byte, length) = match (first, digit(text.get(1)), digit(text.get(2))) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => (first, 1),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_its_files_however_it_spells_them() {
        let list =
            b"# note\r\nfile:///a%20b/%C3%A9\r\nfile://pc/100%\nfile:/c%ff\r\nhttp://x/y\r\n\0";
        let paths = local_paths(list).into_iter().map(|path| path.into_os_string().into_vec());
        assert_eq!(Vec::from_iter(paths), ["/a b/é".as_bytes(), b"/100%", b"/c\xff"]);
    }
}
