//! How long before a refresh a tick must come, by what recent frames have cost.

use std::time::Duration;

/// How many frames are remembered, and how many of those count as just now.
const FRAMES: usize = 256;
const LATEST: usize = 32;
/// What is added to nearly every frame's cost to be fairly sure of a refresh.
const SAFE_MARGIN: Duration = Duration::from_micros(300);
/// What is added to the worst cost to be sure. It covers the graphics card's share of a 2D frame.
const ROOMY_MARGIN: Duration = Duration::from_micros(1500);
/// Leads rise at once and fall by this much a frame, so that motion stays even.
const FALL: Duration = Duration::from_micros(40);
/// The least step by which an unseen cost is taken to be larger.
pub(super) const UNSEEN_STEP: Duration = Duration::from_micros(500);
/// Two misses with no cause within this many frames are no accident.
const UNSEEN_WITHIN: usize = 2 * FRAMES;

pub(super) struct Costs {
    /// In microseconds, from a tick's deadline until its frame is with the driver: in all, and for
    /// the drawing alone.
    frames: [(u32, u32); FRAMES],
    count: usize,
    /// What the driver needs that no clock of ours shows. Only misses tell of it.
    unseen: Duration,
    last_unexplained: Option<usize>,
    /// The least that drawing takes, and that a tick and its drawing take.
    pub quick_draw: Duration,
    pub quick: Duration,
    /// What they take on average.
    pub usual: Duration,
    /// Enough for nearly every frame.
    pub safe: Duration,
    /// Enough for the recent worst case, with room to spare.
    pub roomy: Duration,
}

impl Costs {
    pub fn new() -> Costs {
        Costs {
            frames: [(0, 0); FRAMES],
            count: 0,
            unseen: Duration::ZERO,
            last_unexplained: None,
            quick_draw: Duration::ZERO,
            quick: Duration::ZERO,
            usual: Duration::ZERO,
            safe: SAFE_MARGIN,
            roomy: ROOMY_MARGIN,
        }
    }

    /// Whether a frame with this much time to spare should have made its refresh.
    pub fn covers(&self, spare: Duration) -> bool {
        spare >= self.unseen + SAFE_MARGIN
    }

    /// A frame missed its refresh though it seemed to be in time.
    pub fn unexplained_miss(&mut self, period: Duration) {
        if self.last_unexplained.is_some_and(|last| self.count - last < UNSEEN_WITHIN) {
            self.unseen = (self.unseen * 5 / 4 + UNSEEN_STEP).min(period / 2);
        }
        self.last_unexplained = Some(self.count);
    }

    pub fn add(&mut self, logic: Duration, draw: Duration, period: Duration) {
        let micros = |time: Duration| u32::try_from(time.as_micros()).unwrap_or(u32::MAX);
        self.frames[self.count % FRAMES] = (micros(logic + draw), micros(draw));
        self.count += 1;
        self.unseen -= self.unseen / 16_384;

        let newest_first = (self.count.saturating_sub(FRAMES)..self.count).rev();
        let frames = newest_first.map(|index| self.frames[index % FRAMES]);
        let least = frames.clone().take(LATEST).fold((u32::MAX, u32::MAX), |least, frame| {
            (least.0.min(frame.0), least.1.min(frame.1))
        });
        let time = |micros: u32| Duration::from_micros(micros.into());
        (self.quick, self.quick_draw) = (time(least.0), time(least.1));

        // A lead of a whole period more would only aim at the refresh before. A stall that no lead
        // can cover is left out.
        let limit = self.quick + period * 7 / 8;
        self.usual = (self.usual * 15 + (logic + draw).min(limit)) / 16;
        let (mut worst, mut worst_just_now, most) = ([0; 4], 0, micros(limit));
        for (age, (mut cost, _)) in frames.enumerate().filter(|(_, frame)| frame.0 <= most) {
            if age < LATEST {
                worst_just_now = worst_just_now.max(cost);
            }
            for kept in &mut worst {
                (*kept, cost) = (cost.max(*kept), cost.min(*kept));
            }
        }
        let lead = |old: Duration, cost: u32, margin: Duration| {
            let wanted = time(cost).max(self.quick) + margin + self.unseen;
            wanted.max(old.saturating_sub(FALL)).min(limit)
        };
        // One spike is soon forgotten. Spikes that come again are planned for.
        self.roomy = lead(self.roomy, worst_just_now.max(worst[1]), ROOMY_MARGIN);
        self.safe = lead(self.safe, worst[3], SAFE_MARGIN);
    }
}
