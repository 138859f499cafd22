//! The pointer logic that X11 and Windows share. Every type is a plain value.

use crate::event::{Button, Named, Point, Size};

/// A place or a size in the system's pixels.
pub(super) type Pixel = (i32, i32);

/// The inside of the window.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClientArea {
    pub size: Pixel,
    /// Pixels in one of the units that macroquad draws in.
    pub scale: f32,
}

impl ClientArea {
    /// A place or a distance in pixels, in macroquad's units.
    pub fn point(self, (x, y): (impl Into<f64>, impl Into<f64>)) -> Point {
        Point { x: x.into() as f32 / self.scale, y: y.into() as f32 / self.scale }
    }

    pub fn size_in_units(self) -> Size {
        let Point { x: width, y: height } = self.point(self.size);
        Size { width, height }
    }

    pub fn contains(self, (x, y): Pixel) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    /// The nearest pixel inside the window.
    pub fn clamp(self, (x, y): Pixel) -> Pixel {
        (x.min(self.size.0 - 1).max(0), y.min(self.size.1 - 1).max(0))
    }

    /// The pixel that a warp to `to` aims at. It never leaves the window.
    pub fn warp_target(self, to: Point) -> Pixel {
        self.clamp([to.x, to.y].map(|at| (at * self.scale).round() as i32).into())
    }
}

/// The mouse buttons that went down in the window and are not up yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct HeldButtons(u8);

impl HeldButtons {
    #[must_use]
    pub fn with(self, button: Button, down: bool) -> HeldButtons {
        HeldButtons(self.0 & !(1 << button.index()) | u8::from(down) << button.index())
    }

    /// Whether a drag is under way, which is followed outside the window too.
    pub fn any(self) -> bool {
        self.0 != 0
    }
}

/// Makes distances from a device that reports places, as tablets and remote desktops do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AbsoluteMotion {
    last: [Option<f64>; 2],
}

impl AbsoluteMotion {
    /// The way from the last place to this one. An axis that is left out has not moved, and the
    /// first place on an axis is no distance.
    pub fn delta(&mut self, to: [Option<f64>; 2]) -> [f64; 2] {
        [0, 1].map(|axis| to[axis].map_or(0.0, |at| at - self.last[axis].replace(at).unwrap_or(at)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warp_is_scaled_and_stays_inside() {
        let area = ClientArea { size: (200, 100), scale: 2.0 };
        assert_eq!(area.warp_target(Point { x: 10.3, y: 20.0 }), (21, 40));
        assert_eq!(area.warp_target(Point { x: 1e30, y: -5.0 }), (199, 0));
        assert!(area.contains((199, 0)) && !area.contains((200, 0)) && !area.contains((0, -1)));
        assert_eq!(area.point((21, 40)), Point { x: 10.5, y: 20.0 });
    }

    #[test]
    fn a_drag_lasts_until_the_last_button_is_up() {
        let both = HeldButtons::default().with(Button::Left, true).with(Button::Forward, true);
        assert!(both.with(Button::Left, false).any());
        assert!(!both.with(Button::Left, false).with(Button::Forward, false).any());
    }

    #[test]
    fn a_tablet_gives_differences_on_each_axis() {
        let mut tablet = AbsoluteMotion::default();
        assert_eq!(tablet.delta([Some(1000.0), Some(800.0)]), [0.0, 0.0]);
        assert_eq!(tablet.delta([Some(1010.0), None]), [10.0, 0.0]);
        assert_eq!(tablet.delta([None, Some(760.0)]), [0.0, -40.0]);
    }
}
