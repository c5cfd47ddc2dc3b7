//! Background work: one queue with priorities, over threads that can be swapped or left out.

mod executor;
mod job;
mod progress;
mod queue;
mod set;
mod workers;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use executor::Executor;
pub use job::Job;
pub use job::panic_message;
pub use progress::Progress;
pub use queue::Priority;
pub use set::JobSet;
pub use workers::Workers;

/// A job's panic is caught before it can leave a lock's contents half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
