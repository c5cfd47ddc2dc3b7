//! Threads as Web Workers. One takes long to start, so it stays for the next task.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::{Condvar, Mutex, PoisonError};

use wasm_bindgen::prelude::wasm_bindgen;

use super::page;

/// Each worker has its own copy of the bindings, and a stack.
const MOST_CORES: usize = 8;

struct Pool {
    tasks: VecDeque<Box<dyn FnOnce() + Send>>,
    /// The workers that have no task, less the tasks that wait for one.
    spare: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { tasks: VecDeque::new(), spare: 0 });
static TASK_ADDED: Condvar = Condvar::new();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = crossOriginIsolated)]
    static IS_ISOLATED: bool;

    #[wasm_bindgen(thread_local_v2, js_namespace = navigator, js_name = hardwareConcurrency)]
    static CORES: usize;
}

/// Whether the host's headers let workers share memory.
pub fn are_available() -> bool {
    IS_ISOLATED.with(|is_isolated| *is_isolated)
}

/// How many threads can run at once.
pub fn cores() -> usize {
    CORES.with(|cores| *cores).clamp(1, MOST_CORES)
}

/// Runs a task on a thread of its own.
///
/// # Errors
/// When threads are not [available](are_available).
pub fn spawn_thread(_name: &str, task: impl FnOnce() + Send + 'static) -> io::Result<()> {
    if !are_available() {
        return Err(io::Error::new(ErrorKind::Unsupported, "the page's host does not allow threads"));
    }
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    pool.tasks.push_back(Box::new(task));
    match pool.spare.checked_sub(1) {
        Some(spare) => pool.spare = spare,
        None => page::notify("startThread", &()),
    }
    TASK_ADDED.notify_one();
    Ok(())
}

/// What a new worker calls.
#[wasm_bindgen]
pub fn tetravox_run_tasks() {
    loop {
        let pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = TASK_ADDED.wait_while(pool, |pool| pool.tasks.is_empty());
        let task = waited.unwrap_or_else(PoisonError::into_inner).tasks.pop_front();
        task.into_iter().for_each(|task| task());
        POOL.lock().unwrap_or_else(PoisonError::into_inner).spare += 1;
    }
}
