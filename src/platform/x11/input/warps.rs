//! Telling the motion that a warp makes from the hand's.

use std::collections::VecDeque;
use std::ffi::c_ulong;
use std::time::Duration;

use super::context::Context;
use crate::event::Time;
use crate::platform::pointer::Pixel;

/// A warp whose motion has not come by now made none.
const PATIENCE: Duration = Duration::from_millis(500);

struct Warp {
    serial: c_ulong,
    to: Pixel,
    asked: Time,
}

#[derive(Default)]
pub(super) struct Warps {
    asked: VecDeque<Warp>,
    /// The time of the last warp under XWayland, which moves its own pointer at once and the
    /// compositor's later or never. Meanwhile places come from both, or not at all.
    unsettled: Option<Time>,
    step_counted: bool,
}

impl Warps {
    pub fn ask(&mut self, cx: &Context, to: Pixel, xwayland: bool) {
        let asked = cx.now();
        // XWayland passes a warp on only while the cursor is hidden.
        let serial =
            if xwayland { cx.x.with_hidden_cursor(|| cx.x.warp(to)) } else { cx.x.warp(to) };
        self.asked.push_back(Warp { serial, to, asked });
        self.unsettled = xwayland.then_some(asked);
    }

    /// Whether this motion is a warp's.
    pub fn made(&mut self, cx: &Context, to: Pixel, serial: c_ulong) -> bool {
        let stale = |warp: &Warp| serial > warp.serial && cx.time - warp.asked > PATIENCE;
        while self.asked.front().is_some_and(stale) {
            self.asked.pop_front();
        }
        // The server may still have had the hand's motion queued, so the place must match too.
        let found = self.asked.iter().position(|warp| serial >= warp.serial && warp.to == to);
        found.map(|found| self.asked.drain(..=found)).is_some()
    }

    /// Whether to count a mouse's own step now, in place of the motion that follows it.
    pub fn counts_step(&mut self) -> bool {
        self.step_counted = self.unsettled.is_some();
        self.step_counted
    }

    /// Whether the distance of the motion in hand has been counted already.
    pub fn was_counted(&mut self, cx: &Context) -> bool {
        self.unsettled.take_if(|&mut asked| cx.time - asked > PATIENCE);
        std::mem::take(&mut self.step_counted)
    }
}
