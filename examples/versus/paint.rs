//! The colours, and the few shapes and letters that all else is drawn with.

use allegretto::Letterbox;
use macroquad::prelude::*;

pub const SIZE: Vec2 = vec2(960.0, 540.0);
pub const MIDDLE: f32 = SIZE.x / 2.0;
pub const VIEW: Letterbox = Letterbox::new(SIZE.x, SIZE.y);
/// Where the fighters stand.
pub const FLOOR: f32 = 448.0;

pub const INK: Color = Color::from_hex(0x1a1026);
pub const PAPER: Color = Color::from_hex(0xfff3e0);
pub const MIST: Color = Color::from_hex(0xc4b0d4);
pub const GOLD: Color = Color::from_hex(0xffc940);
pub const BLOOD: Color = Color::from_hex(0xd8283c);
/// By player.
pub const TEAM: [Color; 2] = [Color::from_hex(0x35c8f0), Color::from_hex(0xff6a4a)];

/// Letters are made in these two sizes, and scaled.
const FONT_SIZES: [u16; 2] = [28, 96];

/// Where a text hangs on its place.
pub const LEFT: f32 = 0.0;
pub const CENTRE: f32 = 0.5;
pub const RIGHT: f32 = 1.0;

pub struct Paint {
    font: Font,
    glow: Texture2D,
}

impl Paint {
    pub fn new() -> Result<Paint, macroquad::Error> {
        let font = load_ttf_font_from_bytes(dejavu::sans_condensed::bold_oblique())?;
        // The atlas would otherwise grow in the middle of a frame, and spoil it.
        let letters: Vec<_> = (' '..='~').collect();
        FONT_SIZES.into_iter().for_each(|size| font.populate_font_cache(&letters, size));
        let mut image = Image::gen_image_color(64, 64, WHITE);
        for (i, pixel) in image.get_image_data_mut().iter_mut().enumerate() {
            let reach = vec2((i % 64) as f32, (i / 64) as f32).distance(Vec2::splat(31.5)) / 31.5;
            pixel[3] = (255.0 * (1.0 - reach.min(1.0)).powi(2)) as u8;
        }
        Ok(Paint { font, glow: Texture2D::from_image(&image) })
    }

    pub fn glow(&self, centre: Vec2, radii: Vec2, colour: Color) {
        let params = DrawTextureParams { dest_size: Some(2.0 * radii), ..Default::default() };
        draw_texture_ex(&self.glow, centre.x - radii.x, centre.y - radii.y, colour, params);
    }

    /// Draws `text` with its capitals' middle at the height of `at`, and gives its width.
    pub fn text(&self, text: &str, at: Vec2, size: f32, align: f32, color: Color) -> f32 {
        let font_size = FONT_SIZES[usize::from(size > 36.0)];
        let (font, font_scale) = (Some(&self.font), size / f32::from(font_size));
        let width = measure_text(text, font, font_size, font_scale).width;
        let params = TextParams { font, font_size, font_scale, color, ..Default::default() };
        draw_text_ex(text, at.x - width * align, at.y + size * 0.365, params);
        width
    }

    /// Large centred letters with an outline.
    pub fn title(&self, text: &str, at: Vec2, size: f32, colour: Color) {
        for turn in 0..8 {
            let offset =
                Vec2::from_angle(turn as f32 * std::f32::consts::FRAC_PI_4) + vec2(0.3, 0.5);
            self.text(text, at + offset * size / 20.0, size, CENTRE, INK);
        }
        self.text(text, at, size, CENTRE, colour);
    }

    /// A centred row of keys, each with what it does.
    pub fn hints(&self, hints: &[(String, &str)], centre: Vec2) {
        let width = |text: &str| self.text(text, centre, 15.0, LEFT, BLANK);
        let total: f32 = hints.iter().map(|(key, what)| width(key) + width(what) + 36.0).sum();
        let mut at = centre - vec2(total - 28.0, 0.0) / 2.0;
        for (key, what) in hints {
            at.x += self.text(key, at, 15.0, LEFT, GOLD) + 8.0;
            at.x += self.text(what, at, 15.0, LEFT, PAPER) + 28.0;
        }
    }
}

pub fn mix(a: Color, b: Color, share: f32) -> Color {
    Color::from_vec(a.to_vec().lerp(b.to_vec(), share))
}

pub fn disc(centre: Vec2, radius: f32, colour: Color) {
    draw_poly(centre.x, centre.y, (radius + 10.0).min(72.0) as u8, radius, 0.0, colour);
}

/// A convex shape.
pub fn polygon(corners: &[Vec2], colour: Color) {
    for pair in corners[1..].windows(2) {
        draw_triangle(corners[0], pair[0], pair[1], colour);
    }
}

/// A line with round ends, each with a radius of its own.
pub fn capsule((a, from): (Vec2, f32), (b, to): (Vec2, f32), colour: Color) {
    let across = (b - a).normalize_or_zero().perp();
    polygon(&[a + across * from, b + across * to, b - across * to, a - across * from], colour);
    disc(a, from, colour);
    disc(b, to, colour);
}

/// A rectangle that leans like the letters, or against them if `lean` is negative.
pub fn slab(Rect { x, y, w, h }: Rect, lean: f32, colour: Color) {
    let top = vec2(x + lean / 2.0, y);
    let bottom = vec2(x - lean / 2.0, y + h);
    polygon(&[top, top + Vec2::X * w, bottom + Vec2::X * w, bottom], colour);
}

/// A band across the whole picture, with a colour for each edge.
pub fn band((top, above): (f32, Color), (bottom, below): (f32, Color)) {
    let corners =
        [(0.0, top, above), (1.0, top, above), (1.0, bottom, below), (0.0, bottom, below)];
    let vertices = corners.map(|(x, y, colour)| Vertex::new(x * SIZE.x, y, 0.0, 0.0, 0.0, colour));
    draw_mesh(&Mesh { vertices: vertices.into(), indices: vec![0, 1, 2, 0, 2, 3], texture: None });
}

/// An arrow that points in `direction`, or a dot for none.
pub fn arrow(centre: Vec2, direction: Vec2, colour: Color) {
    let Some(along) = direction.try_normalize() else { return disc(centre, 3.0, colour) };
    let at = |x: f32, y: f32| centre + along.rotate(vec2(x, y));
    polygon(&[at(-8.0, -2.0), at(1.0, -2.0), at(1.0, 2.0), at(-8.0, 2.0)], colour);
    polygon(&[at(0.0, -6.5), at(9.0, 0.0), at(0.0, 6.5)], colour);
}
