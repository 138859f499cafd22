//! XIM's protocol: one session with the method, and one input context in it for the window.

use std::ffi::c_int;
use std::sync::Arc;

use x11_dl::xlib;
use xim_parser::{
    Attr, Attribute, AttributeName as Name, CaretDirection, CommitData, ForwardEventFlag,
    InputStyle, InputStyleList, Request, XimWrite, write_to_vec,
};

use super::transport::{Incoming, Result, Transport};
use crate::event::Preedit;
use crate::platform::x11::connection::Connection;
use crate::platform::x11::input::event::KeyEvent;

/// The foot of the caret, in pixels of the window.
pub(super) type Spot = (i16, i16);

/// The protocol never says that a key was taken, so each is followed by questions: once they are
/// answered, the method is done with it. IBus may answer the first ahead of what its engine says.
const QUESTIONS: u8 = 2;

/// Best first: the game draws the preedit, or the method does at the caret, or somewhere else.
const STYLES: [InputStyle; 3] =
    [InputStyle::PREEDIT_CALLBACKS, InputStyle::PREEDIT_POSITION, InputStyle::PREEDIT_NOTHING];

pub(super) enum Answer {
    /// The method gives this key to the game.
    Key(KeyEvent),
    /// It has said all that it will about the last key.
    Done,
    Commit(String),
    Preedit(Preedit),
    /// The session has ended, and its preedit with it.
    Restarted,
    Other,
}

#[derive(Default)]
struct Session {
    method: u16,
    context: Option<u16>,
    attributes: Vec<Attr>,
    /// The number of the method's list of styles.
    styles: u16,
    focused: bool,
    spot: Option<Spot>,
    /// A new spot has not been acknowledged yet.
    moving: bool,
    /// Answers to wait for. One question is on its way while this is not 0.
    questions: u8,
    /// Until those come, the method is winding up text that the game no longer wants.
    muted: bool,
    preedit: Vec<char>,
}

pub(super) struct Client {
    x: Arc<Connection>,
    transport: Transport,
    session: Session,
}

impl Client {
    pub fn open(x: Arc<Connection>, name: &str) -> Result<Client> {
        let mut transport = Transport::open(name)?;
        transport.dial()?;
        Ok(Client { x, transport, session: Session::default() })
    }

    pub fn socket(&self) -> c_int {
        self.transport.socket()
    }

    pub fn is_absent(&self) -> bool {
        self.transport.is_absent()
    }

    pub fn is_ready(&self) -> bool {
        self.session.context.is_some()
    }

    /// Whether it can take a key.
    pub fn is_idle(&self) -> bool {
        self.is_ready() && self.session.questions == 0
    }

    pub fn restart(&mut self) -> Result<()> {
        if let Some((input_method_id, input_context_id)) = self.ids() {
            self.transport.send(Request::DestroyIc { input_method_id, input_context_id })?;
        }
        // IBus refuses the next session if this one is not closed first.
        self.transport.send(Request::Close { input_method_id: self.session.method })?;
        self.transport.send(Request::Disconnect {})?;
        self.session = Session::default();
        self.transport.dial()
    }

    fn ids(&self) -> Option<(u16, u16)> {
        Some((self.session.method, self.session.context?))
    }

    /// With `None` the context loses the focus and its preedit. It stays, since a method may keep
    /// the player's choice of language in it.
    pub fn set_spot(&mut self, spot: Option<Spot>) -> Result<()> {
        let Some((input_method_id, input_context_id)) = self.ids() else { return Ok(()) };
        if let Some((x, y)) = spot.filter(|_| spot != self.session.spot && !self.session.moving) {
            (self.session.spot, self.session.moving) = (spot, true);
            let place = self.attribute(Name::SpotLocation, xim_parser::Point { x, y });
            let nested = place.and_then(|place| self.attribute(Name::PreeditAttributes, place));
            let ic_attributes = Vec::from_iter(nested);
            let request = Request::SetIcValues { input_method_id, input_context_id, ic_attributes };
            self.transport.send(request)?;
        }
        match (std::mem::replace(&mut self.session.focused, spot.is_some()), spot) {
            (false, Some(_)) => {
                self.transport.send(Request::SetIcFocus { input_method_id, input_context_id })
            }
            (true, None) => {
                self.transport.send(Request::ResetIc { input_method_id, input_context_id })?;
                self.transport.send(Request::UnsetIcFocus { input_method_id, input_context_id })?;
                (self.session.muted, self.session.preedit) = (true, Vec::new());
                self.ask_until_done()
            }
            _ => Ok(()),
        }
    }

    pub fn forward(&mut self, key: KeyEvent) -> Result<()> {
        let Some((input_method_id, input_context_id)) = self.ids() else { return Ok(()) };
        let xev = xim_parser::XEvent {
            response_type: if key.down { xlib::KeyPress } else { xlib::KeyRelease } as u8,
            detail: key.code,
            sequence: 0,
            time: key.time,
            root: self.x.root as u32,
            event: self.x.window as u32,
            child: 0,
            root_x: 0,
            root_y: 0,
            event_x: 0,
            event_y: 0,
            state: key.state as u16,
            same_screen: true,
        };
        let (flag, serial_number) = (ForwardEventFlag::empty(), 0);
        let request =
            Request::ForwardEvent { input_method_id, input_context_id, flag, serial_number, xev };
        self.transport.send(request)?;
        self.ask_until_done()
    }

    fn ask_until_done(&mut self) -> Result<()> {
        let asked = self.session.questions > 0;
        self.session.questions = QUESTIONS + u8::from(asked);
        if asked { Ok(()) } else { self.ask_styles() }
    }

    fn ask_styles(&mut self) -> Result<()> {
        let (input_method_id, im_attributes) = (self.session.method, vec![self.session.styles]);
        self.transport.send(Request::GetImValues { input_method_id, im_attributes })
    }

    fn attribute(&self, name: Name, value: impl XimWrite) -> Option<Attribute> {
        let id = self.session.attributes.iter().find(|known| known.name == name)?.id;
        Some(Attribute { id, value: write_to_vec(value) })
    }

    pub fn next(&mut self) -> Result<Option<Answer>> {
        Ok(Some(match self.transport.next()? {
            None => return Ok(None),
            Some(Incoming::NewOwner) => self.restart().map(|()| Answer::Restarted)?,
            Some(Incoming::Connected) => {
                self.transport.send(Request::Connect {
                    endian: xim_parser::Endian::Native,
                    client_major_protocol_version: 1,
                    client_minor_protocol_version: 0,
                    client_auth_protocol_names: Vec::new(),
                })?;
                Answer::Other
            }
            Some(Incoming::Packet(packet)) => {
                if let Some((input_method_id, input_context_id)) = self.ids()
                    && wants_sync_reply(&packet)
                {
                    self.transport
                        .send(Request::SyncReply { input_method_id, input_context_id })?;
                }
                match xim_parser::read(&packet) {
                    Ok(request) if self.is_ready() => self.converse(request)?,
                    Ok(request) => self.shake_hands(request).map(|()| Answer::Other)?,
                    Err(_) => Answer::Other,
                }
            }
        }))
    }

    fn shake_hands(&mut self, request: Request) -> Result<()> {
        match request {
            // The locale does not matter to a method, as text comes as COMPOUND_TEXT.
            Request::ConnectReply { .. } => {
                self.transport.send(Request::Open { locale: "en_US".into() })
            }
            Request::OpenReply { input_method_id, im_attrs, ic_attrs } => {
                let styles = im_attrs.iter().find(|known| known.name == Name::QueryInputStyle);
                self.session.styles = styles.map_or(0, |styles| styles.id);
                (self.session.method, self.session.attributes) = (input_method_id, ic_attrs);
                let (encodings, encoding_infos) = (vec!["COMPOUND_TEXT".into()], Vec::new());
                let request =
                    Request::EncodingNegotiation { input_method_id, encodings, encoding_infos };
                self.transport.send(request)
            }
            Request::EncodingNegotiationReply { .. } => self.ask_styles(),
            Request::GetImValuesReply { input_method_id, im_attributes } => {
                let list =
                    im_attributes.first().and_then(|list| xim_parser::read(&list.value).ok());
                let offered = list.map_or(Vec::new(), |list: InputStyleList| list.styles);
                let styles = STYLES.map(|style| style | InputStyle::STATUS_NOTHING);
                let style = styles.into_iter().find(|style| offered.contains(style));
                let attributes = [
                    self.attribute(Name::InputStyle, style.unwrap_or(styles[2])),
                    self.attribute(Name::ClientWindow, self.x.window as u32),
                    self.attribute(Name::FocusWindow, self.x.window as u32),
                ];
                let ic_attributes = attributes.into_iter().flatten().collect();
                self.transport.send(Request::CreateIc { input_method_id, ic_attributes })
            }
            Request::CreateIcReply { input_context_id, .. } => {
                self.session.context = Some(input_context_id);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn converse(&mut self, request: Request) -> Result<Answer> {
        let session = &mut self.session;
        let wanted = session.focused && !session.muted;
        match request {
            Request::GetImValuesReply { .. } if session.questions > 1 => {
                session.questions -= 1;
                self.ask_styles()?;
            }
            Request::GetImValuesReply { .. } => {
                (session.questions, session.muted) = (0, false);
                return Ok(Answer::Done);
            }
            Request::SetIcValuesReply { .. } => session.moving = false,
            Request::PreeditStart { input_method_id, input_context_id } => {
                // The preedit may have any length.
                let return_value = -1;
                let reply =
                    Request::PreeditStartReply { input_method_id, input_context_id, return_value };
                self.transport.send(reply)?;
            }
            Request::PreeditCaret {
                input_method_id,
                input_context_id,
                position,
                direction,
                ..
            } => {
                let reply =
                    Request::PreeditCaretReply { input_method_id, input_context_id, position };
                self.transport.send(reply)?;
                if wanted && direction == CaretDirection::AbsolutePosition {
                    return Ok(Answer::Preedit(preedit(&session.preedit, position)));
                }
            }
            _ if !wanted => {}
            Request::PreeditDraw { caret, chg_first, chg_length, preedit_string, .. } => {
                let bound = |at: i32| (at.max(0) as usize).min(session.preedit.len());
                let range = bound(chg_first)..bound(chg_first.saturating_add(chg_length.max(0)));
                session.preedit.splice(range, self.x.decode_compound_text(&preedit_string).chars());
                return Ok(Answer::Preedit(preedit(&session.preedit, caret)));
            }
            Request::PreeditDone { .. } => {
                session.preedit.clear();
                return Ok(Answer::Preedit(Preedit::default()));
            }
            Request::Commit {
                data: CommitData::Chars { commited, .. } | CommitData::Both { commited, .. },
                ..
            } => return Ok(Answer::Commit(self.x.decode_compound_text(&commited))),
            Request::ForwardEvent { xev, .. } => {
                let down = c_int::from(xev.response_type & 127) == xlib::KeyPress;
                let (code, state, time) = (xev.detail, xev.state.into(), xev.time);
                return Ok(Answer::Key(KeyEvent { code, state, down, time }));
            }
            _ => {}
        }
        Ok(Answer::Other)
    }
}

/// `caret` counts characters.
fn preedit(text: &[char], caret: i32) -> Preedit {
    let cursor = text.iter().take(caret.max(0) as usize).map(|char| char.len_utf8()).sum();
    Preedit::new(String::from_iter(text), cursor)
}

/// Read from the bytes, since xim-parser 0.3 misreads the flag of a commit.
fn wants_sync_reply(packet: &[u8]) -> bool {
    const FORWARD_EVENT: u8 = 60;
    const SYNC: u8 = 61;
    const COMMIT: u8 = 63;
    match *packet {
        [FORWARD_EVENT | COMMIT, _, _, _, _, _, _, _, a, b, ..] => {
            u16::from_ne_bytes([a, b]) & 1 != 0
        }
        [SYNC, ..] => true,
        _ => false,
    }
}
