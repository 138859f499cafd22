//! ggrs's messages as bytes. Its `Message` is opaque, so [`Packet`] has the same shape, to look
//! inside one.

use serde::{Deserialize, Serialize};

/// More than the most input that can await its acknowledgement.
pub(super) const MAX_PACKET: usize = 16 * 1024;

#[derive(Serialize, Deserialize)]
pub(super) struct Packet<'a> {
    /// A random number that names the sender's session.
    pub magic: u16,
    #[serde(borrow)]
    pub body: Body<'a>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body<'a> {
    SyncRequest(u32),
    SyncReply(u32),
    Input(#[serde(borrow)] Inputs<'a>),
    InputAck(i32),
    QualityReport { frame_advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport { checksum: u128, frame: i32 },
    KeepAlive,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Inputs<'a> {
    /// The length of `statuses`, which is a `Vec` in ggrs.
    pub players: u8,
    pub statuses: [Status; 2],
    pub disconnect_requested: bool,
    pub start_frame: i32,
    pub ack_frame: i32,
    pub bytes: &'a [u8],
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Status {
    pub disconnected: bool,
    pub last_frame: i32,
}

/// Makes `bytes` the message and its CRC. UDP's own checksum is weak and optional, and one wrong
/// bit of input puts a match out of sync.
pub(super) fn seal(message: &impl Serialize, bytes: &mut Vec<u8>) {
    bytes.clear();
    *bytes = postcard::to_extend(message, std::mem::take(bytes)).expect("messages are plain data");
    bytes.extend(crc32fast::hash(bytes).to_le_bytes());
}

/// The message in `bytes`, if its CRC is right.
pub(super) fn unseal(bytes: &[u8]) -> Option<&[u8]> {
    let (message, crc) = bytes.split_last_chunk()?;
    (crc32fast::hash(message).to_le_bytes() == *crc).then_some(message)
}

impl Inputs<'_> {
    /// The last frame that it has input for, if the input is well formed. ggrs would read past the
    /// end of a run that is cut short, and allocate whatever length a run claims.
    pub fn last_frame(&self, plain: &mut Vec<u8>) -> Option<i32> {
        plain.clear();
        let mut runs = self.bytes;
        while !runs.is_empty() {
            // The lowest bit marks a repeated byte, and the next says whether that is 255 or 0.
            let (head, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
            let head = usize::from(head);
            if head & 1 == 1 {
                plain.resize(plain.len() + (head >> 2), if head & 2 == 0 { 0 } else { 255 });
                runs = rest;
            } else {
                plain.extend(rest.get(..head >> 1)?);
                runs = &rest[head >> 1..];
            }
            if plain.len() > MAX_PACKET {
                return None;
            }
        }
        // Each frame's input follows its length.
        let (mut rest, mut frames) = (&plain[..], 0);
        while !rest.is_empty() {
            let (length, input) = rest.split_first_chunk()?;
            rest = input.get(usize::from(u16::from_le_bytes(*length))..)?;
            frames += 1;
        }
        self.start_frame.checked_add(frames - 1).filter(|_| frames > 0 && self.start_frame >= 0)
    }
}
