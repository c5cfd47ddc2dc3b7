//! The threads under the queue.

use std::sync::mpsc::channel;

use tetravox_platform::spawn_thread;

use crate::error::WorldError;

/// Threads that a host lends to the [`Workers`](crate::Workers), such as another engine's task pool.
pub trait Executor: Send + Sync + 'static {
    /// How many jobs should run at once. One more may be started for an [urgent](crate::Priority::URGENT) job.
    fn threads(&self) -> usize;

    /// Runs a task soon, on another thread. Each task is one job, so the host's own tasks get their turn.
    fn spawn(&self, task: Box<dyn FnOnce() + Send>);

    /// The same for a task that waits for a disk, or takes seconds. It should hold no other task up.
    fn spawn_blocking(&self, task: Box<dyn FnOnce() + Send>) {
        self.spawn(task);
    }

    /// Calls `share` on this thread and at the same time on up to `helpers` others, and returns when all calls
    /// have returned. The calls take work from one queue, so a single call does all of it, and that is the default.
    /// An implementation should use only idle threads, and never wait for a busy one.
    fn broadcast(&self, _helpers: usize, share: &(dyn Fn() + Sync)) {
        share();
    }
}

/// The engine's own threads.
pub(super) struct ThreadPool {
    pool: rayon_core::ThreadPool,
    threads: usize,
}

/// Linux lets a thread that wakes take the core of the one that has woken it, which costs a frame that hands out jobs
/// several milliseconds. A batch thread has the same share of the time, and waits its turn.
fn yield_to_frames() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let batch = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Batch);
        // The crate's default priority is a niceness of 0. If that is refused, the thread works all the same.
        drop(thread_priority::set_thread_priority_and_policy(
            thread_priority::thread_native_id(),
            ThreadPriority::Os(Default::default()),
            batch,
        ));
    }
}

impl ThreadPool {
    pub(super) fn new(threads: usize) -> Result<Self, WorldError> {
        let builder = rayon_core::ThreadPoolBuilder::new()
            .spawn_handler(|thread| spawn_thread(&format!("tetravox-{}", thread.index()), || thread.run()));
        let pool =
            builder.start_handler(|_| yield_to_frames()).num_threads(threads.saturating_add(1)).build();
        Ok(Self { pool: pool.map_err(|error| WorldError::Thread(error.to_string()))?, threads })
    }
}

impl Executor for ThreadPool {
    fn threads(&self) -> usize {
        self.threads
    }

    fn spawn(&self, task: Box<dyn FnOnce() + Send>) {
        self.pool.spawn(task);
    }

    fn spawn_blocking(&self, task: Box<dyn FnOnce() + Send>) {
        // The task is sent afterwards, so that it is not lost if the system refuses the thread.
        let (sender, receiver) = channel::<Box<dyn FnOnce() + Send>>();
        drop(spawn_thread("tetravox-blocking", move || receiver.recv().into_iter().for_each(|task| task())));
        if let Err(unsent) = sender.send(task) {
            self.spawn(unsent.0);
        }
    }

    /// The helpers are new threads, since those of the pool may all be waiting for a slow generator. A browser has no
    /// scoped threads.
    #[cfg(not(target_family = "wasm"))]
    fn broadcast(&self, helpers: usize, share: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, share).ok();
            let helpers = Vec::from_iter((0..helpers).filter_map(start));
            share();
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
    }
}
