//! How long before a refresh a tick must come, by what recent frames have cost.

use std::collections::VecDeque;
use std::time::Duration;

use crate::event::Time;

/// How long frames are remembered, and how many at most.
const MEMORY: Duration = Duration::from_secs(4);
const MOST_FRAMES: usize = 1024;
/// This many count as just now, and are remembered however old.
const LATEST: usize = 32;
/// What is added to a high cost to be fairly sure of a refresh.
const SAFE_MARGIN: Duration = Duration::from_micros(300);
/// What is added to the worst cost and to the usual one, to be sure. The second covers the graphics
/// card's share of a 2D frame, or a short turn of another process on the game's core.
const SPIKE_MARGIN: Duration = Duration::from_micros(800);
const USUAL_MARGIN: Duration = Duration::from_micros(2500);
/// The safe lead rises at once, and falls by this much a frame so that blended motion stays even.
const FALL: Duration = Duration::from_micros(40);
/// The least step by which an unseen cost is taken to be larger.
pub(super) const UNSEEN_STEP: Duration = Duration::from_millis(1);
/// Two misses with no cause within this time are no accident.
const UNSEEN_WITHIN: Duration = Duration::from_secs(5);

struct Cost {
    time: Time,
    /// From a tick's deadline until its frame is with the driver.
    total: Duration,
    draw: Duration,
}

pub(super) struct Costs {
    frames: VecDeque<Cost>,
    /// Room to rank their totals in.
    ranked: Vec<Duration>,
    /// What the driver needs that no clock of ours shows. Only misses tell of it.
    unseen: Duration,
    /// How far a lone miss puts that back. Stalls that no lead would cover must not add up.
    most_unseen: Duration,
    last_unexplained: Option<Time>,
    /// The least that drawing takes, and that a tick and its drawing take.
    pub quick_draw: Duration,
    pub quick: Duration,
    /// What they take on average.
    pub usual: Duration,
    /// Enough for 19 frames in 20.
    pub safe: Duration,
    /// Enough for the recent worst case, with room to spare.
    pub roomy: Duration,
}

impl Costs {
    pub fn new() -> Costs {
        Costs {
            frames: VecDeque::with_capacity(MOST_FRAMES),
            ranked: Vec::with_capacity(MOST_FRAMES),
            unseen: Duration::ZERO,
            most_unseen: Duration::ZERO,
            last_unexplained: None,
            quick_draw: Duration::ZERO,
            quick: Duration::ZERO,
            usual: Duration::ZERO,
            safe: SAFE_MARGIN,
            roomy: USUAL_MARGIN,
        }
    }

    /// Whether a frame with this much time to spare should have made its refresh.
    pub fn covers(&self, spare: Duration) -> bool {
        spare >= self.unseen + SAFE_MARGIN
    }

    /// A frame missed its refresh though it seemed to be in time.
    pub fn unexplained_miss(&mut self, now: Time, period: Duration) {
        if self.last_unexplained.is_some_and(|last| now - last < UNSEEN_WITHIN) {
            self.unseen = (self.unseen + UNSEEN_STEP).min(period / 2);
            self.most_unseen = self.unseen + UNSEEN_STEP;
        } else {
            self.unseen = self.most_unseen;
        }
        self.last_unexplained = Some(now);
    }

    pub fn forget_unseen(&mut self) {
        (self.unseen, self.most_unseen) = Default::default();
        self.last_unexplained = None;
    }

    /// The frame just added has missed its refresh. Misses come in bursts, and ticks that stay a
    /// refresh later until it has passed are more even than ticks that keep trying.
    pub fn missed(&mut self, period: Duration) {
        let cost = self.frames.back().map_or(Duration::ZERO, |cost| cost.total);
        let safe = cost + SPIKE_MARGIN;
        if safe <= self.quick + period / 2 {
            self.safe = self.safe.max(safe);
        }
    }

    pub fn add(&mut self, now: Time, logic: Duration, draw: Duration, period: Duration) {
        while self.frames.len() == MOST_FRAMES
            || self.frames.len() > LATEST && self.frames[0].time + MEMORY < now
        {
            self.frames.pop_front();
        }
        self.frames.push_back(Cost { time: now, total: logic + draw, draw });
        self.unseen -= self.unseen / 16_384;

        let latest = self.frames.iter().rev().take(LATEST);
        self.quick = latest.clone().map(|cost| cost.total).min().unwrap_or_default();
        self.quick_draw = latest.clone().map(|cost| cost.draw).min().unwrap_or_default();
        // A lead of a whole period more would only aim at the refresh before. A stall that no lead
        // can cover is left out.
        let limit = self.quick + period * 7 / 8;
        self.usual = (self.usual * 15 + (logic + draw).min(limit)) / 16;
        let just_now = latest.map(|cost| cost.total).filter(|&cost| cost <= limit).max();
        self.ranked.clear();
        self.ranked.extend(self.frames.iter().map(|cost| cost.total).filter(|&cost| cost <= limit));
        let count = self.ranked.len();
        let (worst, &mut high, _) = self.ranked.select_nth_unstable_by(count / 20, |a, b| b.cmp(a));
        worst.sort_unstable_by(|a, b| b.cmp(a));
        // One spike is soon forgotten. Spikes that come again are planned for.
        let spike = worst.get(1).map_or(high, |second| *second).max(just_now.unwrap_or_default());
        let roomy = (spike * 17 / 16 + SPIKE_MARGIN).max(self.usual + USUAL_MARGIN) + self.unseen;
        self.roomy = roomy.max((self.roomy * 7 + roomy) / 8).min(limit);
        let safe = high + SAFE_MARGIN + self.unseen;
        self.safe = safe.max(self.safe.saturating_sub(FALL)).min(limit);
    }
}
