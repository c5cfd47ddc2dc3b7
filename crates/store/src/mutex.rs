use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, so that one job's panic does not stop a world from being saved.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
