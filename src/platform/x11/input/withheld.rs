//! Events that the game has been given, but that are kept from miniquad for now, because a long
//! queue of them in Xlib costs too much.

use std::collections::VecDeque;

use x11_dl::xlib::{self, XEvent};

/// With this many events in Xlib's queue, motion no longer goes into it. Each takes 200 bytes there,
/// for good, and macroquad needs only the last.
pub(super) const BEHIND: usize = 4096;
/// miniquad makes a round trip to the server for each key event, so it gets no more in one frame.
const KEYS_PER_FRAME: usize = 128;

#[derive(Default)]
pub(super) struct Withheld {
    motion: Option<XEvent>,
    keys: VecDeque<XEvent>,
    /// How many key events Xlib's queue may hold.
    keys_queued: usize,
}

// SAFETY: an event's one pointer is the display, which any thread may use.
unsafe impl Send for Withheld {}

impl Withheld {
    /// Whether it keeps `event` out of Xlib's queue, which holds `queued`.
    pub fn takes(&mut self, event: &XEvent, queued: usize) -> bool {
        match event.get_type() {
            xlib::MotionNotify => {
                self.motion = (queued >= BEHIND).then_some(*event);
                self.motion.is_some()
            }
            xlib::KeyPress | xlib::KeyRelease => {
                let room = self.keys.is_empty() && self.keys_queued < KEYS_PER_FRAME;
                self.keys_queued += usize::from(room);
                self.keys.extend((!room).then_some(*event));
                !room
            }
            _ => false,
        }
    }

    /// What to put back for the next frame, oldest first.
    pub fn release(&mut self, queued: usize) -> Vec<XEvent> {
        let mut events = Vec::from_iter(self.motion.take_if(|_| queued < BEHIND));
        self.keys_queued = self.keys_queued.min(queued);
        // They go to the head of the queue, so no earlier key may still be in it.
        if self.keys_queued == 0 && !self.keys.is_empty() {
            events.extend(self.keys.drain(..self.keys.len().min(KEYS_PER_FRAME)));
            self.keys.shrink_to(2 * self.keys.len());
            self.keys_queued = KEYS_PER_FRAME;
        }
        events
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_keys_reaches_miniquad_whole_in_order_and_a_frame_at_a_time() {
        let key = |serial| {
            let (display, type_) = (std::ptr::null_mut(), xlib::KeyPress);
            XEvent::from(xlib::XAnyEvent { type_, serial, send_event: 0, display, window: 0 })
        };
        let mut withheld = Withheld::default();
        let mut seen: Vec<_> = (0..1000).filter(|&n| !withheld.takes(&key(n), 0)).collect();
        assert!(withheld.release(KEYS_PER_FRAME).is_empty(), "no frame has taken the first ones");
        while withheld.has_keys() {
            let frame = withheld.release(0);
            assert!(frame.len() <= KEYS_PER_FRAME);
            seen.extend(frame.iter().map(|event| xlib::XAnyEvent::from(event).serial));
        }
        assert_eq!(seen, Vec::from_iter(0..1000));
    }
}
