//! Reading and writing images. A dropped file can be anything, so sizes are checked before any
//! memory is taken.

use std::error::Error;
use std::io::Cursor;

use allegretto::{DroppedFile, Storage};
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageOutputFormat, RgbaImage};
use jpeg_decoder::PixelFormat;

use crate::canvas::{HEIGHT, WIDTH};

const DRAFT: &str = "draft.png";
const MAX_BYTES: u64 = 64 << 20;
const MAX_PIXELS: u64 = 50_000_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn read_dropped(file: &DroppedFile) -> Result<RgbaImage> {
    let size = match &file.bytes {
        Some(bytes) => bytes.len() as u64,
        None => {
            // Reading a pipe or a device could take for ever.
            let about = file.path.metadata()?;
            about.is_file().then_some(about.len()).ok_or("it is not a file")?
        }
    };
    if size > MAX_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_BYTES >> 20).into());
    }
    decode(&file.read()?)
}

fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            let png = PngDecoder::new(bytes)?;
            check_size(png.dimensions())?;
            Ok(DynamicImage::from_decoder(png)?.into_rgba8())
        }
        [0xff, 0xd8, ..] => {
            let mut jpeg = jpeg_decoder::Decoder::new(bytes);
            jpeg.read_info()?;
            let info = jpeg.info().ok_or("it has no picture")?;
            check_size((info.width.into(), info.height.into()))?;
            let step = match info.pixel_format {
                PixelFormat::RGB24 => 1,
                PixelFormat::L8 => 0,
                _ => return Err("its colours are neither RGB nor grey".into()),
            };
            // A photo decodes much faster at a part of its size.
            let (width, height) = jpeg.scale(WIDTH as u16, HEIGHT as u16)?;
            let samples = jpeg.decode()?;
            let pixels = samples.chunks_exact(1 + 2 * step);
            let pixels = pixels.flat_map(|at| [at[0], at[step], at[2 * step], 255]).collect();
            Ok(RgbaImage::from_raw(width.into(), height.into(), pixels).ok_or("it is cut short")?)
        }
        _ => Err("it is not a PNG or JPEG image".into()),
    }
}

fn check_size((width, height): (u32, u32)) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        1..=MAX_PIXELS => Ok(()),
        _ => {
            Err(format!("{width} × {height} is over {} megapixels", MAX_PIXELS / 1_000_000).into())
        }
    }
}

fn painting(bytes: &[u8]) -> Option<RgbaImage> {
    decode(bytes).ok().filter(|image| image.dimensions() == (WIDTH, HEIGHT))
}

/// The name to save under, and the painting that is there. A file that is some other picture is
/// passed over, so that saving does not replace it.
pub fn open(storage: &Storage) -> (String, Option<RgbaImage>) {
    let others = (2..100).map(|number| format!("painting-{number}.png"));
    let mut names = std::iter::once("painting.png".to_owned()).chain(others);
    let found = names.find_map(|name| match storage.read_bytes(&name).ok()? {
        None => Some((name, None)),
        Some(bytes) => Some((name, Some(painting(&bytes)?))),
    });
    found.unwrap_or(("painting-100.png".into(), None))
}

pub fn save(storage: &Storage, name: &str, pixels: &RgbaImage) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    let opaque = DynamicImage::from(pixels.clone()).into_rgb8();
    opaque.write_to(&mut bytes, ImageOutputFormat::Png)?;
    Ok(storage.write_bytes(name, bytes.get_ref())?)
}

pub fn read_draft(drafts: &Storage) -> Option<RgbaImage> {
    painting(&drafts.read_bytes(DRAFT).ok()??)
}

/// An empty file stands for no draft.
pub fn write_draft(drafts: &Storage, pixels: Option<&RgbaImage>) -> Result<()> {
    match pixels {
        Some(pixels) => save(drafts, DRAFT, pixels),
        None => Ok(drafts.write_bytes(DRAFT, &[])?),
    }
}
