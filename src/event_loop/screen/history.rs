//! The recent frames and presses, as the overlay plots them.

use std::collections::VecDeque;
use std::time::Duration;

use crate::event_loop::pacer::Shown;
use crate::{Event, Time};

pub(super) const FRAMES: usize = 150;
const PRESSES: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub ticks: u32,
    pub input: bool,
    /// How long its tick and its drawing took.
    pub cost: Duration,
    /// How long after the frame before it this one showed.
    pub gap: Duration,
    pub missed: bool,
    /// From the first press that it shows.
    pub key_to_picture: Option<Duration>,
}

#[derive(Default)]
pub(super) struct History {
    pub columns: VecDeque<Column>,
    presses: VecDeque<Duration>,
    next: Column,
    /// The first press that no frame shows yet, and whether a tick has seen it.
    press: Option<(Time, bool)>,
    last_shown: Option<Time>,
}

fn push<T>(recent: &mut VecDeque<T>, limit: usize, item: T) {
    if recent.len() == limit {
        recent.pop_front();
    }
    recent.push_back(item);
}

impl History {
    pub fn took(&mut self, time: Time, event: &Event) {
        match event {
            Event::Tick(_) => {
                self.next.ticks += 1;
                self.press = self.press.map(|(time, _)| (time, true));
            }
            Event::KeyDown(_) | Event::MouseDown(_) | Event::PadDown(_) | Event::TouchBegin(_) => {
                self.next.input = true;
                self.press.get_or_insert((time, false));
            }
            Event::Timer(_) | Event::User(()) => {}
            _ => self.next.input = true,
        }
    }

    /// While the clock runs, a press shows with the tick after it. Where the refresh is not known,
    /// a frame counts as shown when its swap has `returned`.
    pub fn shown(&mut self, frame: &Shown, returned: Time, clock_runs: bool) {
        let at = frame.at.unwrap_or(returned);
        let press = self.press.take_if(|(_, seen)| *seen || !clock_runs);
        let key_to_picture = press.map(|(time, _)| at - time);
        key_to_picture.into_iter().for_each(|time| push(&mut self.presses, PRESSES, time));
        let gap = at - self.last_shown.replace(at).unwrap_or(at);
        let (cost, missed, next) = (frame.cost, frame.missed, std::mem::take(&mut self.next));
        push(&mut self.columns, FRAMES, Column { cost, gap, missed, key_to_picture, ..next });
    }

    /// The mean over the recent presses.
    pub fn key_to_picture(&self) -> Option<Duration> {
        self.presses.iter().sum::<Duration>().checked_div(self.presses.len() as u32)
    }
}
