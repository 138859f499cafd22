//! Where translated input goes: it is dated here, and queued in order.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::UI::WindowsAndMessaging::GetMessageTime;

use super::geometry;
use crate::event::port::Sink;
use crate::event::{Input, KeyInput, RawEvent, Time};
use crate::platform::pointer::ClientArea;

/// A key that waits for the next message, which may be its character.
#[derive(Clone, Copy)]
pub(super) struct PendingKey {
    pub input: KeyInput,
    pub time: Time,
    /// On the system's clock.
    pub posted: u32,
    /// The input method took this stroke, and has sent it again for the game to act on.
    pub given_back: bool,
}

pub(super) struct Output {
    pub window: HWND,
    pub sink: Arc<dyn Sink>,
    /// Pixels in one of macroquad's units.
    pub scale: f32,
    pub pending_key: Cell<Option<PendingKey>>,
    /// The time of the message in hand. No unread message is older.
    time: Cell<Time>,
}

impl Output {
    pub fn new(window: HWND, sink: Arc<dyn Sink>, scale: f32) -> Output {
        Output { time: Cell::new(sink.now()), pending_key: Cell::default(), window, sink, scale }
    }

    pub fn area(&self) -> ClientArea {
        ClientArea { size: geometry::client_size(self.window), scale: self.scale }
    }

    pub fn now(&self) -> Time {
        self.sink.now()
    }

    pub fn message_time(&self) -> Time {
        self.time.get()
    }

    /// Notes that the message queue was empty at `time`.
    pub fn nothing_before(&self, time: Time) {
        self.time.set(self.time.get().max(time));
    }

    /// Dates the message in hand, and gives its time on the system's clock. That clock moves in
    /// steps of up to 16 ms, so it only places a message in the time since we last looked.
    pub fn stamp(&self) -> u32 {
        // SAFETY: neither takes an argument.
        let (posted, now) = unsafe { (GetMessageTime() as u32, GetTickCount()) };
        let age = u64::try_from(now.wrapping_sub(posted) as i32).unwrap_or(0);
        self.nothing_before(self.now() - Duration::from_millis(age));
        posted
    }

    pub fn push(&self, input: impl Into<RawEvent>) {
        self.flush_key();
        self.sink.push_raw(self.time.get(), input.into());
    }

    /// Sends on the key that waits, since nothing more is coming for it.
    pub fn flush_key(&self) {
        if let Some(PendingKey { input, time, given_back, .. }) = self.pending_key.take() {
            self.sink
                .push_at(time, if given_back { Input::KeyChar(input) } else { Input::Key(input) });
        }
    }

    pub fn request_frame(&self) {
        self.sink.push(Input::Expose);
    }
}
