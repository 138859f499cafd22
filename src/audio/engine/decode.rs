//! From a file to frames, a packet at a time. kira's own loader has no limit of length and its
//! streams need a thread, so this calls the library beneath it.

use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::default::{get_codecs, get_probe};

use super::file::Reader;

pub struct Decoder {
    pub rate: u32,
    file: Reader,
    packets: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// A WAV that was written to a pipe states no length, and simply ends.
    open_ended: bool,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn open(file: &Reader) -> Result<Decoder, String> {
        guarded(|| {
            let packets = probe(file)?;
            let track = packets.default_track(TrackType::Audio);
            let Some((track, Some(CodecParameters::Audio(codec)))) =
                track.map(|track| (track, &track.codec_params))
            else {
                return Err("it has no sound track".into());
            };
            Ok(Decoder {
                rate: codec.sample_rate.unwrap_or(0),
                codec: get_codecs().make_audio_decoder(codec, &Default::default()).map_err(
                    |error| format!("its samples are not PCM, Vorbis, MP3 or FLAC ({error})"),
                )?,
                track: track.id,
                open_ended: file.is_wav() && track.num_frames.is_none(),
                file: file.clone(),
                packets,
                samples: Vec::new(),
            })
        })
    }

    /// Goes back to the first frame, exactly and in every format, which a seek does not.
    pub fn rewind(&mut self) -> Result<(), String> {
        self.packets = guarded(|| probe(&self.file))?;
        self.codec.reset();
        Ok(())
    }

    /// Reads to the end without decoding, and counts the frames.
    pub fn skip_all(&mut self) -> Result<u64, String> {
        guarded(|| {
            let mut frames = 0_u64;
            while let Some(packet) = self.next_packet()? {
                frames = frames.saturating_add(packet.dur.get());
            }
            Ok(frames)
        })
    }

    /// Adds the next packet's frames, which may be none. False at the end of the file.
    pub fn decode(&mut self, frames: &mut impl Extend<Frame>) -> Result<bool, String> {
        guarded(|| {
            let Some(packet) = self.next_packet()? else { return Ok(false) };
            let block = self.codec.decode(&packet).map_err(unreadable)?;
            let channels = block.num_planes();
            if !(1..=2).contains(&channels) {
                return Err(format!(
                    "it has {channels} channels, and only mono and stereo are read"
                ));
            }
            block.copy_to_vec_interleaved(&mut self.samples);
            let samples = self.samples.chunks_exact(channels);
            frames.extend(samples.map(|at| Frame::new(at[0], at[channels - 1])));
            Ok(true)
        })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            match self.packets.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(error) if self.open_ended && is_end(&error) => return Ok(None),
                packet => return packet.map_err(unreadable),
            }
        }
    }
}

fn probe(file: &Reader) -> Result<Box<dyn FormatReader>, String> {
    let stream = MediaSourceStream::new(Box::new(file.clone()), Default::default());
    let (hint, format, metadata) = Default::default();
    get_probe().probe(&hint, stream, format, metadata).map_err(unreadable)
}

/// In a debug build, symphonia's arithmetic overflows on some damaged files.
fn guarded<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err("the file is damaged".into()))
}

fn is_end(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn unreadable(error: Error) -> String {
    match is_end(&error) {
        true => "the file is cut short".into(),
        false => format!("it is not a valid WAV, Ogg Vorbis, MP3 or FLAC file ({error})"),
    }
}
