//! Watching and cancelling long work.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{World, WorldError};

/// Work on fewer chunks than this is over in a moment, or is one step of longer work that does the reporting.
const FEW_CHUNKS: usize = 64;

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

    /// Says how far the work is.
    ///
    /// # Errors
    /// When it has been cancelled.
    #[doc(hidden)]
    pub fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), WorldError> {
        let mut state = self.state();
        (state.stage, state.fraction) = (stage, (done as f32 / total.max(1) as f32).min(1.0));
        if state.cancelled { Err(WorldError::Cancelled) } else { Ok(()) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl World {
    /// Does some work in which the large loads, reads, edits and tools of this world report to a
    /// [`Progress`]. Once that is cancelled, they fail with [`WorldError::Cancelled`].
    pub fn with_progress<T>(&mut self, progress: &Progress, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.progress, progress.clone());
        let outcome = work(self);
        self.progress = outer;
        outcome
    }

    /// What long work on this world reports to.
    #[doc(hidden)]
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Does a chunk's worth of work for each item on the workers, as a stage of the world's progress.
    ///
    /// # Errors
    /// When the work has been cancelled.
    #[doc(hidden)]
    pub fn map_chunks<T: Send, U: Send>(
        &self,
        stage: &'static str,
        items: Vec<T>,
        job: impl Fn(T) -> U + Send + Sync,
    ) -> Result<Vec<U>, WorldError> {
        let (total, begun) = (items.len(), AtomicUsize::new(0));
        if total < FEW_CHUNKS {
            return Ok(self.workers.map(items, job));
        }
        let step = |item| {
            self.progress.report(stage, begun.fetch_add(1, Ordering::Relaxed), total).map(|()| job(item))
        };
        self.workers.map(items, step).into_iter().collect()
    }
}
