//! Stands between a link and ggrs, which trusts its peer: a malformed or impossible message would
//! make it panic. Only what an honest peer could have sent gets through.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use ggrs::{Message, NULL_FRAME};

use super::link::Link;
use super::options::{CHECK_INTERVAL, MAX_DELAY, MAX_PREDICTION};
use super::packet::{Body, Inputs, MAX_PACKET, Packet, seal, unseal};

/// So that a flood cannot hold up a tick.
const MAX_PACKETS_A_TICK: usize = 1024;
/// How far a side's input can be ahead of the last that it has from the other.
const MAX_LEAD: i32 = (MAX_PREDICTION + MAX_DELAY + 1) as i32;
const MAX_ROUND_TRIP: Duration = Duration::from_secs(10);
/// Nobody answers a goodbye, so it is said several times.
const GOODBYES: usize = 5;

/// What the packets so far tell of the two sides.
pub(super) struct Traffic {
    /// The handshake is over. The session sets this.
    pub connected: bool,
    /// The last frame for which this side has sent input.
    sent: i32,
    /// The last of those that the other side is known to have.
    pub acknowledged: i32,
    /// The last frame for which this side has the other's input.
    pub received: i32,
    pub round_trip: Option<Duration>,
    pub left: bool,
    pub same_player: bool,
    player: usize,
    own_magic: u16,
    peer_magic: u16,
}

impl Traffic {
    fn note_sent(&mut self, packet: &Packet) {
        self.own_magic = packet.magic;
        match &packet.body {
            Body::Input(inputs) => self.sent = inputs.statuses[self.player].last_frame,
            Body::InputAck(frame) => self.received = *frame,
            _ => {}
        }
    }

    /// Whether ggrs may see `packet`.
    fn admits(&mut self, packet: &Packet, scratch: &mut Vec<u8>) -> bool {
        if !self.connected {
            // The rest could be from an earlier session. A true peer sends its input again.
            self.peer_magic = packet.magic;
            return matches!(packet.body, Body::SyncRequest(_) | Body::SyncReply(_));
        }
        if packet.magic != self.peer_magic {
            return false;
        }
        match packet.body {
            Body::Input(ref inputs) => self.admits_inputs(inputs, scratch).is_some(),
            Body::InputAck(frame) => self.acknowledge(frame).is_some(),
            Body::ChecksumReport { frame, .. } => {
                (0..=self.sent).contains(&frame) && frame % CHECK_INTERVAL == 0
            }
            Body::QualityReply { pong } => self.time_round_trip(pong).is_some(),
            _ => true,
        }
    }

    fn admits_inputs(&mut self, inputs: &Inputs, scratch: &mut Vec<u8>) -> Option<()> {
        if inputs.players != 2 || inputs.statuses.iter().any(|status| status.disconnected) {
            return None;
        }
        if inputs.disconnect_requested {
            // ggrs would play on with blank input for the other side, so the session ends it.
            self.acknowledge(inputs.ack_frame)?;
            self.left = true;
            return None;
        }
        let last = inputs.last_frame(scratch)?;
        if inputs.statuses[1 - self.player].last_frame != last {
            self.same_player |= inputs.statuses[self.player].last_frame == last;
            return None;
        }
        (last <= inputs.ack_frame.saturating_add(MAX_LEAD)).then_some(())?;
        self.acknowledge(inputs.ack_frame)
    }

    fn acknowledge(&mut self, frame: i32) -> Option<()> {
        (frame <= self.sent).then(|| self.acknowledged = self.acknowledged.max(frame))
    }

    /// `pong` is the wall clock's time in milliseconds at which ggrs asked.
    fn time_round_trip(&mut self, pong: u128) -> Option<()> {
        let now = SystemTime::UNIX_EPOCH.elapsed().ok()?;
        let took = now.checked_sub(Duration::from_millis(pong.try_into().ok()?))?;
        (took <= MAX_ROUND_TRIP).then(|| self.round_trip = Some(took))
    }
}

pub(super) struct Socket {
    link: Box<dyn Link>,
    traffic: Rc<RefCell<Traffic>>,
    incoming: Vec<u8>,
    scratch: Vec<u8>,
}

impl Socket {
    pub fn new(link: impl Link, player: usize) -> (Socket, Rc<RefCell<Traffic>>) {
        let traffic = Rc::new(RefCell::new(Traffic {
            connected: false,
            sent: NULL_FRAME,
            acknowledged: NULL_FRAME,
            received: NULL_FRAME,
            round_trip: None,
            left: false,
            same_player: false,
            player,
            own_magic: 0,
            peer_magic: 0,
        }));
        let (incoming, scratch) = (vec![0; MAX_PACKET], Vec::with_capacity(MAX_PACKET));
        (Socket { link: Box::new(link), traffic: traffic.clone(), incoming, scratch }, traffic)
    }
}

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        seal(message, &mut self.scratch);
        let packet = postcard::from_bytes(&self.scratch).expect("a packet has a message's shape");
        self.traffic.borrow_mut().note_sent(&packet);
        self.link.send(&self.scratch);
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let (mut traffic, mut messages) = (self.traffic.borrow_mut(), Vec::new());
        for _ in 0..MAX_PACKETS_A_TICK {
            let Some(length) = self.link.receive(&mut self.incoming) else { break };
            if let Some(bytes) = self.incoming.get(..length).and_then(unseal)
                && let Ok(packet) = postcard::from_bytes(bytes)
                && traffic.admits(&packet, &mut self.scratch)
                && let Ok(message) = postcard::from_bytes(bytes)
            {
                messages.push(((), message));
                // If this reply ends the handshake, its magic must be the last one seen.
                if !traffic.connected && matches!(packet.body, Body::SyncReply(_)) {
                    break;
                }
            }
        }
        messages
    }
}

impl Drop for Socket {
    /// Sends ggrs's request to disconnect, which ggrs has no call for.
    fn drop(&mut self) {
        let Traffic { own_magic: magic, received: ack_frame, .. } = *self.traffic.borrow();
        let goodbye =
            Inputs { players: 2, disconnect_requested: true, ack_frame, ..Inputs::default() };
        seal(&Packet { magic, body: Body::Input(goodbye) }, &mut self.scratch);
        (0..GOODBYES).for_each(|_| self.link.send(&self.scratch));
    }
}
