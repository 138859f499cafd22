//! Events that the game has been given, but that are kept from miniquad for now, because a long
//! queue of them in Xlib costs too much.

use std::collections::VecDeque;

use x11_dl::xlib::{self, XEvent};

/// With this many events in Xlib's queue, motion no longer goes into it. Each takes 200 bytes there,
/// for good, and macroquad needs only the last.
pub(super) const BEHIND: usize = 4096;
/// miniquad makes a round trip to the server for each key event, so it gets no more in one frame.
const KEYS_PER_FRAME: usize = 128;
/// Of more keys than this, macroquad gets only the last event of each, so that none sticks.
const MOST_KEYS: usize = 16_384;

#[derive(Default)]
pub(super) struct Deferred {
    motion: Option<XEvent>,
    keys: VecDeque<XEvent>,
    /// How many key events Xlib's queue may hold.
    keys_queued: usize,
}

// SAFETY: an event's one pointer is the display, which any thread may use.
unsafe impl Send for Deferred {}

impl Deferred {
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
                if self.keys.len() >= MOST_KEYS {
                    self.keep_last_of_each_key();
                }
                self.keys.extend((!room).then_some(*event));
                !room
            }
            // miniquad has no use for it.
            xlib::KeymapNotify => true,
            _ => false,
        }
    }

    fn keep_last_of_each_key(&mut self) {
        let code = |event: &XEvent| xlib::XKeyEvent::from(event).keycode as usize % 256;
        let mut left = [0; 256];
        self.keys.iter().for_each(|event| left[code(event)] += 1);
        self.keys.retain(|event| {
            left[code(event)] -= 1;
            left[code(event)] == 0
        });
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
    fn an_endless_flood_is_bounded_and_leaves_no_key_stuck() {
        let key = |type_, keycode| {
            let blank = XEvent { pad: [0; 24] };
            XEvent::from(xlib::XKeyEvent { type_, keycode, ..blank.into() })
        };
        let mut deferred = Deferred { keys_queued: KEYS_PER_FRAME, ..Deferred::default() };
        deferred.takes(&key(xlib::KeyRelease, 25), 0);
        for _ in 0..10 * MOST_KEYS {
            deferred.takes(&key(xlib::KeyPress, 38), 0);
            assert!(deferred.keys.len() <= MOST_KEYS);
        }
        assert_eq!(deferred.release(0)[0].get_type(), xlib::KeyRelease);
    }

    #[test]
    fn a_flood_of_keys_reaches_miniquad_whole_in_order_and_a_frame_at_a_time() {
        let key = |serial| {
            let (display, type_) = (std::ptr::null_mut(), xlib::KeyPress);
            XEvent::from(xlib::XAnyEvent { type_, serial, send_event: 0, display, window: 0 })
        };
        let mut deferred = Deferred::default();
        let mut seen: Vec<_> = (0..1000).filter(|&n| !deferred.takes(&key(n), 0)).collect();
        assert!(deferred.release(KEYS_PER_FRAME).is_empty(), "no frame has taken the first ones");
        while deferred.has_keys() {
            let frame = deferred.release(0);
            assert!(frame.len() <= KEYS_PER_FRAME);
            seen.extend(frame.iter().map(|event| xlib::XAnyEvent::from(event).serial));
        }
        assert_eq!(seen, Vec::from_iter(0..1000));
    }
}
