//! A parker from the standard library alone.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::event::port::Parker;
use crate::sync::lock;

pub(crate) struct CondvarParker {
    woken: Mutex<bool>,
    wake: Condvar,
}

impl CondvarParker {
    pub fn new() -> CondvarParker {
        CondvarParker { woken: Mutex::new(false), wake: Condvar::new() }
    }
}

impl Parker for CondvarParker {
    fn unpark(&self) {
        *lock(&self.woken) = true;
        self.wake.notify_one();
    }

    fn park(&self, timeout: Option<Duration>) {
        let woken = lock(&self.woken);
        let mut woken = match timeout {
            _ if *woken => woken,
            Some(timeout) => {
                self.wake.wait_timeout(woken, timeout).unwrap_or_else(PoisonError::into_inner).0
            }
            None => self.wake.wait(woken).unwrap_or_else(PoisonError::into_inner),
        };
        *woken = false;
    }
}
