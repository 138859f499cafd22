//! The pixels, and the edits that can be undone.

use std::collections::VecDeque;

use image::{Rgba, RgbaImage, imageops};
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 416;
pub const PAPER: Color = Color::from_hex(0x14141c);
const UNDO_STEPS: usize = 30;

pub struct Canvas {
    pub pixels: RgbaImage,
    /// A number that no other state of the pixels has had. Undoing brings the old one back.
    pub version: u64,
    versions: u64,
    history: VecDeque<(RgbaImage, u64)>,
}

pub fn blank() -> RgbaImage {
    RgbaImage::from_pixel(WIDTH, HEIGHT, Rgba(PAPER.into()))
}

impl Canvas {
    pub fn new(pixels: RgbaImage) -> Canvas {
        Canvas { pixels, version: 0, versions: 0, history: VecDeque::new() }
    }

    /// Marks the state that [`undo`](Self::undo) goes back to.
    pub fn begin_edit(&mut self) {
        if self.history.len() == UNDO_STEPS {
            self.history.pop_front();
        }
        self.history.push_back((self.pixels.clone(), self.version));
    }

    pub fn undo(&mut self) {
        if let Some(before) = self.history.pop_back() {
            (self.pixels, self.version) = before;
        }
    }

    fn change(&mut self) -> &mut RgbaImage {
        self.versions += 1;
        self.version = self.versions;
        &mut self.pixels
    }

    pub fn clear(&mut self) {
        *self.change() = blank();
    }

    /// A line with round ends. Each end is a place and a radius.
    pub fn line(&mut self, (from, first): (Vec2, f32), (to, last): (Vec2, f32), ink: Color) {
        let (pixels, reach) = (self.change(), first.max(last));
        let corner = |at: Vec2| at.clamp(Vec2::ZERO, vec2(WIDTH as f32, HEIGHT as f32)).as_uvec2();
        let (low, high) = (corner(from.min(to) - reach), corner(from.max(to) + reach + 1.0));
        let (way, length) = (to - from, from.distance_squared(to).max(f32::EPSILON));
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let centre = vec2(x as f32 + 0.5, y as f32 + 0.5);
            let along = ((centre - from).dot(way) / length).clamp(0.0, 1.0);
            if centre.distance(from + way * along) <= first + (last - first) * along {
                pixels.put_pixel(x, y, Rgba(ink.into()));
            }
        }
    }

    /// Fills the area of one colour that `at` is in.
    pub fn fill(&mut self, at: Vec2, ink: Color) {
        let (pixels, ink) = (self.change(), Rgba(ink.into()));
        let mut open = vec![(at.x as u32, at.y as u32)];
        let old = pixels.get_pixel_checked(open[0].0, open[0].1).copied();
        let Some(old) = old.filter(|&old| old != ink) else { return };
        while let Some((x, y)) = open.pop() {
            if pixels.get_pixel_checked(x, y) == Some(&old) {
                pixels.put_pixel(x, y, ink);
                open.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
    }

    /// Lays `image` as near to being centred on `at` as it fits. A large one is made smaller.
    pub fn stamp(&mut self, mut image: RgbaImage, at: Vec2) {
        let room = vec2(WIDTH as f32, HEIGHT as f32);
        let whole = vec2(image.width() as f32, image.height() as f32);
        let size = (whole * (room / whole).min_element().min(1.0)).round().clamp(Vec2::ONE, room);
        if size != whole {
            image = imageops::thumbnail(&image, size.x as u32, size.y as u32);
        }
        let corner = (at - size / 2.0).clamp(Vec2::ZERO, room - size);
        imageops::overlay(self.change(), &image, corner.x as i64, corner.y as i64);
    }
}
