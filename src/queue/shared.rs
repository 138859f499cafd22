//! What every sender shares with the loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::event::Input;
use crate::event::port::Waker;
use crate::timer::TimeSource;

pub(super) struct Shared {
    pub time_source: TimeSource,
    pub waker: Arc<Waker>,
    /// User events are paused or switched off.
    pub refusing: AtomicBool,
    /// The queue has been dropped.
    pub closed: AtomicBool,
    pub exposure: Arc<Exposure>,
}

/// Whether the real window can be seen and needs a frame. It is known as soon as a backend tells,
/// however far the game lags and whatever a replay says.
#[derive(Default)]
pub(crate) struct Exposure {
    hidden: AtomicBool,
    exposed: AtomicBool,
}

impl Exposure {
    pub(super) fn note(&self, input: &Input) {
        if let Input::Visible(visible) = input {
            self.hidden.store(!visible, SeqCst);
        }
        if matches!(input, Input::Expose | Input::Visible(true) | Input::Resize(_)) {
            self.exposed.store(true, SeqCst);
        }
    }

    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.hidden.load(SeqCst)
    }

    /// Whether the window has come to need a frame since the last call.
    #[inline]
    pub fn take_exposed(&self) -> bool {
        self.exposed.load(SeqCst) && self.exposed.swap(false, SeqCst)
    }
}
