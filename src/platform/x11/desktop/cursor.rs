//! The cursor over the window.

use std::collections::HashMap;

use macroquad::texture::Image;
use x11rb::connection::Connection;
use x11rb::cursor::Handle;
use x11rb::protocol::render::{self, PictType, PictureWrapper};
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt, GcontextWrapper, ImageFormat, ImageOrder,
    PixmapWrapper, Window,
};

use crate::event::Cursor;
use crate::platform::x11::link::{Link, Result};

#[derive(Default)]
pub(super) struct Cursors {
    shapes: HashMap<Cursor, xproto::Cursor>,
    image: Option<xproto::Cursor>,
    blank: Option<xproto::Cursor>,
    /// At first none, which stands for the desktop's own.
    chosen: xproto::Cursor,
    pub hidden: bool,
}

/// The name in today's themes, and the one in the server's own font.
fn names(shape: Cursor) -> [&'static str; 2] {
    match shape {
        Cursor::Arrow => ["default", "left_ptr"],
        Cursor::Text => ["text", "xterm"],
        Cursor::Crosshair => ["crosshair", "cross"],
        Cursor::Hand => ["pointer", "hand2"],
        Cursor::Move => ["all-scroll", "fleur"],
        Cursor::Wait => ["wait", "watch"],
        Cursor::Progress => ["progress", "watch"],
        Cursor::Help => ["help", "question_arrow"],
        Cursor::NotAllowed => ["not-allowed", "circle"],
        Cursor::ResizeEw => ["ew-resize", "sb_h_double_arrow"],
        Cursor::ResizeNs => ["ns-resize", "sb_v_double_arrow"],
        Cursor::ResizeNesw => ["nesw-resize", "top_right_corner"],
        Cursor::ResizeNwse => ["nwse-resize", "top_left_corner"],
    }
}

impl Cursors {
    pub fn choose_shape(&mut self, link: &Link, shape: Cursor) -> Result<()> {
        if let Some(&known) = self.shapes.get(&shape) {
            self.chosen = known;
            return Ok(());
        }
        let resources = x11rb::resource_manager::new_from_default(&link.conn)?;
        let theme = Handle::new(&link.conn, link.screen, &resources)?.reply()?;
        let mut found =
            names(shape).into_iter().flat_map(|name| theme.load_cursor(&link.conn, name));
        self.chosen = found.find(|&cursor| cursor != x11rb::NONE).ok_or("no such cursor")?;
        self.shapes.insert(shape, self.chosen);
        Ok(())
    }

    pub fn choose_image(&mut self, link: &Link, image: &Image, hotspot: (u16, u16)) -> Result<()> {
        self.chosen = from_image(link, image, hotspot)?;
        if let Some(old) = self.image.replace(self.chosen) {
            link.conn.free_cursor(old)?;
        }
        Ok(())
    }

    /// Gives the window the cursor that is chosen, or a blank one.
    pub fn show(&mut self, link: &Link, window: Window) -> Result<()> {
        if self.hidden && self.blank.is_none() {
            let nothing = Image { bytes: vec![0; 4], width: 1, height: 1 };
            self.blank = Some(from_image(link, &nothing, (0, 0))?);
        }
        let cursor = self.blank.filter(|_| self.hidden).unwrap_or(self.chosen);
        link.conn
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().cursor(cursor))?;
        Ok(())
    }
}

fn from_image(link: &Link, image: &Image, (x, y): (u16, u16)) -> Result<xproto::Cursor> {
    let (conn, width, height) = (&link.conn, image.width, image.height);
    let formats = render::query_pict_formats(conn)?.reply()?.formats;
    let argb = formats.iter().find(|format| {
        let shifts = (format.direct.alpha_shift, format.direct.red_shift);
        format.type_ == PictType::DIRECT && format.depth == 32 && shifts == (24, 16)
    });
    let big_endian = conn.setup().image_byte_order == ImageOrder::MSB_FIRST;
    let pixels = image.get_image_data().iter().flat_map(|&[red, green, blue, alpha]| {
        let faded = |colour| (u16::from(colour) * u16::from(alpha) / 255) as u8;
        let pixel = u32::from_be_bytes([alpha, faded(red), faded(green), faded(blue)]);
        if big_endian { pixel.to_be_bytes() } else { pixel.to_le_bytes() }
    });
    let pixels = Vec::from_iter(pixels);
    let pixmap = PixmapWrapper::create_pixmap(conn, 32, link.root, width, height)?;
    let canvas = pixmap.pixmap();
    let gc = GcontextWrapper::create_gc(conn, canvas, &Default::default())?;
    conn.put_image(
        ImageFormat::Z_PIXMAP,
        canvas,
        gc.gcontext(),
        width,
        height,
        0,
        0,
        0,
        32,
        &pixels,
    )?;
    let format = argb.ok_or("no format with alpha")?.id;
    let picture = PictureWrapper::create_picture(conn, canvas, format, &Default::default())?;
    let cursor = conn.generate_id()?;
    render::create_cursor(conn, cursor, picture.picture(), x, y)?;
    Ok(cursor)
}
