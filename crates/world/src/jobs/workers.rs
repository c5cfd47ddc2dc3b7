//! Handing jobs from the queue to the executor.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tetravox_platform::Instant;

use super::executor::{Executor, ThreadPool};
use super::job::{Job, Runnable};
use super::lock;
use super::progress::Progress;
use super::queue::{Priority, Queue};
use crate::error::WorldError;

/// The queue of all background work, and the threads that do it. Clones share them, and so may several worlds.
#[derive(Clone)]
pub struct Workers(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    runner: Runner,
}

enum Runner {
    /// The engine's own, where a task goes on to further jobs until the queue is empty.
    Pool(ThreadPool),
    Host(Box<dyn Executor>),
    /// Jobs run in [`Workers::run_within_budget`], for this long.
    Caller(Duration),
}

/// A thread is worth starting for this many items of a [map](Workers::map).
const ITEMS_PER_THREAD: usize = 8;
/// Small batches even out the threads' loads. Large ones keep neighbours together, which generators like.
const BATCHES_PER_THREAD: usize = 16;

impl Workers {
    /// Starts a number of threads. With 0, it leaves one core of a larger machine to the main thread. On a web page
    /// that may not have threads, it runs [without](Self::without_threads).
    ///
    /// # Errors
    /// When the system refuses a thread.
    pub fn new(threads: usize) -> Result<Self, WorldError> {
        #[cfg(target_family = "wasm")]
        if !tetravox_platform::browser::threads::are_available() {
            return Ok(Self::without_threads(Duration::from_millis(4)));
        }
        let cores = tetravox_platform::cores();
        // A browser needs a core for itself.
        let fewest = if tetravox_platform::IS_BROWSER { 1 } else { 2 };
        let pool = ThreadPool::new(if threads == 0 { (cores - 1).max(fewest) } else { threads })?;
        Ok(Self::on(Runner::Pool(pool)))
    }

    /// Runs the jobs on a host's threads.
    pub fn with_executor(executor: impl Executor) -> Self {
        Self::on(Runner::Host(Box::new(executor)))
    }

    /// Starts no thread, ever. Each [`World::update`](crate::World::update) runs jobs until a budget of time is
    /// spent, and at least one. A job is never interrupted, so the last may overrun it.
    pub fn without_threads(budget: Duration) -> Self {
        Self::on(Runner::Caller(budget))
    }

    fn on(runner: Runner) -> Self {
        Self(Arc::new(Shared { queue: Mutex::default(), runner }))
    }

    /// How many jobs run at once on other threads.
    pub fn threads(&self) -> usize {
        self.executor().map_or(0, |executor| executor.threads().max(1))
    }

    /// Queues work that computes for some milliseconds.
    pub fn spawn<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, runnable) = Job::new(work);
        lock(&self.0.queue).push(priority, runnable);
        self.start_task();
        job
    }

    /// Starts work that waits for a disk or takes seconds. It neither waits behind other jobs nor holds them up.
    pub fn spawn_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let Some(executor) = self.executor() else { return self.spawn(Priority::URGENT, work) };
        let (job, runnable) = Job::new(work);
        executor.spawn_blocking(Box::new(move || runnable.run()));
        job
    }

    /// Maps items in order, on several threads if there are many. The caller takes part, and waits for no job.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
        let threads = self.threads().min(items.len() / ITEMS_PER_THREAD);
        let Some(executor) = self.executor().filter(|_| threads > 1) else {
            return items.into_iter().map(work).collect();
        };
        let batch_size = items.len().div_ceil(threads * BATCHES_PER_THREAD);
        let (rest, done) = (Mutex::new(items.into_iter()), Mutex::new(Vec::new()));
        let next_batch = || {
            let mut rest = lock(&rest);
            (rest.len() > 0).then(|| (rest.len(), Vec::from_iter(rest.by_ref().take(batch_size))))
        };
        executor.broadcast(threads - 1, &|| {
            while let Some((from_end, batch)) = next_batch() {
                let results = Vec::from_iter(batch.into_iter().map(&work));
                lock(&done).push((from_end, results));
            }
        });
        let mut done = std::mem::take(&mut *lock(&done));
        done.sort_unstable_by_key(|&(from_end, _)| from_end);
        done.into_iter().rev().flat_map(|(_, results)| results).collect()
    }

    /// Says whether the budget has run out before the jobs. It does nothing where there are threads.
    pub(crate) fn run_within_budget(&self) -> bool {
        let Runner::Caller(budget) = self.0.runner else { return false };
        let start = Instant::now();
        let next = || lock(&self.0.queue).take(usize::MAX);
        while let Some(job) = next() {
            job.run();
            lock(&self.0.queue).finished();
            if start.elapsed() >= budget {
                return true;
            }
        }
        false
    }

    fn executor(&self) -> Option<&dyn Executor> {
        match &self.0.runner {
            Runner::Pool(pool) => Some(pool),
            Runner::Host(executor) => Some(&**executor),
            Runner::Caller(_) => None,
        }
    }

    /// Hands the most urgent job to the executor, if a thread is free for it.
    fn start_task(&self) {
        let Some(executor) = self.executor() else { return };
        let Some(first) = lock(&self.0.queue).take(self.threads()) else { return };
        let workers = self.clone();
        executor.spawn(Box::new(move || workers.run_from(first)));
    }

    /// What one of the executor's tasks does.
    fn run_from(&self, first: Arc<dyn Runnable>) {
        let mut next = Some(first);
        while let Some(job) = next {
            job.run();
            drop(job);
            let mut queue = lock(&self.0.queue);
            queue.finished();
            if let Runner::Host(_) = self.0.runner {
                drop(queue);
                return self.start_task();
            }
            next = queue.take(self.threads());
        }
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
