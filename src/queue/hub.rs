//! What every sender shares with the loop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::event::port::{Bell, Doorbell};
use crate::timer::Watch;

/// What a queue needs of the system it runs on.
pub(crate) struct Host {
    pub watch: Watch,
    pub loop_bell: Arc<dyn Bell>,
    pub timer_bell: Box<dyn Bell>,
}

pub(super) struct Hub {
    pub watch: Watch,
    pub doorbell: Arc<Doorbell>,
    /// User events are paused or switched off.
    pub refusing: AtomicBool,
    /// The queue has been dropped.
    pub closed: AtomicBool,
}
