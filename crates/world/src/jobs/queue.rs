//! The jobs that wait for a thread, most urgent first.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::job::Runnable;

/// The order of queued jobs: a lower priority runs first. Jobs of equal priority run in the order they were queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(u32);

impl Priority {
    /// For what a player is waiting to see. One such job runs even while every worker is busy.
    pub const URGENT: Self = Self(0);
    /// For what can wait until there is nothing else to do.
    pub const IDLE: Self = Self(u32::MAX);

    /// For work at a distance from a viewer, in blocks, such as loading and meshing. The nearest runs first.
    pub fn at_distance(blocks: f64) -> Self {
        Self((blocks as u32).clamp(1, u32::MAX - 1))
    }
}

#[derive(Default)]
pub(super) struct Queue {
    waiting: BTreeMap<(Priority, u64), Arc<dyn Runnable>>,
    pushed: u64,
    /// How many jobs have been taken and not finished.
    running: usize,
}

impl Queue {
    pub(super) fn push(&mut self, priority: Priority, job: Arc<dyn Runnable>) {
        self.pushed += 1;
        self.waiting.insert((priority, self.pushed), job);
    }

    /// The most urgent job, if one of so many threads is free for it. Call [`finished`](Self::finished) after it.
    pub(super) fn take(&mut self, threads: usize) -> Option<Arc<dyn Runnable>> {
        let first = self.waiting.first_entry()?;
        let is_urgent = first.key().0 == Priority::URGENT;
        (self.running < threads.saturating_add(is_urgent.into())).then(|| {
            self.running += 1;
            first.remove()
        })
    }

    pub(super) fn finished(&mut self) {
        self.running -= 1;
    }
}
