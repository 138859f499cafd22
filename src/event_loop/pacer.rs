//! When to redraw. It is pure: times come in as arguments.
//!
//! Frames are put on a grid one display period apart. A frame may start up to a margin late without
//! moving the grid, and a tick belongs to the frame whose grid time it precedes. The grid only ever
//! slips later, so noise in waking up cannot throw a tick back and forth across a frame's edge.

use std::time::Duration;

use crate::event::{Event, Time};

/// A round ends within this, even if the queue never empties. The rest of 100 ms is for the frame.
const LONGEST_ROUND: Duration = Duration::from_millis(90);
const MARGIN: Duration = Duration::from_millis(4);

pub(crate) enum Pace {
    /// Draw now, for this time on the grid.
    Draw(Time),
    /// Take the next event, or wait for one no longer than this.
    NotBefore(Time),
}

pub(crate) struct Pacer {
    /// The display's period.
    pub period: Duration,
    /// Draw every frame.
    pub continuous: bool,
    /// The loop cannot wait for the grid: the system calls it once per frame.
    pub driven: bool,
    dirty: bool,
    ticked: bool,
    /// The next frame's time on the grid.
    slot: Time,
    /// When this round began, and when it last asked.
    round: Option<(Time, Time)>,
}

impl Pacer {
    pub fn new() -> Pacer {
        Pacer {
            period: Duration::ZERO,
            continuous: false,
            driven: false,
            dirty: true,
            ticked: false,
            slot: Time::ZERO,
            round: None,
        }
    }

    pub fn request(&mut self) {
        self.dirty = true;
    }

    #[inline]
    pub fn took(&mut self, event: &Event) {
        self.dirty = true;
        self.ticked |= matches!(event, Event::Tick(_));
    }

    /// Ends a round that wants no frame, as those of a minimised window do.
    pub fn rest(&mut self) {
        self.round = None;
    }

    /// Whether any frame is wanted; if not, and no event is due, there is nothing to decide.
    #[inline]
    pub fn wants_frame(&self) -> bool {
        self.dirty || self.continuous
    }

    /// `head` is the event that is due, with its time. `next_tick` is the logic clock's next
    /// deadline.
    pub fn decide(
        &mut self,
        now: Time,
        head: Option<(Time, &Event)>,
        next_tick: impl FnOnce() -> Time,
    ) -> Pace {
        let (began, asked) = self.round.unwrap_or((now, now));
        self.round = Some((began, now));
        if !self.wants_frame() || (now < self.slot && !self.driven) {
            return Pace::NotBefore(self.slot);
        }
        let margin = MARGIN.min(self.period * 3 / 4);
        let frame = self.slot.clamp(now - margin, now);
        // Where showing a frame waits for the display, a round starts close to its slot, and should
        // not take a second tick from across the edge.
        let full = self.ticked && self.slot - began < self.period / 2;
        match head {
            Some((time, event)) => {
                let next_frames = matches!(event, Event::Tick(_))
                    && time > frame
                    && (self.continuous || full)
                    && now - self.slot < self.period;
                // The next handler will likely take as long as the last.
                let overdue = (now - began) + (now - asked) >= LONGEST_ROUND;
                if !next_frames && !overdue {
                    return Pace::NotBefore(now);
                }
            }
            // A frame just before a tick waits for it, or drawing would make every tick late.
            None if !self.continuous && !full => {
                let tick = next_tick();
                if now < tick && tick <= frame + margin {
                    return Pace::NotBefore(tick);
                }
            }
            None => {}
        }
        (self.dirty, self.ticked, self.round) = (false, false, None);
        self.slot = frame + self.period;
        Pace::Draw(frame)
    }
}
