//! What every part of the translator works with.

use std::sync::Arc;

use super::inbox::Inbox;
use crate::event::{Input, RawEvent, Time};
use crate::platform::pointer::ClientArea;
use crate::platform::x11::connection::Connection;

pub(super) struct Context {
    pub x: Arc<Connection>,
    pub inbox: Arc<Inbox>,
    /// The time of the event in hand.
    pub time: Time,
    pub area: ClientArea,
    pub focused: bool,
    pub frame_asked: bool,
    /// Xlib's queue has grown long since the last frame, and should be spared motion.
    pub behind: bool,
}

impl Context {
    pub fn now(&self) -> Time {
        self.inbox.sink.now()
    }

    pub fn push(&self, input: impl Into<RawEvent>) {
        self.inbox.sink.push_raw(self.time, input.into());
    }

    pub fn ask_for_frame(&mut self) {
        if !std::mem::replace(&mut self.frame_asked, true) {
            self.push(Input::Expose);
        }
    }
}
