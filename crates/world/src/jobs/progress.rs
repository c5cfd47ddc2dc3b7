//! Watching and cancelling long work.

use std::sync::{Arc, Mutex, MutexGuard};

use super::lock;
use crate::error::WorldError;

/// How far long work has come. Clones share one state, so one thread can watch or cancel another's work.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    stage: &'static str,
    fraction: f32,
    cancelled: bool,
}

impl Progress {
    /// The progress of work that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// What is being done, in a word for people, such as `reading`. It is empty at first.
    pub fn stage(&self) -> &'static str {
        self.state().stage
    }

    /// How much of the stage is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.state().fraction
    }

    /// Makes the work end soon with a `Cancelled` error, and without having changed anything.
    pub fn cancel(&self) {
        self.state().cancelled = true;
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.state().cancelled
    }

    /// Says how far the work is. Whoever does the work calls it now and then.
    ///
    /// # Errors
    /// When it has been cancelled.
    pub fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), WorldError> {
        let mut state = self.state();
        (state.stage, state.fraction) = (stage, (done as f32 / total.max(1) as f32).min(1.0));
        if state.cancelled { Err(WorldError::Cancelled) } else { Ok(()) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }
}
