//! A bell from the standard library alone.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::event::port::Bell;
use crate::sync::lock;

pub(crate) struct CondvarBell {
    rung: Mutex<bool>,
    wake: Condvar,
}

impl CondvarBell {
    pub fn new() -> CondvarBell {
        CondvarBell { rung: Mutex::new(false), wake: Condvar::new() }
    }
}

impl Bell for CondvarBell {
    fn ring(&self) {
        *lock(&self.rung) = true;
        self.wake.notify_one();
    }

    fn wait(&self, timeout: Option<Duration>) {
        let rung = lock(&self.rung);
        let mut rung = match timeout {
            _ if *rung => rung,
            Some(timeout) => {
                self.wake.wait_timeout(rung, timeout).unwrap_or_else(PoisonError::into_inner).0
            }
            None => self.wake.wait(rung).unwrap_or_else(PoisonError::into_inner),
        };
        *rung = false;
    }
}
