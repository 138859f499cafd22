//! Locking.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No game code runs under this crate's locks, so a poisoned one still holds whole data.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
