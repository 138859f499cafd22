//! Counting the clicks of a double or triple click.

use std::time::Duration;

use crate::event::{Button, Named, Point, Time};

pub(super) struct Clicks {
    interval: Duration,
    distance: f32,
    last: Option<(Button, Time, Point)>,
    /// Of each button's latest down.
    counts: [u32; Button::ALL.len()],
}

impl Default for Clicks {
    fn default() -> Clicks {
        let interval = Duration::from_millis(500);
        Clicks { interval, distance: 4.0, last: None, counts: [1; Button::ALL.len()] }
    }
}

impl Clicks {
    pub fn limit(&mut self, interval: Duration, distance: f32) {
        (self.interval, self.distance) = (interval, distance);
    }

    pub fn press(&mut self, button: Button, time: Time, at: Point) {
        let again = self.last.replace((button, time, at)).is_some_and(|(last, then, there)| {
            let near = (at.x - there.x).abs().max((at.y - there.y).abs()) <= self.distance;
            last == button && time - then <= self.interval && near
        });
        let count = &mut self.counts[button.index()];
        *count = if again { count.saturating_add(1) } else { 1 };
    }

    pub fn count(&self, button: Button) -> u32 {
        self.counts[button.index()]
    }
}
