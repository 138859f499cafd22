//! Frames that the game has not asked for, but macroquad needs: it runs its UI and coroutines, and
//! frees textures, only in a frame.

use std::time::Duration;

use macroquad::telemetry::{active_coroutines_count, textures_count};

use crate::{Event, Time};

/// macroquad sees a click in the frame after the queue does. Its UI answers in that one, and what
/// the game does about it shows in the third.
const FRAMES_PER_CLICK: u8 = 3;
/// A hidden window is let through one frame a second, and more would wait for that.
const HIDDEN_PERIOD: Duration = Duration::from_millis(1100);

#[derive(Default)]
pub(super) struct Upkeep {
    frames_owed: u8,
    /// How many textures there were after the last frame, and when that was.
    last_frame: (usize, Time),
}

impl Upkeep {
    #[inline]
    pub fn took(&mut self, event: &Event) {
        use Event::*;
        if matches!(event, KeyChar(_) | KeyUp(_) | MouseDown(_) | MouseUp(_)) {
            self.frames_owed = FRAMES_PER_CLICK;
        }
    }

    /// Notes a frame that was shown, and says whether another is needed. A brisk clock brings its
    /// own, so ask for one only while there is none.
    pub fn frame_shown(&mut self, now: Time) -> bool {
        self.last_frame = (textures_count(), now);
        self.frames_owed = self.frames_owed.saturating_sub(1);
        self.frames_owed > 0 || active_coroutines_count() > 0
    }

    /// Whether a hidden window needs a frame now, to free the textures that the game has dropped.
    pub fn has_garbage(&self, now: Time) -> bool {
        let (textures, shown) = self.last_frame;
        now - shown >= HIDDEN_PERIOD && textures_count() > textures
    }
}
