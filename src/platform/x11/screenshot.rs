//! Reading the window's picture from the X server. Mesa's software drivers give none as the front
//! buffer.

use macroquad::texture::Image;
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, ImageFormat};

use super::connection::Connection;

/// What the window shows, with its bottom row first as OpenGL has it.
pub(in crate::platform) fn screenshot() -> Option<Image> {
    let window = Connection::of_miniquad()?.window as u32;
    let (x, _) = x11rb::connect(None).ok()?;
    let geometry = x.get_geometry(window).ok()?.reply().ok()?;
    let (width, height) = (geometry.width, geometry.height);
    // By way of a pixmap, since a window that is partly off the screen cannot be read.
    let (pixmap, context) = (x.generate_id().ok()?, x.generate_id().ok()?);
    x.create_pixmap(geometry.depth, pixmap, window, width, height).ok()?;
    x.create_gc(context, pixmap, &CreateGCAux::new()).ok()?;
    x.copy_area(window, pixmap, context, 0, 0, 0, 0, width, height).ok()?;
    let image = x.get_image(ImageFormat::Z_PIXMAP, pixmap, 0, 0, width, height, !0).ok()?;
    let (data, row) = (image.reply().ok()?.data, 4 * usize::from(width));
    if !matches!(geometry.depth, 24 | 32) || data.len() != row * usize::from(height) {
        return None;
    }
    let pixels = data.rchunks_exact(row).flat_map(|row| row.chunks_exact(4));
    let bytes = pixels.flat_map(|bgra| [bgra[2], bgra[1], bgra[0], 255]).collect();
    Some(Image { bytes, width, height })
}
