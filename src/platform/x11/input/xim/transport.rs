//! XIM's transport: short packets travel as client messages, and long ones in window properties.

use std::collections::HashMap;
use std::ffi::c_int;
use std::os::fd::AsRawFd;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::{ConnectionExt as _, SelectionEventMask};
use x11rb::protocol::xproto::{self, Atom, AtomEnum, ClientMessageEvent, ConnectionExt, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xim_parser::Request;

/// It fails only if the connection to the X server does.
pub(super) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The bytes in a client message.
const SHORT: usize = 20;
/// Packets take turns at this many properties. Far fewer are ever unanswered.
const PROPERTIES: usize = 16;

pub(super) enum Incoming {
    /// The method has started, ended or been replaced.
    NewOwner,
    Connected,
    Packet(Vec<u8>),
}

pub(super) struct Transport {
    x: RustConnection,
    root: Window,
    /// The method owns this selection while it runs.
    selection: Atom,
    connect: Atom,
    protocol: Atom,
    /// Marks every part but the last of a packet in several messages.
    more_data: Atom,
    properties: Vec<Atom>,
    ours: Option<Window>,
    theirs: Option<Window>,
    /// The start of a packet in several messages.
    parts: Vec<u8>,
    /// What was in each property beyond the packet that it was read for.
    unread: HashMap<Atom, Vec<u8>>,
}

impl Transport {
    pub fn open(name: &str) -> Result<Transport> {
        let (x, screen) = x11rb::connect(None)?;
        let root = x.setup().roots[screen].root;
        let atom = |name: &str| -> Result<Atom> {
            Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        let selection = atom(&format!("@server={name}"))?;
        let changes = SelectionEventMask::SET_SELECTION_OWNER
            | SelectionEventMask::SELECTION_WINDOW_DESTROY
            | SelectionEventMask::SELECTION_CLIENT_CLOSE;
        x.xfixes_query_version(1, 0)?.reply()?;
        x.xfixes_select_selection_input(root, selection, changes)?;
        let properties = (0..PROPERTIES).map(|n| atom(&format!("_client{n}")));
        Ok(Transport {
            root,
            selection,
            connect: atom("_XIM_XCONNECT")?,
            protocol: atom("_XIM_PROTOCOL")?,
            more_data: atom("_XIM_MOREDATA")?,
            properties: properties.collect::<Result<_>>()?,
            ours: None,
            theirs: None,
            parts: Vec::new(),
            unread: HashMap::new(),
            x,
        })
    }

    pub fn socket(&self) -> c_int {
        self.x.stream().as_raw_fd()
    }

    /// Whether no method was running at the last [`Transport::dial`].
    pub fn is_absent(&self) -> bool {
        self.ours.is_none()
    }

    /// Asks for a new session, with a new window that gets nothing of the old.
    pub fn dial(&mut self) -> Result<()> {
        if let Some(old) = self.ours.take() {
            self.x.destroy_window(old)?;
        }
        (self.theirs, self.parts, self.unread) = Default::default();
        let owner = self.x.get_selection_owner(self.selection)?.reply()?.owner;
        if owner != x11rb::NONE {
            let (ours, class) = (self.x.generate_id()?, xproto::WindowClass::INPUT_ONLY);
            self.x.create_window(
                0,
                ours,
                self.root,
                0,
                0,
                1,
                1,
                0,
                class,
                0,
                &Default::default(),
            )?;
            self.ours = Some(ours);
            self.post(ClientMessageEvent::new(32, owner, self.connect, [ours, 0, 0, 0, 0]))?;
        }
        Ok(())
    }

    fn post(&self, message: ClientMessageEvent) -> Result<()> {
        self.x.send_event(false, message.window, xproto::EventMask::NO_EVENT, message)?;
        Ok(())
    }

    /// It leaves with the next [`Transport::next`].
    pub fn send(&mut self, request: Request) -> Result<()> {
        let Some(theirs) = self.theirs else { return Ok(()) };
        let packet = xim_parser::write_to_vec(request);
        let mut short = [0; SHORT];
        if let Some(start) = short.get_mut(..packet.len()) {
            start.copy_from_slice(&packet);
            return self.post(ClientMessageEvent::new(8, theirs, self.protocol, short));
        }
        self.properties.rotate_left(1);
        let (property, mode) = (self.properties[0], xproto::PropMode::APPEND);
        self.x.change_property8(mode, theirs, property, AtomEnum::STRING, &packet)?;
        let place = [packet.len() as u32, property, 0, 0, 0];
        self.post(ClientMessageEvent::new(32, theirs, self.protocol, place))
    }

    pub fn next(&mut self) -> Result<Option<Incoming>> {
        self.x.flush()?;
        // Errors come as events too. They mean that the method has gone, which we hear of anyway.
        while let Some(event) = self.x.poll_for_event()? {
            match event {
                Event::XfixesSelectionNotify(_) => return Ok(Some(Incoming::NewOwner)),
                Event::ClientMessage(message) if Some(message.window) == self.ours => {
                    if let Some(incoming) = self.receive(message)? {
                        return Ok(Some(incoming));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn receive(&mut self, message: ClientMessageEvent) -> Result<Option<Incoming>> {
        let ClientMessageEvent { format, window, type_, data, .. } = message;
        let [first, property, ..] = data.as_data32();
        if type_ == self.connect {
            self.theirs = Some(first);
            return Ok(Some(Incoming::Connected));
        }
        if format == 8 {
            self.parts.extend(data.as_data8());
            let last = type_ != self.more_data;
            return Ok(last.then(|| Incoming::Packet(std::mem::take(&mut self.parts))));
        }
        let reply = self.x.get_property(true, window, property, AtomEnum::ANY, 0, 1 << 16)?.reply();
        let unread = self.unread.entry(property).or_default();
        unread.extend(reply.into_iter().flat_map(|reply| reply.value));
        Ok(Some(Incoming::Packet(unread.drain(..unread.len().min(first as usize)).collect())))
    }
}
