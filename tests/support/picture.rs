//! A screenshot, and ways to find things in it.

use macroquad::texture::Image;

pub type Rgb = [u8; 3];

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn contains(&self, (x, y): (i32, i32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// Row by row from the top left.
    pub pixels: Vec<Rgb>,
}

impl Picture {
    pub fn at(&self, x: i32, y: i32) -> Rgb {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The smallest area that holds every pixel of a colour, given as a macroquad `Color` or bytes.
    pub fn find(&self, colour: impl Into<[u8; 4]>) -> Option<Area> {
        let [r, g, b, _] = colour.into();
        // Renderers may round a channel either way.
        self.find_where(|[x, y, z]| x.abs_diff(r) <= 2 && y.abs_diff(g) <= 2 && z.abs_diff(b) <= 2)
    }

    /// The smallest area that holds every pixel that `matches`.
    pub fn find_where(&self, matches: impl Fn(Rgb) -> bool) -> Option<Area> {
        let (left, top, right, bottom) = (0..)
            .zip(&self.pixels)
            .filter(|&(_, &pixel)| matches(pixel))
            .map(|(i, _)| (i % self.width, i / self.width))
            .map(|(x, y)| (x, y, x, y))
            .reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3))?;
        Some(Area { x: left, y: top, width: right - left + 1, height: bottom - top + 1 })
    }

    pub fn save_png(&self, path: &str) {
        // macroquad writes the last row first.
        let rows = self.pixels.chunks(self.width as usize).rev();
        let image = Image {
            bytes: rows.flatten().flat_map(|&[r, g, b]| [r, g, b, 255]).collect(),
            width: self.width as u16,
            height: self.height as u16,
        };
        image.export_png(path);
    }
}

/// Where `momentum_box`'s box is.
pub fn red_box(picture: &Picture) -> Option<Area> {
    picture.find_where(|[r, g, b]| r > 180 && g < 80 && b < 80)
}
