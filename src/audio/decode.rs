//! From a file's bytes to samples. kira's own loader has no limit of length, so this calls the
//! library beneath it.

use std::io::{Cursor, ErrorKind};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::sound::{Sound, check_length};

pub(super) fn decode(bytes: &[u8]) -> Result<Sound, String> {
    // In a debug build, symphonia's arithmetic overflows on some damaged headers.
    std::panic::catch_unwind(|| read(bytes)).unwrap_or_else(|_| Err("the file is damaged".into()))
}

fn is_end(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn unreadable(error: Error) -> String {
    match is_end(&error) {
        true => "the file is cut short".into(),
        false => format!("it is not a valid WAV or Ogg Vorbis file ({error})"),
    }
}

fn read(bytes: &[u8]) -> Result<Sound, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file = get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let track = file.default_track(TrackType::Audio);
    // A WAV that was written to a pipe states no length, and simply ends.
    let open_ended = bytes.starts_with(b"RIFF") && track.is_some_and(|it| it.num_frames.is_none());
    let Some((id, Some(CodecParameters::Audio(codec)))) =
        track.map(|track| (track.id, &track.codec_params))
    else {
        return Err("it has no sound track".into());
    };
    let rate = codec.sample_rate.unwrap_or(0);
    let mut decoder = get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .map_err(|error| format!("its samples are neither PCM nor Vorbis ({error})"))?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(error) if open_ended && is_end(&error) => break,
            Err(error) => return Err(unreadable(error)),
        };
        let block = decoder.decode(&packet).map_err(unreadable)?;
        let channels = block.num_planes();
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels, and only mono and stereo are read"));
        }
        check_length(frames.len() + block.frames())?;
        block.copy_to_vec_interleaved(&mut samples);
        frames.extend(samples.chunks_exact(channels).map(|at| Frame::new(at[0], at[channels - 1])));
    }
    Sound::new(rate, frames.into())
}
