//! One piece of background work, and its result.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::lock;
use super::progress::Progress;
use crate::error::WorldError;

/// Work that has been handed to the [`Workers`](crate::Workers). Dropping this handle does not cancel it.
pub struct Job<T>(Arc<Shared<T>>);

type Work<T> = Box<dyn FnOnce(&Progress) -> T + Send>;

struct Shared<T> {
    /// Whoever does the work holds this lock meanwhile, so taking the lock waits for it.
    state: Mutex<State<T>>,
    is_finished: AtomicBool,
    progress: Progress,
}

struct State<T> {
    work: Option<Work<T>>,
    result: Option<Result<T, WorldError>>,
}

/// A job as the queue sees it.
pub(super) trait Runnable: Send + Sync {
    /// Does the work, unless someone else has begun it.
    fn run(&self);
}

impl<T: Send> Runnable for Shared<T> {
    fn run(&self) {
        if let Ok(mut state) = self.state.try_lock() {
            self.complete(&mut state);
        }
    }
}

impl<T> Shared<T> {
    fn complete(&self, state: &mut State<T>) {
        let Some(work) = state.work.take() else { return };
        state.result = Some(if self.progress.is_cancelled() {
            Err(WorldError::Cancelled)
        } else {
            catch_unwind(AssertUnwindSafe(|| work(&self.progress)))
                .map_err(|panic| WorldError::JobPanicked(panic_message(&*panic).into()))
        });
        self.is_finished.store(true, Ordering::Release);
    }
}

/// The text of a panic that has been caught.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref().copied()).unwrap_or("no message")
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(work: impl FnOnce(&Progress) -> T + Send + 'static) -> (Self, Arc<dyn Runnable>) {
        let state = Mutex::new(State { work: Some(Box::new(work)), result: None });
        let shared = Arc::new(Shared { state, is_finished: false.into(), progress: Progress::new() });
        (Self(shared.clone()), shared)
    }
}

impl<T> Job<T> {
    /// Whether [`wait`](Self::wait) would return at once.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished.load(Ordering::Acquire)
    }

    /// The job's progress. Cancelling it skips a job that has not begun. A running job sees the request, and may stop.
    pub fn progress(&self) -> &Progress {
        &self.0.progress
    }

    /// Waits for the result. Work that has not begun is done on this thread.
    ///
    /// # Errors
    /// When the job was cancelled before it began, or has panicked.
    pub fn wait(self) -> Result<T, WorldError> {
        self.finish();
        lock(&self.0.state).result.take().expect("a finished job has a result, and only this takes it")
    }

    pub(super) fn finish(&self) {
        self.0.complete(&mut lock(&self.0.state));
    }

    /// Also frees at once what the work would have needed.
    pub(super) fn abandon(self) {
        self.0.progress.cancel();
        if let Ok(mut state) = self.0.state.try_lock() {
            self.0.complete(&mut state);
        }
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("is_finished", &self.is_finished()).finish_non_exhaustive()
    }
}
