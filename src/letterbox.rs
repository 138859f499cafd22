//! A picture of fixed size in a window of any size.

use macroquad::camera::Camera2D;
use macroquad::math::{Vec2, vec2};
use macroquad::window::{screen_dpi_scale, screen_height, screen_width};

use crate::Size;

/// Shows a picture as large as it fits, in the middle of the window.
///
/// ```
/// use allegretto::{Letterbox, Size};
///
/// const VIEW: Letterbox = Letterbox::new(320.0, 240.0);
/// let window = Size { width: 1000.0, height: 480.0 }; // in a game, `events.size()`
/// assert_eq!(VIEW.scale(window), 2.0);
/// assert_eq!(VIEW.position(window, (200.0, 480.0)), (10.0, 240.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox(Vec2);

impl Letterbox {
    /// For a picture of this size.
    ///
    /// # Panics
    ///
    /// Unless both sides are above 0.
    pub const fn new(width: f32, height: f32) -> Letterbox {
        assert!(width > 0.0 && height > 0.0, "a letterbox's sides must be above 0");
        Letterbox(vec2(width, height))
    }

    /// How many times larger the picture is shown in `window`.
    pub fn scale(self, window: Size) -> f32 {
        (vec2(window.width, window.height).max(Vec2::ONE) / self.0).min_element()
    }

    /// Where on the picture a place in `window` is. A place in the bars is off the picture.
    pub fn position(self, window: Size, (x, y): (f32, f32)) -> (f32, f32) {
        ((vec2(x, y) - self.corner(window)) / self.scale(window)).into()
    }

    /// For macroquad's `set_camera`, at each `Redraw`. What is drawn off the picture is cut off. It
    /// goes by the real window, also while a replay reports the recorded one.
    pub fn camera(self) -> Camera2D {
        let window = Size { width: screen_width(), height: screen_height() };
        let pixels = |length: Vec2| (length * screen_dpi_scale()).round().as_ivec2();
        let (corner, size) = (pixels(self.corner(window)), pixels(self.0 * self.scale(window)));
        Camera2D {
            target: self.0 / 2.0,
            zoom: 2.0 / self.0,
            viewport: Some((corner.x, corner.y, size.x, size.y)),
            ..Camera2D::default()
        }
    }

    fn corner(self, window: Size) -> Vec2 {
        (vec2(window.width, window.height) - self.0 * self.scale(window)) / 2.0
    }
}
