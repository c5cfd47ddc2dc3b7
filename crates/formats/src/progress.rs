use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::FormatError;
use crate::error::Result;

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

    /// Makes the work end soon with [`FormatError::Cancelled`].
    pub fn cancel(&self) {
        self.state().cancelled = true;
    }

    pub(crate) fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<()> {
        let mut state = self.state();
        (state.stage, state.fraction) = (stage, (done as f32 / total.max(1) as f32).min(1.0));
        if state.cancelled { Err(FormatError::Cancelled) } else { Ok(()) }
    }

    /// Does one step of a stage for each item.
    pub(crate) fn each<T>(
        &self,
        stage: &'static str,
        items: impl IntoIterator<Item = T>,
        mut step: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let items = Vec::from_iter(items);
        let total = items.len();
        for (done, item) in items.into_iter().enumerate() {
            self.report(stage, done, total)?;
            step(item)?;
        }
        self.report(stage, 1, 1)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
