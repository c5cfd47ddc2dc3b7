use std::io;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs a task on a thread of its own.
///
/// # Errors
/// When the system refuses the thread.
pub fn spawn_thread(name: &str, task: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().name(name.into()).spawn(task).map(drop)
}
