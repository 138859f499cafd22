//! A sound's frames: all in memory, or streamed from its file.

use std::collections::VecDeque;
use std::iter::from_fn;
use std::sync::Arc;

use crossbeam_channel::{TryRecvError, bounded};
use kira::Frame;

use super::decode::Decoder;
use super::file::Reader;
use crate::audio::limits::check_length;
use crate::platform::sound::File;

/// A file with more frames than this is streamed. They would take 8 MiB.
const MOST_IN_MEMORY: u64 = 1 << 20;
/// A stream's thread sends blocks of this many frames, and keeps about a second of them ready.
const BLOCK: usize = 512;
const BLOCKS_AHEAD: usize = 96;
/// So many are decoded before the sound starts, which gives the thread time to get going.
const FIRST_BLOCKS: usize = 12;
/// A stream passes over this many damaged packets in a row before it ends.
const DAMAGED_PACKETS: u32 = 16;

pub type Frames = Box<dyn Iterator<Item = Frame> + Send>;

#[derive(Clone)]
pub enum Samples {
    Whole(Arc<[Frame]>),
    Streamed { file: Reader, frames: u64 },
}

/// Checks a file of `size` bytes, and gives its sample rate and its samples.
pub fn load(file: Box<dyn File>, size: u64) -> Result<(u32, Samples), String> {
    let file = Reader::new(file, size).map_err(|error| error.to_string())?;
    let mut decoder = Decoder::open(&file)?;
    let length = decoder.skip_all()?;
    decoder.rewind()?;
    let mut frames = Vec::new();
    if length > MOST_IN_MEMORY {
        // Most files that cannot be decoded show it at once.
        decoder.decode(&mut frames)?;
        return Ok((decoder.rate, Samples::Streamed { file, frames: length }));
    }
    while decoder.decode(&mut frames)? {
        check_length(frames.len())?;
    }
    Ok((decoder.rate, Samples::Whole(frames.into())))
}

impl Samples {
    pub fn len(&self) -> u64 {
        match self {
            Samples::Whole(frames) => frames.len() as u64,
            Samples::Streamed { frames, .. } => *frames,
        }
    }

    pub fn in_memory(&self) -> Option<&[Frame]> {
        match self {
            Samples::Whole(frames) => Some(frames),
            Samples::Streamed { .. } => None,
        }
    }

    /// The frames of one playing. With `threaded`, taking one never waits for a disk or a decoder.
    pub fn frames(&self, looped: bool, threaded: bool) -> Result<Frames, String> {
        match self {
            Samples::Whole(frames) => {
                let (frames, indices) = (frames.clone(), 0..frames.len());
                let frame = move |index: usize| frames[index];
                Ok(match looped {
                    true => Box::new(indices.cycle().map(frame)),
                    false => Box::new(indices.map(frame)),
                })
            }
            Samples::Streamed { file, .. } => {
                let frames = stream(Decoder::open(file)?, looped);
                if threaded { decode_ahead(frames) } else { Ok(frames) }
            }
        }
    }
}

fn stream(mut decoder: Decoder, looped: bool) -> Frames {
    let mut ready = VecDeque::new();
    let frames = from_fn(move || {
        // A file that has been emptied since it was loaded must not be rewound for ever.
        let (mut may_rewind, mut damaged) = (looped, 0);
        while ready.is_empty() {
            match decoder.decode(&mut ready) {
                Ok(true) => {}
                Err(_) if damaged < DAMAGED_PACKETS => damaged += 1,
                _ if std::mem::take(&mut may_rewind) => decoder.rewind().ok()?,
                _ => return None,
            }
        }
        // One sample that is not a number would silence every other sound.
        let finite = |sample: f32| if sample.is_finite() { sample } else { 0.0 };
        ready.pop_front().map(|Frame { left, right }| Frame::new(finite(left), finite(right)))
    });
    Box::new(frames.fuse())
}

/// Moves the decoding to a thread, which ends when the result is dropped.
fn decode_ahead(mut frames: Frames) -> Result<Frames, String> {
    let (sender, receiver) = bounded(BLOCKS_AHEAD);
    let mut blocks = from_fn(move || {
        let mut block = [Frame::ZERO; BLOCK];
        block[0] = frames.next()?;
        block[1..].iter_mut().zip(&mut frames).for_each(|(place, frame)| *place = frame);
        sender.send(block).ok()
    });
    blocks.by_ref().take(FIRST_BLOCKS).count();
    let thread = std::thread::Builder::new().name("allegretto-stream".into());
    thread.spawn(move || blocks.count()).map_err(|error| error.to_string())?;
    let blocks = from_fn(move || match receiver.try_recv() {
        Ok(block) => Some(block),
        Err(TryRecvError::Empty) => Some([Frame::ZERO; BLOCK]),
        Err(TryRecvError::Disconnected) => None,
    });
    Ok(Box::new(blocks.flatten()))
}
