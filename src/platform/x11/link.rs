//! A connection of our own, for all that needs no hook in miniquad's.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask,
    GetPropertyReply, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;

/// Nobody is told why a request failed: the server lacks something, or has gone.
pub(super) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

x11rb::atom_manager! {
    pub(super) Atoms: AtomsCookie {
        CLIPBOARD, CLIPBOARD_MANAGER, INCR, MANAGER, MULTIPLE, SAVE_TARGETS, TARGETS, TEXT, UTF8_STRING,
        WM_CHANGE_STATE, WM_DELETE_WINDOW, WM_PROTOCOLS, XSEL_DATA,
        XdndActionCopy, XdndDrop, XdndEnter, XdndFinished, XdndLeave, XdndPosition, XdndSelection,
        XdndStatus, XdndTypeList,
        _MOTIF_WM_HINTS, _NET_ACTIVE_WINDOW, _NET_SUPPORTED, _NET_WM_ICON, _NET_WM_ICON_NAME,
        _NET_WM_NAME, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_MAXIMIZED_HORZ, _NET_WM_STATE_MAXIMIZED_VERT, _XSETTINGS_SETTINGS,
        PLAIN_TEXT: b"text/plain",
        UTF8_TEXT: b"text/plain;charset=utf-8",
        URI_LIST: b"text/uri-list",
    }
}

pub(super) struct Link {
    pub conn: RustConnection,
    pub screen: usize,
    pub root: Window,
    /// An unseen window, to which others send their answers.
    pub mailbox: Window,
    pub atoms: Atoms,
}

impl Link {
    pub fn open() -> Result<Link> {
        let (conn, screen) = x11rb::connect(None)?;
        let (root, mailbox) = (conn.setup().roots[screen].root, conn.generate_id()?);
        let events = CreateWindowAux::new()
            .event_mask(EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY);
        conn.create_window(0, mailbox, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)?;
        let atoms = Atoms::new(&conn)?.reply()?;
        Ok(Link { conn, screen, root, mailbox, atoms })
    }

    pub fn property(&self, window: Window, name: Atom, delete: bool) -> Result<GetPropertyReply> {
        Ok(self.conn.get_property(delete, window, name, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()?)
    }

    /// A property that lists atoms. A missing one lists none.
    pub fn atom_list(&self, window: Window, name: Atom) -> Vec<Atom> {
        let reply = self.property(window, name, false).ok();
        reply.iter().flat_map(|reply| reply.value32()).flatten().collect()
    }

    /// Has these events of another client's window sent to us too.
    pub fn watch(&self, window: Window, events: EventMask) -> Result<()> {
        let events = x11rb::protocol::xproto::ChangeWindowAttributesAux::new().event_mask(events);
        self.conn.change_window_attributes(window, &events)?;
        Ok(())
    }

    /// Sends a message to the client that made `window`.
    pub fn tell(&self, window: Window, kind: Atom, data: [u32; 5]) -> Result<()> {
        let message = ClientMessageEvent::new(32, window, kind, data);
        self.conn.send_event(false, window, EventMask::NO_EVENT, message)?;
        Ok(self.conn.flush()?)
    }

    /// Sends the window manager a message about `window`.
    pub fn tell_manager(&self, window: Window, kind: Atom, data: [u32; 5]) -> Result<()> {
        let managers = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let message = ClientMessageEvent::new(32, window, kind, data);
        self.conn.send_event(false, self.root, managers, message)?;
        Ok(())
    }
}
