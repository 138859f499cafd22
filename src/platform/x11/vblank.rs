//! When the display refreshes, by the Present extension.
//!
//! Each frame asks to be told of the next refresh, and a later frame reads the answer, which carries
//! its own time. So nothing waits or wakes. The bytes go straight through the socket of a connection
//! that serves nothing else, since x11rb allocates for each request and event.

use std::time::Duration;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::present::{self, CompleteKind, CompleteNotifyEvent, ConnectionExt};
use x11rb::protocol::xproto::{GE_GENERIC_EVENT, Window};
use x11rb::rust_connection::{RustConnection, Stream};
use x11rb::x11_utils::TryParse;

use super::link::Result;
use crate::event::Time;
use crate::platform::linux::clock::monotonic_nanos;

/// A stamp that is further than this from the time between question and answer is by another
/// machine's clock.
const SLACK_NANOS: u64 = 100_000_000;

pub(super) struct Vblank {
    conn: RustConnection,
    question: Vec<u8>,
    /// When the question that is still open was asked.
    asked: Option<u64>,
    /// The start of a packet whose end has not come.
    unread: Vec<u8>,
    latest: Option<Time>,
}

impl Vblank {
    pub fn new(window: Window) -> Result<Vblank> {
        let (conn, _) = x11rb::connect(None)?;
        let present = conn.extension_information(present::X11_EXTENSION_NAME)?;
        let opcode = present.ok_or("no Present")?.major_opcode;
        conn.present_query_version(1, 0)?.reply()?;
        let serial = conn.generate_id()?;
        conn.present_select_input(serial, window, present::EventMask::COMPLETE_NOTIFY)?.check()?;
        let next =
            present::NotifyMSCRequest { window, serial, target_msc: 0, divisor: 1, remainder: 0 };
        let question = next.serialize(opcode).0.concat();
        Ok(Vblank { conn, question, asked: None, unread: Vec::with_capacity(1024), latest: None })
    }

    /// The last refresh that the server has told of.
    pub fn latest(&mut self, now: Time) -> Option<Time> {
        let nanos = monotonic_nanos();
        while let Some(stamp) = self.next_stamp() {
            let asked = self.asked.take().unwrap_or(nanos);
            let is_ours = (asked.saturating_sub(SLACK_NANOS)..nanos + SLACK_NANOS).contains(&stamp);
            // A driver may stamp the end of a blanking that has only begun.
            let after = now + Duration::from_nanos(stamp.saturating_sub(nanos));
            self.latest =
                is_ours.then(|| after - Duration::from_nanos(nanos.saturating_sub(stamp)));
        }
        if self.asked.is_none() {
            self.asked = Some(nanos);
            // With one short request on its way at a time, the socket always has room.
            let _ = self.conn.stream().write(&self.question, &mut Vec::new());
        }
        self.latest
    }

    fn next_stamp(&mut self) -> Option<u64> {
        loop {
            while let Some(length) = whole_packet(&self.unread) {
                let event = CompleteNotifyEvent::try_parse(&self.unread[..length]).ok();
                // The graphics driver's own frames are told of too, and need not be on a refresh.
                let event = event.filter(|(event, _)| event.kind == CompleteKind::NOTIFY_MSC);
                let stamp = event.map(|(event, _)| event.ust.saturating_mul(1000));
                self.unread.drain(..length);
                if stamp.is_some() {
                    return stamp;
                }
            }
            let mut bytes = [0; 512];
            let count = self.conn.stream().read(&mut bytes, &mut Vec::new()).ok()?;
            self.unread.extend(bytes.get(..count).filter(|_| count > 0)?);
        }
    }
}

/// The length of the first packet, if all of it is there.
fn whole_packet(bytes: &[u8]) -> Option<usize> {
    let &[kind, _, _, _, a, b, c, d] = bytes.first_chunk()?;
    let words = if kind == GE_GENERIC_EVENT { u32::from_ne_bytes([a, b, c, d]) } else { 0 };
    Some(32 + 4 * words as usize).filter(|&length| length <= bytes.len())
}
