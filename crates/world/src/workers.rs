use std::sync::Arc;

use rayon::prelude::*;

use crate::WorldError;

/// The threads that generate, load, light and mesh. Clones share them, and so may several worlds.
#[derive(Clone, Debug)]
pub struct Workers(Arc<rayon::ThreadPool>);

/// Fewer items than this are not worth waiting behind the queue for.
const FEW: usize = 16;

impl Workers {
    /// Starts a number of threads. With 0, it leaves one core of a larger machine to the main thread.
    ///
    /// # Errors
    /// When the system refuses a thread.
    pub fn new(threads: usize) -> Result<Self, WorldError> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        rayon::ThreadPoolBuilder::new()
            .num_threads(if threads == 0 { (cores - 1).max(2) } else { threads })
            .thread_name(|number| format!("tetravox-{number}"))
            .build()
            .map(|pool| Self(Arc::new(pool)))
            .map_err(|error| WorldError::Thread(error.to_string()))
    }

    /// How many threads there are.
    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Queues a job behind the others. It must not panic.
    #[doc(hidden)]
    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.0.spawn_fifo(job);
    }

    /// Maps items in order and waits for the result: on the workers when there are many.
    #[doc(hidden)]
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, job: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
        if items.len() < FEW {
            items.into_iter().map(job).collect()
        } else {
            self.0.install(|| items.into_par_iter().map(job).collect())
        }
    }
}
